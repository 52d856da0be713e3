#include "cli/many_files.h"

#include "analysis/peak.h"
#include "base/units.h"
#include "cli/destinations.h"
#include "model/result_file.h"
#include "os/folders.h"
#include "os/host_memory.h"
#include "os/threads.h"

#include <stdlib.h>
#include <string.h>

// The address space that the C library reserves for a thread's stack and heap.
constexpr uint64_t ROOM_FOR_A_READER = 256 * MIB;

typedef struct {
    const Options *options;
    const TextList *paths;
    ResultTaker *take;
    void *context;
    size_t readers;
    size_t older_runs[MOST_READERS];
    TextList unreadable[MOST_READERS];
} Reading;

bool find_results(const Options *options, size_t count, TextList *paths, Problem *problem) {
    for (size_t i = 0; i < count; i++) {
        find_files(options->operands.items[i], ".json", paths);
    }
    return destinations_spare(options, (const char *const *)paths->items, paths->count, problem);
}

static void read_share(void *context, size_t reader) {
    Reading *reading = context;
    const size_t count = reading->paths->count;
    for (size_t i = count * reader / reading->readers; i < count * (reader + 1) / reading->readers;
         i++) {
        const char *path = reading->paths->items[i];
        Result result;
        Problem problem;
        if (!result_load(path, &result, &problem) ||
            !peak_apply(&reading->options->peak, &result, &problem)) {
            *LIST_ADD(&reading->unreadable[reader]) = text_format("%s", problem.text);
        } else if (strcmp(result.started, reading->options->since) < 0) {
            reading->older_runs[reader]++;
        } else {
            reading->take(reading->context, reader, path, &result);
        }
        result_free(&result);
    }
}

size_t read_results(const Options *options, const TextList *paths, ResultTaker *take, void *context,
                    TextList *unreadable) {
    const size_t wanted = MIN(usable_cores(), MOST_READERS);
    const uint64_t affordable = 1 + host_memory_available("") / ROOM_FOR_A_READER;
    Reading reading = {options, paths, take, context, .readers = (size_t)MIN(wanted, affordable)};
    run_in_threads(read_share, &reading, reading.readers);
    size_t older_runs = 0;
    for (size_t reader = 0; reader < reading.readers; reader++) {
        older_runs += reading.older_runs[reader];
        FOR_EACH (char *, reason, reading.unreadable[reader]) {
            *LIST_ADD(unreadable) = *reason;
        }
        free(reading.unreadable[reader].items);
    }
    return older_runs;
}

static void take_entries(void *context, size_t reader, const char *path, Result *result) {
    entries_add((EntryList *)context + reader, path, result);
}

size_t read_entries(const Options *options, const TextList *paths, EntryList *entries,
                    TextList *unreadable) {
    EntryList parts[MOST_READERS] = {};
    const size_t older_runs = read_results(options, paths, take_entries, parts, unreadable);
    for (const EntryList *part = parts; part < parts + MOST_READERS; part++) {
        FOR_EACH (const Entry, entry, *part) {
            *LIST_ADD(entries) = *entry;
        }
        free(part->items);
    }
    return older_runs;
}

#include "cli/folder_baseline.h"

#include "analysis/peak.h"
#include "analysis/verdict.h"
#include "cli/many_files.h"
#include "model/result_file.h"
#include "os/dates.h"
#include "os/files.h"

#include <stdlib.h>

static void drop_new_runs(const Options *options, TextList *paths) {
    size_t kept = 0;
    FOR_EACH (char *, path, *paths) {
        bool is_new = false;
        for (size_t i = 1; i < options->operands.count; i++) {
            is_new |= files_are_same(*path, options->operands.items[i]);
        }
        if (is_new) {
            free(*path);
        } else {
            paths->items[kept++] = *path;
        }
    }
    paths->count = kept;
}

// The newest of the sound runs with the most figures gives the points and their shapes.
static const Entry *model_run(const History *history) {
    const Entry *best = nullptr;
    FOR_EACH (const Entry *, entry, *history) {
        if (entry_is_sound(*entry) && (!best || (*entry)->figures.count >= best->figures.count)) {
            best = *entry;
        }
    }
    return best;
}

// Another card, or another platform, has taken its place since its last run.
static bool has_successor(const HistoryList *histories, const History *history) {
    const Entry *last = history_newest(history);
    const DeviceInfo *device = &entry_run(last)->info;
    bool found = false;
    FOR_EACH (const History, other, *histories) {
        const DeviceInfo *next = &entry_run(other->items[0])->info;
        found |=
            date_seconds(other->items[0]->result.started) > date_seconds(last->result.started) &&
            next->type == device->type && place_of(next, device) != PLACE_OTHER && model_run(other);
    }
    return found;
}

static bool add_device(const History *history, const Entry *model, Result *baseline,
                       Problem *problem) {
    Result whole;
    const bool loaded = result_load(model->path, &whole, problem) &&
                        (model->position < whole.devices.count ||
                         fail(problem, PROBLEM_USAGE, "%s changed while it was read", model->path));
    if (loaded) {
        DeviceRun *run = LIST_ADD(&baseline->devices);
        *run = whole.devices.items[model->position];
        whole.devices.items[model->position] = (DeviceRun){};
        history_merge_into(history, run);
        verdict_judge(run);
    }
    if (loaded && baseline->devices.count == 1) {
        const Result empty = *baseline;
        *baseline = whole;
        baseline->devices = empty.devices;
        whole.host = empty.host;
    }
    result_free(&whole);
    return loaded;
}

static bool merge_entries(const Options *options, EntryList *entries, Result *baseline,
                          Problem *problem) {
    HistoryList histories = histories_of(entries, true);
    bool fine = true;
    FOR_EACH (const History, history, histories) {
        const Entry *model = model_run(history);
        fine = fine && (!model || has_successor(&histories, history) ||
                        add_device(history, model, baseline, problem));
    }
    histories_free(&histories);
    return fine &&
           (baseline->devices.count ||
            fail(problem, PROBLEM_USAGE,
                 "%s holds no complete run of an idle device to serve as the baseline",
                 options->operands.items[0])) &&
           peak_apply(&options->peak, baseline, problem);
}

bool load_folder_baseline(const Options *options, Result *baseline, Problem *problem) {
    *baseline = (Result){};
    TextList paths = {};
    TextList unreadable = {};
    EntryList entries = {};
    bool loaded = find_results(options, 1, &paths, problem);
    if (loaded) {
        drop_new_runs(options, &paths);
        read_entries(options, &paths, &entries, &unreadable);
        loaded = unreadable.count ? fail(problem, PROBLEM_USAGE, "%s", unreadable.items[0])
                                  : merge_entries(options, &entries, baseline, problem);
    }
    entries_free(&entries);
    text_list_free(&unreadable);
    text_list_free(&paths);
    return loaded;
}

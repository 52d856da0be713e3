// Reading the many results that files and folders hold.
#pragma once

#include "analysis/history.h"
#include "cli/options.h"

// Parsing is nearly all of the time, and each thread holds one parsed file.
constexpr int MOST_READERS = 8;

// Called in the thread of that `reader`. The result is freed afterwards.
typedef void ResultTaker(void *context, size_t reader, const char *path, Result *result);

// The files that the first `count` operands are or hold. Fails if an -o file is among them.
bool find_results(const Options *options, size_t count, TextList *paths, Problem *problem);

// Applies --peak, and passes over the runs before --since, whose number it returns. Each file that
// cannot be read adds its reason to `unreadable`.
size_t read_results(const Options *options, const TextList *paths, ResultTaker *take, void *context,
                    TextList *unreadable);
// The same, keeping an entry for each device.
size_t read_entries(const Options *options, const TextList *paths, EntryList *entries,
                    TextList *unreadable);

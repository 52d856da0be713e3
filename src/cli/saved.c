#include "cli/saved.h"

#include "analysis/peak.h"
#include "cli/destinations.h"
#include "cli/folder_baseline.h"
#include "model/result_file.h"
#include "os/folders.h"

#include <stdlib.h>

static bool load(const Options *options, bool first_may_be_folder, ResultList *results) {
    bool all = true;
    FOR_EACH (const char *, path, options->operands) {
        NamedResult *saved = LIST_ADD(results);
        Problem problem;
        saved->path = *path;
        const bool loaded = first_may_be_folder && results->count == 1 && folder_exists(*path)
                                ? load_folder_baseline(options, &saved->result, &problem)
                                : result_load(*path, &saved->result, &problem) &&
                                      peak_apply(&options->peak, &saved->result, &problem) &&
                                      destinations_spare_piped(options, saved, &problem);
        if (!loaded) {
            problem_print(&problem);
            all = false;
        }
    }
    return all;
}

bool load_operands(const Options *options, ResultList *results) {
    return load(options, false, results);
}

bool load_with_baseline(const Options *options, ResultList *results) {
    return load(options, true, results);
}

void results_free(ResultList *results) {
    FOR_EACH (NamedResult, saved, *results) {
        result_free(&saved->result);
    }
    free(results->items);
}

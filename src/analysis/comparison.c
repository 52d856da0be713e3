#include "analysis/comparison.h"

#include "analysis/same_device.h"

#include <stdlib.h>
#include <string.h>

const char *result_name(const NamedResult *file) {
    return file->path[0] ? file->path : "this run";
}

// Of two devices in two files. Sets of cards on different hosts pair up by name and index.
static int kinship(const DeviceInfo *a, const DeviceInfo *b) {
    if (a->type != b->type) {
        return 0;
    }
    return 1 + 8 * device_likeness(b, a) + 4 * (strcmp(a->name, b->name) == 0) +
           2 * (strcmp(a->platform, b->platform) == 0) + (a->index == b->index);
}

// For each device of the baseline, its partner or nullptr; the closest kin are paired first.
static const DeviceRun **find_partners(const Result *base, const Result *now) {
    const DeviceRun **partners = allocate_zeroed(base->devices.count, sizeof(DeviceRun *));
    bool *taken = allocate_zeroed(now->devices.count, sizeof *taken);
    // Two files of one device each were chosen to be compared, whatever is in them.
    const int least = base->devices.count == 1 && now->devices.count == 1 ? 0 : 1;
    int *kinships = allocate_zeroed(base->devices.count * now->devices.count, sizeof *kinships);
    for (size_t i = 0; i < base->devices.count * now->devices.count; i++) {
        kinships[i] = kinship(&base->devices.items[i / now->devices.count].info,
                              &now->devices.items[i % now->devices.count].info);
    }
    for (int wanted = 8 * (MOST_LIKENESS + 1); wanted >= least; wanted--) {
        for (size_t i = 0; i < base->devices.count; i++) {
            for (size_t j = 0; j < now->devices.count && !partners[i]; j++) {
                if (!taken[j] && kinships[i * now->devices.count + j] == wanted) {
                    partners[i] = &now->devices.items[j];
                    taken[j] = true;
                }
            }
        }
    }
    free(kinships);
    free(taken);
    return partners;
}

static void add_pair(Comparison *comparison, const NamedResult *file, const DeviceRun *before,
                     const DeviceRun *after, const Tolerance *tolerance) {
    Pair *pair = LIST_ADD(&comparison->pairs);
    pair->file = file;
    pair->points = compare_runs(before, after, tolerance);
    pair->findings = findings_of(&pair->points);
    pair->doubts = doubts_of(&pair->points);
    pair->differences = differences_of(&comparison->files->result, before, &file->result, after);
    const size_t *counts = pair->points.counts;
    if (comparison_figures(&pair->points) + counts[CHANGE_BROKE] + counts[CHANGE_LOST] == 0) {
        text_list_add(&comparison->obstacles, "%s and %s have no measured point of %s in common",
                      result_name(comparison->files), result_name(file),
                      device_title(&before->info));
    }
}

static void compare_file(Comparison *comparison, const NamedResult *file,
                         const Tolerance *tolerance) {
    const Result *base = &comparison->files->result;
    const DeviceRun **partners = find_partners(base, &file->result);
    const size_t pairs_before = comparison->pairs.count;
    for (size_t i = 0; i < base->devices.count; i++) {
        const DeviceRun *before = &base->devices.items[i];
        if (partners[i]) {
            add_pair(comparison, file, before, partners[i], tolerance);
        } else {
            text_list_add(&comparison->missing, "device %u, %s, is missing from %s",
                          before->info.index, device_title(&before->info), result_name(file));
        }
    }
    if (comparison->pairs.count == pairs_before) {
        text_list_add(&comparison->obstacles, "%s and %s have no device in common",
                      result_name(comparison->files), result_name(file));
    }
    free(partners);
}

Comparison compare_results(const NamedResult *files, size_t count, const Tolerance *tolerance) {
    Comparison comparison = {.files = files, .file_count = count};
    for (size_t i = 0; i < count; i++) {
        if (!files[i].result.complete) {
            text_list_add(&comparison.obstacles, "%s is incomplete", result_name(&files[i]));
        }
        if (i == 0 && tolerance->in_turns && !tolerance->allow_known_failures &&
            run_has_fault(files->result.devices.items)) {
            text_list_add(&comparison.obstacles, "%s has wrong data or another fault",
                          result_name(files));
        }
        if (i > 0) {
            compare_file(&comparison, &files[i], tolerance);
        }
    }
    return comparison;
}

void comparison_free(Comparison *comparison) {
    FOR_EACH (Pair, pair, comparison->pairs) {
        device_comparison_free(&pair->points);
        text_list_free(&pair->doubts);
        free(pair->findings.items);
        text_list_free(&pair->differences);
    }
    free(comparison->pairs.items);
    text_list_free(&comparison->missing);
    text_list_free(&comparison->obstacles);
}

Outcome pair_outcome(const Pair *pair) {
    return comparison_regressed(&pair->points) ? OUTCOME_REGRESSION
           : pair->doubts.count                ? OUTCOME_INCONCLUSIVE
                                               : OUTCOME_PASS;
}

Outcome comparison_outcome(const Comparison *comparison) {
    Outcome outcome = comparison->missing.count ? OUTCOME_REGRESSION : OUTCOME_PASS;
    FOR_EACH (const Pair, pair, comparison->pairs) {
        outcome = MAX(outcome, pair_outcome(pair));
    }
    return outcome;
}

ExitStatus comparison_status(const Comparison *comparison) {
    return comparison->obstacles.count ? EXIT_USAGE
                                       : outcome_status(comparison_outcome(comparison));
}

const char *comparison_verdict(const Comparison *comparison) {
    return comparison->obstacles.count ? CANNOT_JUDGE
                                       : outcome_names[comparison_outcome(comparison)];
}

bool comparison_has_fault(const Comparison *comparison) {
    bool fault = false;
    FOR_EACH (const Pair, pair, comparison->pairs) {
        fault |= comparison_has_new_fault(&pair->points) || pair->points.counts[CHANGE_BROKE] ||
                 (pair->points.counts[CHANGE_STILL_FAILING] &&
                  !pair->points.tolerance.allow_known_failures);
    }
    return fault;
}

bool comparison_has_figures(const Comparison *comparison) {
    bool any = false;
    FOR_EACH (const Pair, pair, comparison->pairs) {
        any |= comparison_figures(&pair->points) > 0;
    }
    return any;
}

#include "model/result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const peak_source_names[] = {"table", "clock", "user", nullptr};
const char *const data_names[] = {"warm", "cold", nullptr};
const char *const verdict_names[] = {"cannot tell", "normal", "low", nullptr};

DeviceRun *result_add_device(Result *result, const DeviceInfo *info) {
    DeviceRun *run = LIST_ADD(&result->devices);
    run->info = *info;
    run->peak.gbps = NAN;
    run->timers = (TimerAccount){.launch_ns = NAN,
                                 .profiled_launch_ns = NAN,
                                 .claimed_tick_ns = NAN,
                                 .real_tick_ns = NAN,
                                 .build_seconds = NAN};
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        run->summary[op] = (Headline){.gbps = NAN, .low = NAN, .high = NAN, .percent_of_peak = NAN};
        run->memory[op] = run->summary[op];
        run->models[op][TIMER_HOST] = run->models[op][TIMER_PROFILER] = (TimeModel){.gbps = NAN};
    }
    return run;
}

void host_set_variable(Host *host, const char *name, const char *value) {
    Variable *found = nullptr;
    FOR_EACH (Variable, variable, host->environment) {
        found = strcmp(variable->name, name) == 0 ? variable : found;
    }
    found = found ? found : LIST_ADD(&host->environment);
    TEXT_SET(found->name, "%s", name);
    TEXT_SET(found->value, "%s", value);
}

void run_note_load(DeviceRun *run, const LoadState *state) {
    Hardware *hardware = &run->info.hardware;
    hardware->link_gtps = fmax(hardware->link_gtps, state->link_gtps);
    hardware->link_width = MAX(hardware->link_width, state->link_width);
    uint32_t *lowest = &run->throttling.lowest_memory_clock_mhz;
    if (state->memory_clock_mhz && (!*lowest || state->memory_clock_mhz < *lowest)) {
        *lowest = state->memory_clock_mhz;
    }
    static const char *const names[THROTTLE_COUNT] = {"power cap", "hardware slowdown", "heat",
                                                      "power brake"};
    Throttling *throttling = &run->throttling;
    for (Throttle cause = 0; cause < THROTTLE_COUNT; cause++) {
        if ((state->throttles & BIT(cause)) && !strstr(throttling->reasons, names[cause])) {
            TEXT_APPEND(throttling->reasons, "%s%s", throttling->reasons[0] ? ", " : "",
                        names[cause]);
        }
    }
}

void verification_add(Verification *total, const Verification *more) {
    total->launches += more->launches;
    total->verified_launches += more->verified_launches;
    total->verified_bytes += more->verified_bytes;
}

void device_run_free(DeviceRun *run) {
    free(run->levels.items);
    notices_free(&run->warnings);
    notices_free(&run->faults);
    free(run->points.items);
}

void result_free(Result *result) {
    FOR_EACH (DeviceRun, run, result->devices) {
        device_run_free(run);
    }
    free(result->devices.items);
    free(result->host.environment.items);
    *result = (Result){};
}

void points_sort(PointList *points) {
    if (points->count > 0) {
        qsort(points->items, points->count, sizeof *points->items, by_key);
    }
}

const Point *points_find(const PointList *points, const PointKey *key) {
    return points->count ? bsearch(key, points->items, points->count, sizeof *points->items, by_key)
                         : nullptr;
}

bool keys_have(const KeyList *keys, const PointKey *key) {
    bool found = false;
    FOR_EACH (const PointKey, other, *keys) {
        found |= key_compare(other, key) == 0;
    }
    return found;
}

size_t points_with_status(const PointList *points, PointStatus status) {
    size_t count = 0;
    FOR_EACH (const Point, point, *points) {
        count += point->status == status;
    }
    return count;
}

bool result_has_figure(const Result *result) {
    bool any = false;
    FOR_EACH (const DeviceRun, run, result->devices) {
        FOR_EACH (const Point, point, run->points) {
            any |= point->status == STATUS_OK && point->key.variant != VARIANT_MEMCPY &&
                   !point->is_reference;
        }
    }
    return any;
}

bool run_has_sweep(const DeviceRun *run) {
    FOR_EACH (const Point, point, run->points) {
        if (key_is_swept(&point->key)) {
            return true;
        }
    }
    return false;
}

bool run_was_busy(const DeviceRun *run) {
    return notices_have(&run->warnings, PROBLEM_BUSY);
}

bool run_has_fault(const DeviceRun *run) {
    return run->faults.count > 0 || points_with_status(&run->points, STATUS_FAILED) > 0;
}

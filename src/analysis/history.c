#include "analysis/history.h"

#include "analysis/same_device.h"
#include "analysis/statistics.h"
#include "analysis/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double speed_of(const Point *point, Timer timer) {
    return (unit_of(&point->key) == UNIT_LATENCY ? -1 : 1) * log(point->timings[timer].value);
}

static void take_figures(Entry *entry, const PointList *points) {
    FOR_EACH (const Point, point, *points) {
        if (point->status == STATUS_OK && point->key.variant != VARIANT_BASELINE_SHAPE) {
            Figure *figure = LIST_ADD(&entry->figures);
            figure->key = point->key;
            for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
                figure->speed[timer] = speed_of(point, timer);
                figure->launch_ns[timer] = (float)point_launch_ns(point, timer);
            }
        }
    }
}

void entries_add(EntryList *entries, const char *path, Result *result) {
    FOR_EACH (DeviceRun, run, result->devices) {
        Entry *entry = LIST_ADD(entries);
        *entry = (Entry){path, (size_t)(run - result->devices.items), *result,
                         .has_fault = run_has_fault(run)};
        take_figures(entry, &run->points);
        free(run->points.items);
        run->points = (PointList){};
        entry->result.host.environment = (VariableList){};
        FOR_EACH (const Variable, variable, result->host.environment) {
            *LIST_ADD(&entry->result.host.environment) = *variable;
        }
        entry->result.devices.items = allocate_zeroed(1, sizeof *run);
        entry->result.devices.items[0] = *run;
        entry->result.devices.count = entry->result.devices.capacity = 1;
    }
    result->devices.count = 0;
}

void entries_free(EntryList *entries) {
    FOR_EACH (Entry, entry, *entries) {
        result_free(&entry->result);
        free(entry->figures.items);
    }
    free(entries->items);
}

const DeviceRun *entry_run(const Entry *entry) {
    return entry->result.devices.items;
}

bool entry_is_sound(const Entry *entry) {
    return entry->result.complete && !run_was_busy(entry_run(entry));
}

const Figure *entry_figure(const Entry *entry, const PointKey *key) {
    return entry->figures.count
               ? bsearch(key, entry->figures.items, entry->figures.count, sizeof(Figure), by_key)
               : nullptr;
}

static int by_date(const void *a, const void *b) {
    const Entry *left = a;
    const Entry *right = b;
    int order = strcmp(left->result.started, right->result.started);
    order = order ? order : strcmp(left->path, right->path);
    return order ? order : (left->position > right->position) - (left->position < right->position);
}

static int by_host_then_newest(const void *a, const void *b) {
    const Result *left = &((const Entry *)a)->result;
    const Result *right = &((const Entry *)b)->result;
    const int order = strcmp(left->host.name, right->host.name);
    return order ? order : strcmp(right->started, left->started);
}

static void sort_entries(EntryList *entries) {
    qsort(entries->items, entries->count, sizeof(Entry), by_host_then_newest);
    const Result *newest = &entries->items->result;
    FOR_EACH (Entry, entry, *entries) {
        newest = strcmp(newest->host.name, entry->result.host.name) == 0 ? newest : &entry->result;
        entry->is_last_of_host = strcmp(newest->started, entry->result.started) == 0;
    }
    qsort(entries->items, entries->count, sizeof(Entry), by_date);
}

// 0 if `entry` is of another device than `latest`; else the higher, the surer.
static int continuity(const Entry *latest, const Entry *entry, bool by_model) {
    const DeviceInfo *before = &entry_run(latest)->info;
    const DeviceInfo *now = &entry_run(entry)->info;
    const bool same_host = strcmp(latest->result.host.name, entry->result.host.name) == 0;
    const bool same_index = before->index == now->index;
    if (latest->path == entry->path || strcmp(before->platform, now->platform) != 0) {
        return 0;
    }
    if (!same_host && by_model) {
        return strcmp(device_title(before), device_title(now)) == 0 ? 1 + same_index : 0;
    }
    const bool is_told_apart = place_of(before, now) != PLACE_UNKNOWN || now->type == DEVICE_CPU;
    // A container gets a new name for each job.
    const bool was_renamed = latest->is_last_of_host && strcmp(before->uuid, now->uuid) == 0;
    const int likeness = (same_host || was_renamed) && (is_told_apart || same_index)
                             ? device_likeness(now, before)
                             : 0;
    return likeness ? 2 * (1 + likeness + same_host * MOST_LIKENESS) + same_index : 0;
}

HistoryList histories_of(EntryList *entries, bool by_model) {
    HistoryList histories = {};
    if (entries->count) {
        sort_entries(entries);
    }
    FOR_EACH (const Entry, entry, *entries) {
        History *best = nullptr;
        int surest = 0;
        FOR_EACH (History, history, histories) {
            const int sure = continuity(history_newest(history), entry, by_model);
            best = sure > surest ? history : best;
            surest = MAX(sure, surest);
        }
        best = best ? best : LIST_ADD(&histories);
        *LIST_ADD(best) = entry;
    }
    return histories;
}

const Entry *history_newest(const History *history) {
    return history->items[history->count - 1];
}

void histories_free(HistoryList *histories) {
    FOR_EACH (History, history, *histories) {
        free(history->items);
    }
    free(histories->items);
}

// A bad night must not widen the noise, or it would hide the next one.
static void tame_outliers(double *speeds, size_t count) {
    constexpr int FEWEST_TO_TELL = 5;
    constexpr int REACH = 5;
    double sorted[MAX_ROUNDS];
    memcpy(sorted, speeds, count * sizeof *speeds);
    const double median = sort_for_median(sorted, count);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = fabs(sorted[i] - median);
    }
    const double reach = count < FEWEST_TO_TELL ? INFINITY : REACH * sort_for_median(sorted, count);
    for (size_t i = 0; i < count; i++) {
        speeds[i] = fmin(fmax(speeds[i], median - reach), median + reach);
    }
}

// A point that no other run has keeps its own rounds.
static void merge_timing(const History *history, Point *point, Timer timer) {
    const double own_ns = point_launch_ns(point, timer);
    const double own_speed = speed_of(point, timer);
    double speeds[MAX_ROUNDS];
    uint32_t count = 0;
    for (size_t i = history->count; i-- > 0 && count < MAX_ROUNDS;) {
        const Figure *figure = entry_is_sound(history->items[i])
                                   ? entry_figure(history->items[i], &point->key)
                                   : nullptr;
        if (figure && !isnan(figure->speed[timer])) {
            speeds[count++] = figure->speed[timer];
        }
    }
    if (count < 2 || isnan(own_ns)) {
        return;
    }
    tame_outliers(speeds, count);
    Timing *timing = &point->timings[timer];
    timing->rounds_are_runs = true;
    timing->round_count = count;
    for (uint32_t i = 0; i < count; i++) {
        timing->round_ns[i] = own_ns * exp(own_speed - speeds[i]);
    }
}

void history_merge_into(const History *history, DeviceRun *run) {
    uint32_t sound = 0;
    FOR_EACH (const Entry *, entry, *history) {
        sound += entry_is_sound(*entry);
    }
    if (sound < 2) {
        return;
    }
    run->merged_runs = MIN(sound, MAX_ROUNDS);
    FOR_EACH (Point, point, run->points) {
        for (Timer timer = 0; timer < TIMER_COUNT && point->key.variant != VARIANT_BASELINE_SHAPE;
             timer++) {
            merge_timing(history, point, timer);
        }
    }
    summarise(run);
}

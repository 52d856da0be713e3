#include "analysis/history.h"

#include "analysis/same_device.h"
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
        run->points = (PointList){0};
        entry->result.host.environment = (VariableList){0};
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

static int key_against_figure(const void *key, const void *figure) {
    return key_compare(key, &((const Figure *)figure)->key);
}

const Figure *entry_figure(const Entry *entry, const PointKey *key) {
    return entry->figures.count ? bsearch(key, entry->figures.items, entry->figures.count,
                                          sizeof(Figure), key_against_figure)
                                : NULL;
}

static int by_date(const void *a, const void *b) {
    const Entry *left = a;
    const Entry *right = b;
    int order = strcmp(left->result.started, right->result.started);
    order = order ? order : strcmp(left->path, right->path);
    return order ? order : (left->position > right->position) - (left->position < right->position);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// As in containers, which get a new name for each job.
static bool hosts_never_recur(const EntryList *entries) {
    LIST(const char *) names = {0};
    FOR_EACH (const Entry, entry, *entries) {
        if (entry->position == 0) {
            *LIST_ADD(&names) = entry->result.host.name;
        }
    }
    bool recur = false;
    if (names.count) {
        qsort(names.items, names.count, sizeof *names.items, by_text);
    }
    for (size_t i = 1; i < names.count; i++) {
        recur |= strcmp(names.items[i - 1], names.items[i]) == 0;
    }
    free(names.items);
    return !recur;
}

typedef enum { HOSTS_APART, HOSTS_BY_UUID, HOSTS_BY_MODEL } Hosts;

// 0 if `entry` is of another device than `latest`; else the higher, the surer.
static int continuity(const Entry *latest, const Entry *entry, Hosts hosts) {
    const DeviceInfo *before = &entry_run(latest)->info;
    const DeviceInfo *now = &entry_run(entry)->info;
    const bool same_host = strcmp(latest->result.host.name, entry->result.host.name) == 0;
    const bool same_index = before->index == now->index;
    if (latest->path == entry->path || strcmp(before->platform, now->platform) != 0) {
        return 0;
    }
    if (!same_host && hosts == HOSTS_BY_MODEL) {
        return strcmp(device_title(before), device_title(now)) == 0 ? 1 + same_index : 0;
    }
    const bool is_told_apart = place_of(before, now) != PLACE_UNKNOWN || now->type == DEVICE_CPU;
    const bool may_be_same =
        (same_host || (hosts == HOSTS_BY_UUID && strcmp(before->uuid, now->uuid) == 0)) &&
        (is_told_apart || same_index);
    const int likeness = may_be_same ? device_likeness(now, before) : 0;
    return likeness ? 2 * (1 + likeness) + same_index : 0;
}

HistoryList histories_of(EntryList *entries, bool by_model) {
    const Hosts hosts = by_model                     ? HOSTS_BY_MODEL
                        : hosts_never_recur(entries) ? HOSTS_BY_UUID
                                                     : HOSTS_APART;
    HistoryList histories = {0};
    if (entries->count) {
        qsort(entries->items, entries->count, sizeof(Entry), by_date);
    }
    FOR_EACH (const Entry, entry, *entries) {
        History *best = NULL;
        int surest = 0;
        FOR_EACH (History, history, histories) {
            const int sure = continuity(history->items[history->count - 1], entry, hosts);
            best = sure > surest ? history : best;
            surest = MAX(sure, surest);
        }
        best = best ? best : LIST_ADD(&histories);
        *LIST_ADD(best) = entry;
    }
    return histories;
}

void histories_free(HistoryList *histories) {
    FOR_EACH (History, history, *histories) {
        free(history->items);
    }
    free(histories->items);
}

static void merge_timing(const History *history, Point *point, Timer timer) {
    const double own_speed = speed_of(point, timer);
    const double own_ns = point_launch_ns(point, timer);
    Timing *timing = &point->timings[timer];
    timing->round_count = 0;
    for (size_t i = history->count;
         i-- > 0 && timing->round_count < MAX_ROUNDS && !isnan(own_ns);) {
        const Figure *figure =
            entry_is_sound(history->items[i]) ? entry_figure(history->items[i], &point->key) : NULL;
        if (figure && !isnan(figure->speed[timer])) {
            timing->round_ns[timing->round_count++] =
                own_ns * exp(own_speed - figure->speed[timer]);
        }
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

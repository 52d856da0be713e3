#include "measure/schedule.h"

#include "base/units.h"
#include "device/geometry.h"

#include <stdlib.h>

typedef struct {
    double point_ns;
    double headline_ns;
} Budget;

// Memory that the host shares is far noisier.
static const Budget own_memory = {0.4 * MILLISECOND, 6 * MILLISECOND};
static const Budget shared_memory = {1 * MILLISECOND, 100 * MILLISECOND};

static const double slow_launch_ns = 10 * MILLISECOND;
static const double wiping_ns_per_byte = 10 * MILLISECOND / GIB;

// Points in one class use the same buffers, which are slow to make.
static uint32_t buffer_class(const Point *point) {
    const PointKey *key = &point->key;
    const uint32_t within = key->suite == SUITE_TRANSFER                    ? key->variant
                            : kernel_spec(key, &point->shape).many_pointers ? key->streams
                                                                            : 0;
    return key->suite * (MAX_STREAMS + 1) + within;
}

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

// In a class: headlines last, when clocks are up; and the operation with the most buffers first.
static int in_running_order(const void *a, const void *b) {
    const Slot *left = a;
    const Slot *right = b;
    int order = compare(buffer_class(left->point), buffer_class(right->point));
    order = order ? order : compare(left->job.observe_load, right->job.observe_load);
    order = order ? order : compare(right->point->key.op, left->point->key.op);
    return order ? order : key_compare(&left->point->key, &right->point->key);
}

static bool share_buffers(const Point *a, const Point *b) {
    return a->key.op == b->key.op && buffer_class(a) == buffer_class(b);
}

static bool is_due(const Point *point) {
    return !point->reason[0];
}

// The last point of a series that is still to be measured; the list is sorted.
static bool ends_series(const PointList *points, const Point *point) {
    const Point *next = point + 1;
    return next == points->items + points->count || !is_due(next) ||
           !key_same_series(&next->key, &point->key);
}

static uint64_t largest_sharing_buffers(const Schedule *series_ends, const Point *point) {
    uint64_t largest = 0;
    FOR_EACH (const Slot, end, *series_ends) {
        largest = share_buffers(end->point, point) ? MAX(largest, end->point->key.size) : largest;
    }
    return largest;
}

// After the first round, the slowest points take the two timers in turns: on a CPU they are most of
// the run's time.
static void spare_slow_point(const DeviceRun *run, uint32_t round, Slot *slot) {
    const Timing *host = &slot->point->timings[TIMER_HOST];
    if (host->round_count > 0 && host->round_ns[0] >= slow_launch_ns &&
        slot->job.key.suite == SUITE_SWEEP && slot->job.key.pattern != PATTERN_TUNED) {
        slot->job.task = TASK_MEASURE_ONCE;
        slot->job.timer = round % 2 && run->timers.profiler_trusted ? TIMER_PROFILER : TIMER_HOST;
        slot->job.earlier_ns = host->round_ns[0];
    }
}

// NVIDIA's driver wipes released buffers in the background, which slows what runs next.
static void wait_after_new_buffers(Schedule *schedule) {
    for (size_t i = 1; i < schedule->count; i++) {
        Slot *slot = &schedule->items[i];
        if (buffer_class(slot->point) != buffer_class(slot[-1].point)) {
            slot->job.warm_ns += wiping_ns_per_byte * (double)slot[-1].job.reserve_size;
        }
    }
}

Schedule schedule_round(const DeviceRun *run, uint32_t round, uint32_t rounds) {
    const Budget *budget = run->info.shares_host_memory ? &shared_memory : &own_memory;
    Schedule series_ends = {0};
    FOR_EACH (Point, point, run->points) {
        if (is_due(point) && ends_series(&run->points, point)) {
            LIST_ADD(&series_ends)->point = point;
        }
    }
    Schedule schedule = {0};
    FOR_EACH (Point, point, run->points) {
        if (!is_due(point)) {
            continue;
        }
        const bool last = ends_series(&run->points, point);
        const bool headline = last && point->key.pattern == PATTERN_TUNED;
        const bool link_rate = last && point->key.variant == VARIANT_PINNED;
        const double budget_ns = headline || link_rate ? budget->headline_ns : budget->point_ns;
        *LIST_ADD(&schedule) = (Slot){
            .point = point,
            .job = {.task = TASK_MEASURE,
                    .key = point->key,
                    .shape = point->shape,
                    .reserve_size = largest_sharing_buffers(&series_ends, point),
                    // A link is slower while the data that it reads is still in the CPU's caches.
                    .warm_ns = link_rate ? 40 * MILLISECOND : budget_ns / 4,
                    .budget_ns = budget_ns,
                    .observe_load = headline || link_rate},
            .busy_first_ns = (headline ? 100 : 20) * MILLISECOND,
        };
        if (rounds >= 3) {
            spare_slow_point(run, round, &schedule.items[schedule.count - 1]);
        }
    }
    if (schedule.count) {
        qsort(schedule.items, schedule.count, sizeof *schedule.items, in_running_order);
    }
    if (!run->info.shares_host_memory) {
        wait_after_new_buffers(&schedule);
    }
    free(series_ends.items);
    return schedule;
}

#include "runner/schedule.h"

#include "analysis/summary.h"
#include "base/units.h"
#include "protocol/messages.h"

#include <math.h>
#include <stdlib.h>

constexpr double slow_launch_ns = 10 * MILLISECOND;
constexpr double most_disagreement = 1.5;
constexpr double scrutiny_ns = 400 * MILLISECOND;
constexpr int FEW_POINTS = 16;
constexpr double load_first_ns = 20 * MILLISECOND;
constexpr double load_before_headline_ns = 100 * MILLISECOND;
// A link is slower while the data that it reads is still in the CPU's caches.
constexpr double link_warm_ns = 40 * MILLISECOND;
constexpr int LINK_WARM_LAUNCHES = 4;

// Outside the sweep, points of one group use the same kind of memory, which serves for several
// sizes. So does a pool, once an operation has settled it.
static uint32_t memory_group(const PointKey *key) {
    return key_is_cold(key)                 ? 1 + key->op
           : key_is_swept(key)              ? 0
           : key->variant == VARIANT_MEMCPY ? VARIANT_PAGEABLE
                                            : key->variant;
}

// One pointer and many take turns: they run next to each other, and each goes first in every other
// round, so that drift favours neither. Points with as many pointers use the same buffers.
static uint64_t turn_of(const PointList *points, const Point *point, uint32_t round) {
    constexpr int MIDDLE = MAX_STREAMS + 1;
    constexpr int LAST = 2 * MIDDLE;
    const uint32_t streams = point->key.streams;
    PointKey twin = point->key;
    twin.pattern = PATTERN_MULTI;
    const uint32_t turn = kernel_spec(&point->key, &point->shape).many_pointers ? LAST - streams
                          : streams > 1 && points_find(points, &twin)           ? streams
                                                                                : 0;
    return round % 2 ? LAST - turn : turn;
}

// What a write has proved is fresh data for a copy, and then for a read. Both directions at once
// need the buffers of each.
static uint32_t rank_of_op(Op op) {
    return op == OP_BIDIRECTIONAL ? 0 : op == OP_READ ? OP_COUNT : 1 + op;
}

// Tuned points come late, when clocks are up, and their old shapes after them.
static uint32_t rank_of_series(const PointKey *key) {
    return key->pattern != PATTERN_TUNED ? key->pattern
                                         : PATTERN_NONE + (key->variant == VARIANT_BASELINE_SHAPE);
}

static int in_running_order(const void *a, const void *b) {
    const Slot *slots[] = {a, b};
    const PointKey *left = &slots[0]->point->key;
    const PointKey *right = &slots[1]->point->key;
    const uint64_t ranks[][2] = {
        {left->suite, right->suite},
        {memory_group(left), memory_group(right)},
        {left->size, right->size},
        {slots[0]->turn, slots[1]->turn},
        {rank_of_series(left), rank_of_series(right)},
        {left->streams, right->streams},
        {left->stride, right->stride},
        {rank_of_op(left->op), rank_of_op(right->op)},
    };
    return compare_by_ranks(ranks, COUNT_OF(ranks));
}

static bool gives_link_rate(const DeviceRun *whole, const PointKey *key) {
    const SeriesRow *series = series_row_of(key);
    const Point *point =
        series && series->gives_link_rate ? points_find(&whole->points, key) : nullptr;
    const Point *end = whole->points.items + whole->points.count;
    return point &&
           (point + 1 == end || !key_same_series(&point[1].key, key) || !point_is_alive(point + 1));
}

// On a CPU, the slowest points are most of the run's time. Where two rounds differ, a third must
// decide.
static bool sits_out(const Point *point, uint32_t round) {
    const Timing *host = &point->timings[TIMER_HOST];
    const double faster_ns = fmin(host->round_ns[0], host->round_ns[1]);
    return round % 2 == 0 && key_is_swept(&point->key) && point->key.pattern != PATTERN_TUNED &&
           host->round_count >= 2 && faster_ns >= slow_launch_ns &&
           fmax(host->round_ns[0], host->round_ns[1]) <= most_disagreement * faster_ns;
}

// In its old shape too.
static bool is_point_of(const Point *headline, const PointKey *key) {
    return headline && key->pattern == PATTERN_TUNED && headline->key.size == key->size &&
           key_is_cold(&headline->key) == key_is_cold(key);
}

static Slot slot_for(Point *point, const DeviceRun *whole, const Policy *policy, bool is_headline) {
    const PointKey *key = &point->key;
    Slot slot = {point, .load_first_ns = load_first_ns,
                 .is_featured = is_headline || gives_link_rate(whole, key),
                 .most_samples = {MOST_SAMPLES, MOST_SAMPLES},
                 .proving_ns = fmax(policy->proving_ns,
                                    policy->round_proving_ns / (double)whole->points.count)};
    slot.timing_ns = slot.is_featured ? policy->headline_timing_ns : policy->timing_ns;
    slot.warm_ns = slot.timing_ns / (policy->is_noisy ? 4 : 8);
    // A device of its own repeats itself closely, and its clock varies less than the host's view of
    // it.
    if (!slot.is_featured && !policy->is_noisy && !suite_rows[key->suite]->through_host) {
        slot.most_samples[TIMER_HOST] = 2 * MOST_QUEUED - 1;
        slot.most_samples[TIMER_PROFILER] = MOST_QUEUED;
    }
    slot.load_first_ns = is_headline ? load_before_headline_ns : slot.load_first_ns;
    if (key->variant == VARIANT_PINNED && key->op != OP_DOWNLOAD) {
        slot.warm_launches = LINK_WARM_LAUNCHES;
        slot.warm_ns = slot.is_featured ? link_warm_ns : slot.warm_ns;
    }
    // A chain is warm once it is prepared.
    slot.lone_from_ns = point->shape.layout == LAYOUT_CHAIN
                            ? 0
                            : fmax(LONG_LAUNCH_NS, fmax(slot.timing_ns, slot.warm_ns));
    return slot;
}

Schedule schedule_round(const PointList *points, const DeviceRun *whole, uint32_t round,
                        uint32_t rounds) {
    const Policy policy = policy_of(&whole->info);
    const Point *headlines[OP_COUNT] = {nullptr};
    const Point *of_memory[OP_COUNT] = {nullptr};
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        headlines[op] = headline_point(whole, op);
        of_memory[op] = memory_point(whole, op);
    }
    Schedule schedule = {};
    FOR_EACH (Point, point, *points) {
        if (point_is_alive(point) && !sits_out(point, round)) {
            Slot *slot = LIST_ADD(&schedule);
            *slot = slot_for(point, whole, &policy,
                             is_point_of(headlines[point->key.op], &point->key) ||
                                 is_point_of(of_memory[point->key.op], &point->key));
            slot->turn = turn_of(points, point, round);
            slot->smaller = point > points->items && key_same_series(&point[-1].key, &point->key)
                                ? point - 1
                                : nullptr;
            slot->scrutiny_ns = round == 0 && whole->points.count <= FEW_POINTS
                                    ? scrutiny_ns / (double)whole->points.count
                                    : 0;
            slot->is_only_round = rounds == 1;
        }
    }
    if (schedule.count) {
        qsort(schedule.items, schedule.count, sizeof *schedule.items, in_running_order);
    }
    return schedule;
}

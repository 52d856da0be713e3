#include "analysis/summary.h"

#include "analysis/levels.h"
#include "analysis/noise.h"
#include "analysis/time_model.h"

#include <math.h>

constexpr int CACHE_LINE_FLOAT4S = 4;
constexpr int SIZES_FOR_PLATEAU = 3;

static bool in_sweep(const Point *point, Op op) {
    return key_is_swept(&point->key) && point->key.op == op;
}

static bool may_be_cached(const DeviceRun *run, const Point *point) {
    const PointKey *key = &point->key;
    const bool on_device =
        (key_is_swept(key) && !key_is_cold(key)) || key->variant == VARIANT_DRIVER;
    // A wide stride touches only some of the lines.
    const uint64_t footprint = key->size / MAX(key->stride / CACHE_LINE_FLOAT4S, 1);
    return point->status == STATUS_OK && on_device && footprint < policy_of(&run->info).memory_from;
}

static const Point *top_point(const DeviceRun *run, Op op, Variant variant, bool with_references) {
    const Point *best = nullptr;
    FOR_EACH (const Point, point, run->points) {
        if (!in_sweep(point, op) || point->key.variant != variant || !point_is_alive(point) ||
            (point->is_reference && !with_references) ||
            (best && point->key.size < best->key.size)) {
            continue;
        }
        // The sort puts tuned first, and it keeps its place against any other of its size.
        if (!best || point->key.size > best->key.size ||
            (best->key.pattern != PATTERN_TUNED &&
             point_best_value(point) > point_best_value(best))) {
            best = point;
        }
    }
    return best;
}

// A cold point stands in only where no warm one was asked for.
const Point *headline_point(const DeviceRun *run, Op op) {
    const Point *warm = top_point(run, op, VARIANT_NONE, false);
    const Point *cold = warm ? nullptr : top_point(run, op, VARIANT_COLD, false);
    const PointKey twin = tuned_key(op, cold ? cold->key.size : 0);
    return cold && !points_find(&run->points, &twin) ? cold : warm;
}

const Point *refused_above(const DeviceRun *run, Op op, uint64_t size) {
    FOR_EACH (const Point, point, run->points) {
        if (in_sweep(point, op) && point->key.pattern == PATTERN_TUNED &&
            point->key.variant == VARIANT_NONE && point->key.size > size &&
            !point_is_alive(point)) {
            return point->status == STATUS_SKIPPED && !point->was_cut_short ? point : nullptr;
        }
    }
    return nullptr;
}

const Point *memory_point(const DeviceRun *run, Op op) {
    const Point *top = top_point(run, op, VARIANT_NONE, true);
    FOR_EACH (const Point, point, run->points) {
        // Another pattern may go to a larger size, but does not show what memory can do.
        if (in_sweep(point, op) && point->is_reference && point->key.variant == VARIANT_NONE &&
            point_is_alive(point)) {
            top = point;
        }
    }
    return top && (top->key.size >= policy_of(&run->info).memory_from ||
                   (top->key.pattern == PATTERN_TUNED && refused_above(run, op, top->key.size)))
               ? top
               : nullptr;
}

bool has_memory_figure(const DeviceRun *run, Op op) {
    return run->memory[op].gbps > 0;
}

const Headline *judged_headline(const DeviceRun *run, Op op) {
    return has_memory_figure(run, op) ? &run->memory[op] : &run->summary[op];
}

const Point *judged_point(const DeviceRun *run, Op op) {
    return has_memory_figure(run, op) ? memory_point(run, op) : headline_point(run, op);
}

// A copy that cannot be larger still touches two buffers.
bool counts_as_memory(const DeviceRun *run, Op op) {
    const uint64_t buffers = has_memory_figure(run, op) ? buffers_of(op) : 1;
    return buffers * judged_headline(run, op)->size >= policy_of(&run->info).memory_from;
}

Answer plateau_at(const DeviceRun *run, const Point *top) {
    if (!top || top->is_reference) {
        return ANSWER_UNKNOWN;
    }
    const Timer timer = point_best_timer(top);
    const Point *half = nullptr;
    size_t sizes = 0;
    FOR_EACH (const Point, point, run->points) {
        if (key_same_series(&point->key, &top->key) && !point->is_reference &&
            !isnan(point->timings[timer].value)) {
            sizes++;
            half = point->key.size <= top->key.size / 2 ? point : half;
        }
    }
    if (sizes < SIZES_FOR_PLATEAU || !half) {
        return ANSWER_UNKNOWN;
    }
    const double change = top->timings[timer].value / half->timings[timer].value - 1;
    const double tolerance = policy_of(&run->info).plateau_tolerance;
    return fabs(change) <= tolerance && !top->maybe_cached ? ANSWER_YES : ANSWER_NO;
}

static Headline headline_of(const DeviceRun *run, const Point *point) {
    if (!point) {
        return (Headline){.gbps = NAN, .low = NAN, .high = NAN, .percent_of_peak = NAN};
    }
    const Timer timer = point_best_timer(point);
    const Timing *timing = &point->timings[timer];
    return (Headline){.gbps = timing->value,
                      .low = timing->low,
                      .high = timing->high,
                      .timer = timer,
                      .pattern = point->key.pattern,
                      .size = point->key.size,
                      .percent_of_peak = NAN,
                      .plateau = plateau_at(run, point)};
}

// Judged on the headlines' series, as the fastest are the last to agree.
static uint64_t size_where_timers_agree(const DeviceRun *run) {
    uint64_t agree_from = 0;
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        const Point *top = headline_point(run, op);
        const Point *point = top;
        const Point *lowest = nullptr;
        while (point && key_same_series(&point->key, &top->key) &&
               fabs(point->timings[TIMER_HOST].value / point->timings[TIMER_PROFILER].value - 1) <=
                   policy_of(&run->info).timer_tolerance) {
            lowest = point;
            point = point == run->points.items ? nullptr : point - 1;
        }
        if (top && !lowest) {
            return 0;
        }
        agree_from = lowest ? MAX(agree_from, lowest->key.size) : agree_from;
    }
    return agree_from;
}

void summarise(DeviceRun *run) {
    FOR_EACH (Point, point, run->points) {
        point->maybe_cached = may_be_cached(run, point);
    }
    timings_from_rounds(run);
    FOR_EACH (Point, point, run->points) {
        point->launch_bound = point->key.variant != VARIANT_MEMCPY &&
                              point_launch_ns(point, TIMER_HOST) < 2 * run->timers.launch_ns;
    }
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        run->summary[op] = headline_of(run, headline_point(run, op));
        run->memory[op] = headline_of(run, memory_point(run, op));
        for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
            run->models[op][timer] = time_model_fit(run, op, timer);
        }
    }
    run->timers.agree_from_size = size_where_timers_agree(run);
    levels_find(run);
}

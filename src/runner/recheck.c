#include "runner/recheck.h"

#include "analysis/summary.h"
#include "base/units.h"
#include "model/geometry.h"
#include "os/clock.h"
#include "runner/plan.h"
#include "runner/rounds.h"

#include <stdlib.h>

enum { EXTRA_ROUNDS = 2 };

// Other work can slow a host's memory for many seconds on end.
static const double shared_memory_patience_ns = 25 * SECOND;

// A reference point goes with the headline that it was added to.
static bool is_selected(const DeviceRun *base, const Settings *given, const Point *point) {
    const PointKey *key = &point->key;
    const Point *headline = key_is_swept(key) ? headline_point(base, key->op) : NULL;
    if (point->is_reference) {
        return headline && settings_select(given, &headline->key) && given->data != BIT(DATA_WARM);
    }
    return settings_select(given, key) && (!given->quick || point == headline) &&
           (given->data != BIT(DATA_COLD) || !point->maybe_cached);
}

static Point plan_again(const Point *before, const DeviceInfo *device) {
    Point point = plan_point(&before->key, device);
    point.pool_bytes = before->pool_bytes;
    point.is_reference = before->is_reference;
    return point;
}

PointList recheck_plan(const DeviceRun *base, const Settings *given, const DeviceInfo *device) {
    PointList points = {0};
    FOR_EACH (const Point, before, base->points) {
        const bool lacks_pool =
            key_is_cold(&before->key) && before->pool_bytes < policy_of(device).memory_from;
        if (before->key.variant == VARIANT_BASELINE_SHAPE || lacks_pool ||
            !is_selected(base, given, before)) {
            continue;
        }
        Point point = plan_again(before, device);
        // The same work in each launch, or the launch cost would weigh differently.
        point.shape.repeats = before->status == STATUS_OK && key_has_repeats(&before->key)
                                  ? before->shape.repeats
                                  : 0;
        const bool has_shape = before->key.pattern == PATTERN_TUNED &&
                               before->status == STATUS_OK &&
                               shape_suits(&before->key, &before->shape);
        if (has_shape && !key_is_cold(&before->key)) {
            *LIST_ADD(&points) = point;
            point.key.variant = VARIANT_BASELINE_SHAPE;
        }
        point.shape = has_shape ? before->shape : point.shape;
        *LIST_ADD(&points) = point;
    }
    points_sort(&points);
    return points;
}

static void add_unmeasured(DeviceRun *run, const Point *measured) {
    if (measured) {
        Point *point = LIST_ADD(&run->points);
        *point = plan_again(measured, &run->info);
        point->shape = measured->shape;
    }
}

// `suspects` receives how many points were measured again.
static bool recheck_once(Crew *crew, const Settings *settings, const DeviceRun *base,
                         DeviceRun *run, const Tolerance *tolerance, size_t *suspects) {
    Result scratch = {0};
    DeviceRun *again = result_add_device(&scratch, &run->info);
    DeviceComparison comparison = compare_runs(base, run, tolerance);
    FOR_EACH (const PointChange, change, comparison.changes) {
        if (change->change == CHANGE_SLOWER || change->change == CHANGE_UNSTEADY) {
            add_unmeasured(again, change->now);
            add_unmeasured(again, change->in_old_shape);
        }
    }
    free(comparison.changes.items);
    points_sort(&again->points);
    *suspects = again->points.count;
    Settings longer = *settings;
    longer.rounds = MIN(settings->rounds + EXTRA_ROUNDS, MAX_ROUNDS);
    const bool complete = again->points.count == 0 || measure_in_rounds(crew, &longer, again, run);
    FOR_EACH (Point, point, run->points) {
        const Point *better = points_find(&again->points, &point->key);
        if (better &&
            (better->status == STATUS_FAILED || (complete && better->status == STATUS_OK))) {
            *point = *better;
        }
        if (!run->timers.profiler_trusted) {
            timing_clear(&point->timings[TIMER_PROFILER]);
        }
    }
    notices_add_all(&run->faults, &again->faults);
    notices_add_all(&run->warnings, &again->warnings);
    verification_add(&run->verification, &again->verification);
    summarise(run);
    result_free(&scratch);
    return complete;
}

bool recheck_suspects(Crew *crew, const Settings *settings, const DeviceRun *base, DeviceRun *run,
                      const Tolerance *tolerance) {
    const double give_up_at =
        clock_ns() + (policy_of(&run->info).is_noisy ? shared_memory_patience_ns : 0);
    size_t suspects = 0;
    bool complete = true;
    do {
        complete = recheck_once(crew, settings, base, run, tolerance, &suspects);
    } while (complete && suspects > 0 && clock_ns() < give_up_at);
    return complete;
}

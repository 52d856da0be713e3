#include "runner/recheck.h"

#include "analysis/summary.h"
#include "base/units.h"
#include "model/geometry.h"
#include "os/clock.h"
#include "runner/plan.h"
#include "runner/rounds.h"

#include <stdlib.h>

// Other work can slow a host's memory for many seconds on end.
constexpr double noisy_second_look_ns = 25 * SECOND;

// A reference point goes with the headline that it was added to.
static bool is_selected(const DeviceRun *base, const Settings *given, const Point *point) {
    const PointKey *key = &point->key;
    const Point *headline = key_is_swept(key) ? headline_point(base, key->op) : nullptr;
    if (point->is_reference) {
        return headline && settings_select(given, &headline->key) && given->data != BIT(DATA_WARM);
    }
    return settings_select(given, key) && (!given->quick || point == headline) &&
           (given->data != BIT(DATA_COLD) || !point->maybe_cached);
}

PointList recheck_plan(const DeviceRun *base, const Settings *given, const DeviceInfo *device) {
    PointList points = {};
    FOR_EACH (const Point, before, base->points) {
        const bool lacks_pool =
            key_is_cold(&before->key) && before->pool_bytes < policy_of(device).memory_from;
        if (before->key.variant == VARIANT_BASELINE_SHAPE || lacks_pool ||
            !is_selected(base, given, before)) {
            continue;
        }
        Point point = plan_point_like(before, device);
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
    if (measured->status == STATUS_OK) {
        Point *point = LIST_ADD(&run->points);
        *point = plan_point_like(measured, &run->info);
        point->shape = measured->shape;
    }
}

static void append_rounds(Point *point, const Point *more) {
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        Timing *timing = &point->timings[timer];
        const Timing *added = &more->timings[timer];
        for (uint32_t i = 0; i < added->round_count && timing->round_count < MAX_ROUNDS; i++) {
            timing->round_ns[timing->round_count++] = added->round_ns[i];
        }
    }
}

static bool measure_more(Crew *crew, const Settings *settings, const KeyList *suspects,
                         DeviceRun *run) {
    Result scratch = {};
    DeviceRun *again = result_add_device(&scratch, &run->info);
    FOR_EACH (const PointKey, key, *suspects) {
        add_unmeasured(again, points_find(&run->points, key));
    }
    points_sort(&again->points);
    const bool complete = measure_in_rounds(crew, settings, again, run);
    FOR_EACH (Point, point, run->points) {
        const Point *more = points_find(&again->points, &point->key);
        if (more && more->status == STATUS_FAILED) {
            *point = *more;
        } else if (more && point->status == STATUS_OK) {
            append_rounds(point, more);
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

static KeyList suspects_of(const DeviceRun *base, const DeviceRun *run,
                           const Tolerance *tolerance) {
    KeyList suspects = {};
    DeviceComparison comparison = compare_runs(base, run, tolerance);
    FOR_EACH (const PointChange, change, comparison.changes) {
        const bool may_settle =
            change->outcome == OUTCOME_INCONCLUSIVE && sees_enough(change->allowance);
        if (change->change == CHANGE_SLOWER || change->change == CHANGE_UNSTEADY || may_settle) {
            *LIST_ADD(&suspects) = change->now->key;
            if (change->in_old_shape) {
                *LIST_ADD(&suspects) = change->in_old_shape->key;
            }
        }
    }
    device_comparison_free(&comparison);
    return suspects;
}

// Its length never depends on what it shows, and every round counts.
bool recheck_suspects(Crew *crew, const Settings *settings, const DeviceRun *base, DeviceRun *run,
                      const Tolerance *tolerance) {
    KeyList suspects = run_was_busy(run) ? (KeyList){} : suspects_of(base, run, tolerance);
    const double until = clock_ns() + (policy_of(&run->info).is_noisy ? noisy_second_look_ns : 0);
    Settings more = *settings;
    more.rounds = MIN(2 * settings->rounds, MAX_ROUNDS - settings->rounds);
    bool complete = true;
    for (uint32_t rounds = settings->rounds + more.rounds;
         suspects.count && more.rounds && complete && rounds <= MAX_ROUNDS; rounds += more.rounds) {
        complete = measure_more(crew, &more, &suspects, run);
        if (clock_ns() >= until) {
            break;
        }
    }
    if (suspects.count && more.rounds) {
        notices_add(&run->warnings, PROBLEM_NOTE, OP_COUNT,
                    "%zu point%s seemed slower at first, such as %s, and got more rounds. All of "
                    "them count",
                    suspects.count, plural(suspects.count), key_label(suspects.items).text);
    }
    free(suspects.items);
    return complete;
}

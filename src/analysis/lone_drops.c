#include "analysis/lone_drops.h"

#include "analysis/noise.h"

#include <math.h>

// The most that two rounds of any one point of the suite differ, as a logarithm.
static double widest_swing(const DeviceRun *run, Suite suite, Timer timer) {
    double widest = 0;
    FOR_EACH (const Point, point, run->points) {
        if (point->key.suite == suite) {
            widest = fmax(widest, range_of_rounds(&point->timings[timer]));
        }
    }
    return widest;
}

// NAN without that timer.
static double drop_of_fast_round(const PointChange *change, Timer timer) {
    const Point *now = change->in_old_shape ? change->in_old_shape : change->now;
    return -log(point_speedup(change->base, now, timer)) - lead_of_fast_round(&now->timings[timer]);
}

static bool is_within_swing(const DeviceRun *base, const PointChange *change) {
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        if (drop_of_fast_round(change, timer) >
            widest_swing(base, change->base->key.suite, timer)) {
            return false;
        }
    }
    return true;
}

// A second witness needs less than the first: only to lie outside its interval for a rerun.
static bool neighbours_held(const DeviceComparison *comparison, size_t at) {
    const PointChange *changes = comparison->changes.items;
    size_t neighbours = 0;
    bool one_dropped = false;
    for (size_t i = at ? at - 1 : 1; i <= at + 1 && i < comparison->changes.count; i += 2) {
        if (isnan(changes[i].percent) ||
            !key_same_series(&changes[i].now->key, &changes[at].now->key)) {
            continue;
        }
        neighbours++;
        for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
            const Timing *before = &changes[i].base->timings[timer];
            one_dropped |=
                drop_of_fast_round(&changes[i], timer) > log(before->high / before->value);
        }
    }
    return neighbours > 0 && !one_dropped;
}

void doubt_lone_drop(DeviceComparison *comparison) {
    // Sides in turns meet the same host.
    if (!policy_of(&comparison->base->info).is_noisy || comparison->tolerance.in_turns ||
        comparison->counts[CHANGE_SLOWER] != 1) {
        return;
    }
    for (size_t i = 0; i < comparison->changes.count; i++) {
        PointChange *change = &comparison->changes.items[i];
        if (change->change == CHANGE_SLOWER && neighbours_held(comparison, i) &&
            is_within_swing(comparison->base, change)) {
            change->is_lone = true;
            change->change = CHANGE_UNSTEADY;
            change->outcome = OUTCOME_INCONCLUSIVE;
            comparison->counts[CHANGE_SLOWER]--;
            comparison->counts[CHANGE_UNSTEADY]++;
        }
    }
}

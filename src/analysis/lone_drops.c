#include "analysis/lone_drops.h"

#include "analysis/noise.h"

#include <math.h>

// The most that two rounds of any one point differ, as a logarithm.
static double widest_swing(const DeviceRun *run, Timer timer) {
    double widest = 0;
    FOR_EACH (const Point, point, run->points) {
        const Timing *timing = &point->timings[timer];
        double fastest_ns = INFINITY;
        double slowest_ns = 0;
        for (uint32_t round = 0; round < timing->round_count; round++) {
            fastest_ns = fmin(fastest_ns, timing->round_ns[round]);
            slowest_ns = fmax(slowest_ns, timing->round_ns[round]);
        }
        widest = fmax(widest, log(slowest_ns / fastest_ns));
    }
    return widest;
}

// Whether the fast round is slower by more than the bound, by either timer.
static bool drops_beyond(const PointChange *change, const double bounds[TIMER_COUNT]) {
    const Point *now = change->in_old_shape ? change->in_old_shape : change->now;
    bool is_beyond = false;
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        const double drop = -log(point_speedup(change->base, now, timer));
        is_beyond |= drop - lead_of_fast_round(&now->timings[timer]) > bounds[timer];
    }
    return is_beyond;
}

// A second witness needs less than the first: only to lie outside its interval for a rerun.
static bool bears_out(const PointChange *neighbour, const PointChange *change) {
    if (isnan(neighbour->percent) || !key_same_series(&neighbour->now->key, &change->now->key)) {
        return false;
    }
    double intervals[TIMER_COUNT];
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        const Timing *before = &neighbour->base->timings[timer];
        intervals[timer] = log(before->high / before->value);
    }
    return neighbour->change == CHANGE_SLOWER || drops_beyond(neighbour, intervals);
}

void doubt_lone_drops(DeviceComparison *comparison) {
    size_t *counts = comparison->counts;
    // Sides in turns meet the same host. A drop at most points is not lone.
    if (!policy_of(&comparison->base->info).is_noisy || comparison->tolerance.in_turns ||
        2 * counts[CHANGE_SLOWER] > comparison_figures(comparison)) {
        return;
    }
    double swings[TIMER_COUNT];
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        swings[timer] = widest_swing(comparison->base, timer);
    }
    for (size_t i = 0; i < comparison->changes.count; i++) {
        PointChange *change = &comparison->changes.items[i];
        if (change->change == CHANGE_SLOWER && !(i > 0 && bears_out(change - 1, change)) &&
            !(i + 1 < comparison->changes.count && bears_out(change + 1, change)) &&
            !drops_beyond(change, swings)) {
            change->is_lone = true;
            change->change = CHANGE_UNSTEADY;
            change->outcome = OUTCOME_INCONCLUSIVE;
            counts[CHANGE_SLOWER]--;
            counts[CHANGE_UNSTEADY]++;
        }
    }
}

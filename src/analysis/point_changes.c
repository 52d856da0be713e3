#include "analysis/point_changes.h"

#include "analysis/noise.h"
#include "analysis/slowdown.h"
#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>

const char *const change_names[] = {"same", "slower",        "unsteady", "faster",  "broke",
                                    "lost", "still failing", "gained",   "retuned", "no figures",
                                    NULL};

enum { LEAST_FAMILY = 3, MOST_INDEPENDENT_POINTS = 9 };

// For the whole comparison, shared out among its tests (Bonferroni).
static const double false_alarm_rate = 0.005;
static const double assumed_noise = 0.03;
// Slow rounds both widen the noise and are set aside, which must not add up to excusing any drop.
static const double most_excused_together = 1.5;

typedef struct {
    DeviceComparison *comparison;
    Noise *base_noise[TIMER_COUNT];
    Noise *new_noise[TIMER_COUNT];
    double tail;
    double critical[2 * MOST_DEGREES + 1]; // by degrees of freedom; 0 until needed
} Judge;

typedef struct {
    Change change;
    Timer timer;
    double percent;
    double detectable_percent;
    double noise_bound;
} Test;

double threshold_for(const DeviceInfo *device, double given_percent) {
    return !isnan(given_percent) ? given_percent : policy_of(device).threshold_percent;
}

// The smallest difference, as a logarithm, that noise does not explain: a one-sided t-test.
static double noise_bound(Judge *judge, const Noise *before, const Noise *after,
                          uint32_t rounds_before, uint32_t rounds_after) {
    // Both runs are taken to be equally noisy, so one with a single round borrows from the other.
    const unsigned degrees = before->degrees + after->degrees;
    const double deviation = degrees ? sqrt((before->degrees * pow(before->typical, 2) +
                                             after->degrees * pow(after->typical, 2)) /
                                            degrees)
                                     : assumed_noise;
    judge->comparison->noise_is_assumed |= degrees == 0;
    // The drift is a constant, not an estimate, so it adds no doubt of its own (Welch).
    const double sampling =
        median_variance(deviation, 0, rounds_before) + median_variance(deviation, 0, rounds_after);
    const double variance = sampling + 2 * pow(fmax(before->drift, after->drift), 2);
    const double effective = degrees ? degrees * pow(variance / sampling, 2) : INFINITY;
    const unsigned index = (unsigned)fmin(effective, 2 * MOST_DEGREES);
    if (judge->critical[index] == 0) {
        judge->critical[index] = student_quantile(judge->tail, index);
    }
    return judge->critical[index] * sqrt(variance);
}

static Test test_timer(Judge *judge, const Point *base, const Point *now, Timer timer) {
    const Timing *before = &base->timings[timer];
    const Timing *after = &now->timings[timer];
    const double gain = log(point_speedup(base, now, timer));
    const DeviceComparison *comparison = judge->comparison;
    const Noise *noise_before = &judge->base_noise[timer][base - comparison->base->points.items];
    const Noise *noise_after = &judge->new_noise[timer][now - comparison->now->points.items];
    const double by_noise =
        noise_bound(judge, noise_before, noise_after, before->round_count, after->round_count);
    // Such jumps are too rare and too large for a t-test.
    const double by_swing = 1.15 * fmax(noise_before->swing, noise_after->swing);
    const Doubt calm = {fmax(by_noise, by_swing),
                        .threshold_percent = comparison->threshold_percent};
    const Doubt of_drop = {calm.noise, calm.threshold_percent,
                           disturbance(after, &comparison->now->info)};
    const Doubt of_gain = {calm.noise, calm.threshold_percent,
                           disturbance(before, &comparison->base->info)};
    const Change change = is_really_slower(-gain, of_drop)  ? CHANGE_SLOWER
                          : is_really_slower(-gain, calm)   ? CHANGE_UNSTEADY
                          : is_really_slower(gain, of_gain) ? CHANGE_FASTER
                                                            : CHANGE_NONE;
    return (Test){change, timer, 100 * expm1(gain), slowdown_bound_percent(of_drop), by_noise};
}

// A drop by either timer counts; otherwise the profiler speaks.
static Test test_point(Judge *judge, const Point *base, const Point *now) {
    const Test host = test_timer(judge, base, now, TIMER_HOST);
    if (point_best_timer(base) == TIMER_HOST || point_best_timer(now) == TIMER_HOST) {
        return host;
    }
    const Test profiler = test_timer(judge, base, now, TIMER_PROFILER);
    const bool host_says_more = host.change != profiler.change &&
                                profiler.change != CHANGE_SLOWER && host.change != CHANGE_NONE;
    return host_says_more ? host : profiler;
}

static Change change_of_status(PointStatus before, PointStatus after) {
    if (after == STATUS_FAILED) {
        return before == STATUS_FAILED ? CHANGE_STILL_FAILING : CHANGE_BROKE;
    }
    return after == STATUS_OK    ? CHANGE_GAINED
           : before == STATUS_OK ? CHANGE_LOST
                                 : CHANGE_NO_FIGURES;
}

// Where the baseline's own shape ran too, it decides: retuning must neither hide a drop nor
// invent one.
static void weigh_old_shape(Judge *judge, PointChange *change) {
    if (change->in_old_shape->status != STATUS_OK) {
        change->change = change_of_status(STATUS_OK, change->in_old_shape->status);
        return;
    }
    const Test old_shape = test_point(judge, change->base, change->in_old_shape);
    change->old_shape_percent = old_shape.percent;
    if (old_shape.change == CHANGE_SLOWER || old_shape.change == CHANGE_UNSTEADY) {
        change->change = old_shape.change;
    } else if (change->change == CHANGE_SLOWER) {
        change->change = CHANGE_RETUNED;
    }
}

static PointChange compare_points(Judge *judge, const Point *base, const Point *now) {
    PointChange change = {base, now, .percent = NAN, .old_shape_percent = NAN,
                          .detectable_percent = NAN};
    if (!base || base->status != STATUS_OK || now->status != STATUS_OK) {
        change.change = change_of_status(base ? base->status : STATUS_SKIPPED, now->status);
        return change;
    }
    const Test test = test_point(judge, base, now);
    change.change = test.change;
    change.timer = test.timer;
    change.percent = test.percent;
    change.detectable_percent = test.detectable_percent;
    change.noise_bound = test.noise_bound;
    PointKey key = now->key;
    key.variant = VARIANT_BASELINE_SHAPE;
    const Point *again = points_find(&judge->comparison->now->points, &key);
    // The new run may have been a check against some other baseline.
    if (again && !key_is_cold(&now->key) && shape_equal(&again->shape, &base->shape)) {
        change.in_old_shape = again;
        weigh_old_shape(judge, &change);
    }
    return change;
}

static bool in_family(const PointChange *change, Suite suite, uint32_t ops) {
    return !isnan(change->percent) && change->now->key.suite == suite &&
           (ops & BIT(change->now->key.op));
}

static double deciding_gain(const PointChange *change) {
    return log1p((isnan(change->old_shape_percent) ? change->percent : change->old_shape_percent) /
                 100);
}

// Points that are each too noisy to tell can still tell together, by their median. On a CPU, a
// single point may halve by chance, but most of an operation's points do not.
static void judge_family(DeviceComparison *comparison, Suite suite, uint32_t ops) {
    double *gains = allocate_zeroed(comparison->changes.count, sizeof *gains);
    double *bounds = allocate_zeroed(comparison->changes.count, sizeof *bounds);
    size_t count = 0;
    FOR_EACH (const PointChange, change, comparison->changes) {
        if (in_family(change, suite, ops)) {
            gains[count] = deciding_gain(change) + disturbance(&change->now->timings[change->timer],
                                                               &comparison->now->info);
            bounds[count++] = change->noise_bound;
        }
    }
    // Points share much of their noise, so many count for no more than a few.
    const double independent = fmin((double)count, MOST_INDEPENDENT_POINTS);
    const double by_noise =
        fmin(sort_for_median(bounds, count) / sqrt(independent), log(most_excused_together));
    const Doubt doubt = {by_noise, .threshold_percent = comparison->threshold_percent};
    const bool slower =
        count >= LEAST_FAMILY && is_really_slower(-sort_for_median(gains, count), doubt);
    FOR_EACH (PointChange, change, comparison->changes) {
        const bool excused = change->change == CHANGE_NONE || change->change == CHANGE_UNSTEADY;

        if (slower && excused && in_family(change, suite, ops) &&
            is_really_slower(-deciding_gain(change), doubt)) {
            change->change = CHANGE_SLOWER;
        }
    }
    if (count >= LEAST_FAMILY) {
        comparison->detectable_together_percent =
            fmin(comparison->detectable_together_percent, slowdown_bound_percent(doubt));
    }
    free(gains);
    free(bounds);
}

static void judge_families(DeviceComparison *comparison) {
    for (Suite suite = 0; suite < SUITE_COUNT && policy_of(&comparison->now->info).is_noisy;
         suite++) {
        judge_family(comparison, suite, UINT32_MAX);
        for (Op op = 0; op < OP_COUNT; op++) {
            judge_family(comparison, suite, BIT(op));
        }
    }
}

// Wrong data counts even in the shape of some other baseline.
static bool failed_unjudged(const DeviceRun *base, const Point *in_old_shape) {
    PointKey key = in_old_shape->key;
    key.variant = VARIANT_NONE;
    const Point *before = points_find(&base->points, &key);
    return in_old_shape->status == STATUS_FAILED &&
           !(before && before->status == STATUS_OK &&
             shape_equal(&before->shape, &in_old_shape->shape));
}

static size_t own_points(const DeviceRun *run) {
    size_t count = 0;
    FOR_EACH (const Point, point, run->points) {
        count += point->key.variant != VARIANT_BASELINE_SHAPE;
    }
    return count;
}

DeviceComparison compare_runs(const DeviceRun *base, const DeviceRun *now,
                              const Tolerance *tolerance) {
    DeviceComparison comparison = {base, now,
                                   threshold_for(&base->info, tolerance->threshold_percent),
                                   .allow_known_failures = tolerance->allow_known_failures,
                                   .detectable_together_percent = NAN};
    const size_t tests = TIMER_COUNT * MAX(MIN(own_points(base), own_points(now)), 1);
    Judge judge = {.comparison = &comparison, .tail = false_alarm_rate / (double)tests};
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        judge.base_noise[timer] = noise_estimate(base, timer);
        judge.new_noise[timer] = noise_estimate(now, timer);
    }
    size_t matched = 0;
    FOR_EACH (const Point, point, now->points) {
        const Point *before = point->key.variant == VARIANT_BASELINE_SHAPE
                                  ? NULL
                                  : points_find(&base->points, &point->key);
        if (point->key.variant == VARIANT_BASELINE_SHAPE
                ? failed_unjudged(base, point)
                : before || point->status == STATUS_FAILED) {
            const PointChange change = compare_points(&judge, before, point);
            *LIST_ADD(&comparison.changes) = change;

            matched += before != NULL;
        }
    }
    judge_families(&comparison);
    FOR_EACH (const PointChange, change, comparison.changes) {
        comparison.counts[change->change]++;
    }
    comparison.only_in_base = own_points(base) - matched;
    comparison.only_in_new = own_points(now) - matched;
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        free(judge.base_noise[timer]);
        free(judge.new_noise[timer]);
    }
    return comparison;
}

bool change_is_regression(const DeviceComparison *comparison, Change change) {
    return change == CHANGE_SLOWER || change == CHANGE_BROKE || change == CHANGE_LOST ||
           (change == CHANGE_STILL_FAILING && !comparison->allow_known_failures);
}

bool comparison_has_new_fault(const DeviceComparison *comparison) {
    size_t known = 0;
    FOR_EACH (const Notice, fault, comparison->now->faults) {
        known +=
            comparison->allow_known_failures && notices_have_like(&comparison->base->faults, fault);
    }
    return known < comparison->now->faults.count;
}

bool comparison_regressed(const DeviceComparison *comparison) {
    bool regressed = comparison_has_new_fault(comparison);
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        regressed |= comparison->counts[change] > 0 && change_is_regression(comparison, change);
    }
    return regressed;
}

size_t comparison_figures(const DeviceComparison *comparison) {
    size_t count = 0;
    FOR_EACH (const PointChange, change, comparison->changes) {
        count += isnan(change->percent) ? 0 : 1;
    }
    return count;
}

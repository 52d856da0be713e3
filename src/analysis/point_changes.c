#include "analysis/point_changes.h"

#include "analysis/deciding_points.h"
#include "analysis/lone_drops.h"
#include "analysis/noise.h"

#include <math.h>
#include <stdlib.h>

const char *const change_names[] = {
    "same",  "slower", "unsteady",      "faster", "slightly slower", "slightly faster",
    "broke", "lost",   "still failing", "gained", "retuned",         "no figures",
    nullptr};

// The rest of the false alarms is shared out among all other tests (Bonferroni).
constexpr double headlines_part = 0.8;
// Two sides in turns are judged after every round. Looks at the same rounds mostly agree, so fifty
// of them raise about as many false alarms as this many independent ones.
constexpr double independent_looks = 10;

// Of what a busy host can add to one launch, the part that it can add to all.
constexpr double shared_part_of_swing = 0.3;

typedef struct {
    DeviceComparison *comparison;
    KeyList headlines;
    Noise *noises[TIMER_COUNT];     // in step with the baseline's points
    Pairing *pairings[TIMER_COUNT]; // likewise, of two sides in turns
    bool launch_is_dearer;
    double tails[2]; // for any test, and for a headline's
} Judge;

// Of one point by one timer, in logarithms.
typedef struct {
    double gain;
    double base_lead; // of each run's fast round
    double new_lead;
    double noise;
    double margin; // of the gain's 95% interval
} Difference;

double threshold_for(const DeviceInfo *device, double given_percent) {
    return !isnan(given_percent) ? given_percent : policy_of(device).threshold_percent;
}

static void pair_points(Judge *judge, Timer timer) {
    const DeviceRun *base = judge->comparison->base;
    judge->noises[timer] = allocate_zeroed(base->points.count, sizeof(Noise));
    judge->pairings[timer] = allocate_zeroed(base->points.count, sizeof(Pairing));
    for (size_t i = 0; i < base->points.count; i++) {
        const Point *point = &base->points.items[i];
        const Point *other = points_find(&judge->comparison->now->points, &point->key);
        if (other) {
            judge->pairings[timer][i] =
                pair_rounds(base, point, other, timer, &judge->noises[timer][i]);
        }
    }
    noises_share(judge->noises[timer], base->points.count);
}

static Change name_change(Drop drop, Drop gain, Allowance allowance) {
    const Allowance of_noise = {.noise = allowance.noise};
    return exceeds(drop.fast, allowance)     ? CHANGE_SLOWER
           : exceeds(drop.median, allowance) ? CHANGE_UNSTEADY
           : exceeds(gain.fast, allowance)   ? CHANGE_FASTER
           : exceeds(drop.fast, of_noise)    ? CHANGE_SLIGHTLY_SLOWER
           : exceeds(gain.fast, of_noise)    ? CHANGE_SLIGHTLY_FASTER
                                             : CHANGE_NONE;
}

static size_t place_in_baseline(const Judge *judge, const Point *base) {
    return (size_t)(base - judge->comparison->base->points.items);
}

// Interference meets both sides alike, so no fast round has a lead.
static Difference difference_in_turns(const Judge *judge, const Point *base, Timer timer,
                                      bool is_headline) {
    const Noise *noise = &judge->noises[timer][place_in_baseline(judge, base)];
    const Pairing *pairing = &judge->pairings[timer][place_in_baseline(judge, base)];
    const double variance = pairing_variance(pairing, noise);
    return (Difference){.gain = pairing->gain,
                        .noise = chance_bound(variance, noise->degrees, judge->tails[is_headline]),
                        .margin = interval_bound(variance, noise->degrees)};
}

static Difference difference_between_runs(const Judge *judge, const Point *base, const Point *now,
                                          Timer timer, bool is_headline) {
    const Noise *noise = &judge->noises[timer][place_in_baseline(judge, base)];
    const Timing *before = &base->timings[timer];
    const Timing *after = &now->timings[timer];
    // Rounds that slowness brought about must not sharpen the comparison.
    const uint32_t planned = judge->comparison->tolerance.planned_rounds;
    const uint32_t new_rounds = planned ? MIN(planned, after->round_count) : after->round_count;
    // A tuner that is not thorough picks its shape by times that are as noisy as a round.
    const bool was_retuned = base->key.pattern == PATTERN_TUNED && !is_headline &&
                             !before->rounds_are_runs && !shape_equal(&base->shape, &now->shape);
    const double variance =
        difference_variance(judge->comparison->base, noise, before->round_count, new_rounds) +
        (was_retuned ? 2 * noise->scatter : 0);
    // The cost of a launch is one cause, so it is one test.
    const bool is_shared = judge->launch_is_dearer && timer == TIMER_HOST && base->launch_bound;
    const double by_chance =
        chance_bound(variance, noise->degrees, judge->tails[is_headline || is_shared]);
    // Chance must also make up the fast round's lead. Other points keep that as a reserve, since
    // hundreds of them reach far into tails that are not normal.
    const double lead =
        is_headline && !before->rounds_are_runs ? expected_lead(noise, new_rounds) : 0;
    const double by_busy_host = noise->swing * (judge->launch_is_dearer ? shared_part_of_swing : 1);
    return (Difference){.gain = log(point_speedup(base, now, timer)),
                        .base_lead = lead_of_fast_round(before),
                        .new_lead = lead_of_fast_round(after),
                        .noise = fmax(by_chance - lead, by_busy_host),
                        .margin = interval_bound(variance, noise->degrees)};
}

static PointChange test_timer(const Judge *judge, const Point *base, const Point *now, Timer timer,
                              bool is_headline) {
    const DeviceComparison *comparison = judge->comparison;
    const bool in_turns = comparison->tolerance.in_turns;
    const Difference seen = in_turns
                                ? difference_in_turns(judge, base, timer, is_headline)
                                : difference_between_runs(judge, base, now, timer, is_headline);
    const Drop drop = {-seen.gain, -seen.gain - seen.new_lead};
    const Drop rise = {seen.gain, seen.gain - seen.base_lead};
    const Allowance allowance = {seen.noise, comparison->tolerance.threshold_percent};
    PointChange change = {base,
                          now,
                          .is_headline = is_headline,
                          .change = name_change(drop, rise, allowance),
                          .outcome = judge_drop(drop, allowance, is_headline),
                          .timer = timer,
                          .percent = 100 * expm1(seen.gain),
                          .low_percent = 100 * expm1(seen.gain - seen.margin),
                          .high_percent = 100 * expm1(seen.gain + seen.margin),
                          .old_shape_percent = NAN,
                          .allowance = allowance};
    if (change.outcome == OUTCOME_REGRESSION && !in_turns && run_was_busy(comparison->now)) {
        change.change = CHANGE_UNSTEADY;
        change.outcome = OUTCOME_INCONCLUSIVE;
    }
    return change;
}

// The better timer speaks, but the host clock also sees the cost of a launch.
static PointChange test_point(const Judge *judge, const Point *base, const Point *now) {
    const bool is_headline = keys_have(&judge->headlines, &base->key);
    const Timer timer = MIN(point_best_timer(base), point_best_timer(now));
    PointChange best = test_timer(judge, base, now, timer, is_headline);
    if (timer == TIMER_HOST || best.change == CHANGE_SLOWER) {
        return best;
    }
    PointChange host = test_timer(judge, base, now, TIMER_HOST, false);
    const bool says_more = host.change == CHANGE_SLOWER ||
                           (host.change == CHANGE_FASTER && best.outcome == OUTCOME_PASS &&
                            best.change != CHANGE_FASTER && !is_headline);
    host.is_headline = is_headline;
    return says_more ? host : best;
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
static void weigh_old_shape(const Judge *judge, PointChange *change) {
    if (change->in_old_shape->status != STATUS_OK) {
        change->change = change_of_status(STATUS_OK, change->in_old_shape->status);
        return;
    }
    const PointChange old_shape = test_point(judge, change->base, change->in_old_shape);
    change->old_shape_percent = old_shape.percent;
    change->outcome = old_shape.outcome;
    change->allowance = old_shape.allowance;
    if (old_shape.change == CHANGE_SLOWER || old_shape.change == CHANGE_UNSTEADY) {
        change->change = old_shape.change;
    } else if (change->change == CHANGE_SLOWER || change->change == CHANGE_UNSTEADY) {
        change->change = CHANGE_RETUNED;
    }
}

static PointChange compare_points(const Judge *judge, const Point *base, const Point *now) {
    if (!base || base->status != STATUS_OK || now->status != STATUS_OK) {
        return (PointChange){
            base,
            now,
            .change = change_of_status(base ? base->status : STATUS_SKIPPED, now->status),
            .percent = NAN,
            .low_percent = NAN,
            .high_percent = NAN,
            .old_shape_percent = NAN,
            .allowance = {NAN, NAN}};
    }
    PointChange change = test_point(judge, base, now);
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

// A busy host slows the launches of some points by far. A dearer launch slows them all.
static bool most_launches_are_slower(const Judge *judge) {
    const DeviceComparison *comparison = judge->comparison;
    size_t bound = 0;
    size_t slower = 0;
    FOR_EACH (const Point, base, comparison->base->points) {
        const Point *now = points_find(&comparison->now->points, &base->key);
        if (base->launch_bound && base->status == STATUS_OK && now && now->status == STATUS_OK) {
            bound++;
            slower += test_timer(judge, base, now, TIMER_HOST, false).change == CHANGE_SLOWER;
        }
    }
    return 2 * slower > bound;
}

static Judge judge_for(DeviceComparison *comparison) {
    const DeviceRun *base = comparison->base;
    const DeviceRun *now = comparison->now;
    const Tolerance *tolerance = &comparison->tolerance;
    Judge judge = {comparison,
                   .headlines = deciding_points(base, tolerance->is_narrowed ? now : base)};
    const size_t tests = TIMER_COUNT * MAX(MIN(own_points(base), own_points(now)), 1);
    const double rate = FALSE_ALARM_RATE / (tolerance->in_turns ? independent_looks : 1);
    judge.tails[false] = (1 - headlines_part) * rate / (double)tests;
    judge.tails[true] = headlines_part * rate / (double)MAX(judge.headlines.count, 1);
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        if (tolerance->in_turns) {
            pair_points(&judge, timer);
        } else {
            judge.noises[timer] = noises_of_run(base, timer);
        }
    }
    // It is supposed first, and holds if most points then bear it out.
    judge.launch_is_dearer = true;
    judge.launch_is_dearer = most_launches_are_slower(&judge);
    return judge;
}

DeviceComparison compare_runs(const DeviceRun *base, const DeviceRun *now,
                              const Tolerance *tolerance) {
    DeviceComparison comparison = {base, now, .tolerance = *tolerance};
    comparison.tolerance.threshold_percent =
        threshold_for(&base->info, tolerance->threshold_percent);
    Judge judge = judge_for(&comparison);
    size_t matched = 0;
    FOR_EACH (const Point, point, now->points) {
        const Point *before = point->key.variant == VARIANT_BASELINE_SHAPE
                                  ? nullptr
                                  : points_find(&base->points, &point->key);
        if (point->key.variant == VARIANT_BASELINE_SHAPE
                ? failed_unjudged(base, point)
                : before || point->status == STATUS_FAILED) {
            const PointChange change = compare_points(&judge, before, point);
            *LIST_ADD(&comparison.changes) = change;
            comparison.counts[change.change]++;
            matched += before != nullptr;
        }
    }
    doubt_lone_drop(&comparison);
    FOR_EACH (const PointKey, key, judge.headlines) {
        if (!points_find(&now->points, key)) {
            *LIST_ADD(&comparison.lacking) = *key;
        }
    }
    comparison.only_in_base = own_points(base) - matched;
    comparison.only_in_new = own_points(now) - matched;
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        free(judge.noises[timer]);
        free(judge.pairings[timer]);
    }
    free(judge.headlines.items);
    return comparison;
}

void device_comparison_free(DeviceComparison *comparison) {
    free(comparison->changes.items);
    free(comparison->lacking.items);
}

static int key_against_change(const void *key, const void *change) {
    return key_compare(key, &((const PointChange *)change)->now->key);
}

const PointChange *change_at(const DeviceComparison *comparison, const PointKey *key) {
    return comparison->changes.count
               ? bsearch(key, comparison->changes.items, comparison->changes.count,
                         sizeof(PointChange), key_against_change)
               : nullptr;
}

bool change_is_regression(const DeviceComparison *comparison, Change change) {
    return change == CHANGE_SLOWER || change == CHANGE_BROKE || change == CHANGE_LOST ||
           (change == CHANGE_STILL_FAILING && !comparison->tolerance.allow_known_failures);
}

bool comparison_has_new_fault(const DeviceComparison *comparison) {
    size_t known = 0;
    FOR_EACH (const Notice, fault, comparison->now->faults) {
        known += comparison->tolerance.allow_known_failures &&
                 notices_have_like(&comparison->base->faults, fault);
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

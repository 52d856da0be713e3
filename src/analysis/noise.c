#include "analysis/noise.h"

#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Neighbours are never quite alike, so together they count for only so many rounds. That also
// gives the bounds the long tails that real noise has.
constexpr int MOST_NEIGHBOURS = 12;
constexpr int MOST_BORROWED_DEGREES = 8;
constexpr int MOST_DEGREES = 60;
constexpr int CAUSE_SMALL = 1;
constexpr int CAUSE_WHOLE_RUNS = 2;
constexpr double farthest_neighbour = 3;

// Standard deviations between runs, by where the time is spent.
constexpr double device_drift = 0.0005;
constexpr double link_drift = 0.005;
constexpr double launch_drift = 0.017;
constexpr double host_memory_drift = 0.02;
constexpr double host_cache_drift = 0.05;
// What disturbs a host lasts for seconds, so the rounds of a run share this part of their scatter.
constexpr double lasting_on_host = 0.1;

// The profiler sees only the device's part of a launch.
constexpr double profiled_part_of_launch = 0.2;

static double drift_of_work(const Policy *policy, const PointKey *key) {
    if (policy->is_noisy || key_is_copied_by_host(key)) {
        return key->size < policy->memory_from ? host_cache_drift : host_memory_drift;
    }
    return key_goes_through_host(key) ? link_drift
                                      : fmax(device_drift, suite_rows[key->suite]->drift);
}

static uint32_t cause_of(const Policy *policy, const PointKey *key) {
    const Variant variant = key->variant == VARIANT_BASELINE_SHAPE ? VARIANT_NONE : key->variant;
    return key->suite << 24 | variant << 16 | key->pattern << 8 |
           (key->size < policy->memory_from ? CAUSE_SMALL : 0);
}

static Noise blank_with_cost(const DeviceRun *run, const PointKey *key, Timer timer,
                             double launch_ns, double cost_ns) {
    const Policy policy = policy_of(&run->info);
    const double part = timer == TIMER_PROFILER ? profiled_part_of_launch : 1;
    const double launch_share = fmin(fmax(cost_ns, 0) * part / launch_ns, 1);
    const bool works_on_host = policy.is_noisy || key_goes_through_host(key);
    return (Noise){.cause = cause_of(&policy, key),
                   // Launches with repeats all last about as long.
                   .scale = key_has_repeats(key) ? (double)key->size : launch_ns,
                   .drift =
                       pow(drift_of_work(&policy, key), 2) + pow(launch_drift * launch_share, 2),
                   .averages_out = !works_on_host && !key_has_repeats(key),
                   .lasting = works_on_host || timer == TIMER_HOST ? lasting_on_host : 0,
                   .swing = timer == TIMER_HOST ? log1p(launch_share) : 0};
}

Noise noise_blank(const DeviceRun *run, const PointKey *key, Timer timer, double launch_ns) {
    return blank_with_cost(run, key, timer, launch_ns, run->timers.launch_ns);
}

// A kernel with many arguments costs more to launch than an empty one.
static Noise blank_of_point(const DeviceRun *run, const Point *point, Timer timer) {
    const double beyond_profiler_ns =
        timer == TIMER_HOST
            ? point_launch_ns(point, TIMER_HOST) - point_launch_ns(point, TIMER_PROFILER)
            : 0;
    return blank_with_cost(run, &point->key, timer, point_launch_ns(point, timer),
                           fmax(run->timers.launch_ns, beyond_profiler_ns));
}

static void noise_observe(Noise *noise, const double *logarithms, size_t count) {
    noise->degrees = count ? (unsigned)count - 1 : 0;
    noise->scatter = noise->degrees ? variance_of(logarithms, count) : 0;
}

static int by_cause_and_scale(const void *a, const void *b) {
    const Noise *left = *(const Noise *const *)a;
    const Noise *right = *(const Noise *const *)b;
    if (left->cause != right->cause) {
        return left->cause < right->cause ? -1 : 1;
    }
    if (left->scale != right->scale) {
        return left->scale < right->scale ? -1 : 1;
    }
    return (left > right) - (left < right);
}

static double distance(const Noise *own, const Noise *other) {
    return other->cause == own->cause ? fabs(log(other->scale / own->scale)) : INFINITY;
}

// By their median, so that a noisy few leave a quiet point quiet.
static Noise with_neighbours(const Noise *const *sorted, size_t count, size_t at) {
    Noise own = *sorted[at];
    size_t first = at;
    size_t end = at + 1;
    while (end - first <= MOST_NEIGHBOURS) {
        const double below = first > 0 ? distance(&own, sorted[first - 1]) : INFINITY;
        const double above = end < count ? distance(&own, sorted[end]) : INFINITY;
        if (fmin(below, above) > log(farthest_neighbour)) {
            break;
        }
        first -= below <= above;
        end += below > above;
    }
    double scatters[MOST_NEIGHBOURS + 1];
    unsigned borrowed = 0;
    for (size_t i = first; i < end; i++) {
        // The median of a chi-squared value lies below its mean (Wilson and Hilferty).
        scatters[i - first] = sorted[i]->scatter / pow(1 - 2 / (9.0 * sorted[i]->degrees), 3);
        scatters[i - first] *= own.averages_out ? sorted[i]->scale / own.scale : 1;
        borrowed += i == at ? 0 : sorted[i]->degrees;
    }
    borrowed = MIN(borrowed, MOST_BORROWED_DEGREES);
    own.scatter = (borrowed * sort_for_median(scatters, end - first) + own.degrees * own.scatter) /
                  (borrowed + own.degrees);
    own.degrees += borrowed;
    return own;
}

void noises_share(Noise *noises, size_t count) {
    Noise *observed = allocate_zeroed(count, sizeof *observed);
    const Noise **sorted = allocate_zeroed(count, sizeof(Noise *));
    size_t usable = 0;
    for (size_t i = 0; i < count; i++) {
        observed[i] = noises[i];
        sorted[usable] = &observed[i];
        usable += noises[i].degrees > 0;
    }
    qsort(sorted, usable, sizeof(Noise *), by_cause_and_scale);
    for (size_t i = 0; i < usable; i++) {
        noises[sorted[i] - observed] = with_neighbours(sorted, usable, i);
    }
    free(sorted);
    free(observed);
}

Noise *noises_of_run(const DeviceRun *run, Timer timer) {
    Noise *noises = allocate_zeroed(run->points.count, sizeof *noises);
    for (size_t i = 0; i < run->points.count; i++) {
        const Point *point = &run->points.items[i];
        const Timing *timing = &point->timings[timer];
        double logarithms[MAX_ROUNDS];
        for (uint32_t round = 0; round < timing->round_count; round++) {
            logarithms[round] = log(timing->round_ns[round]);
        }
        noises[i] = blank_of_point(run, point, timer);
        noises[i].cause |= timing->rounds_are_runs ? CAUSE_WHOLE_RUNS : 0;
        noise_observe(&noises[i], logarithms, timing->round_count);
    }
    noises_share(noises, run->points.count);
    return noises;
}

// As a multiple of the variance of one value.
static double variance_of_median(uint32_t count) {
    return (count <= 2 ? 1 : count == 3 ? 1.35 : 1.5) / MAX(count, 1);
}

double difference_variance(const DeviceRun *run, const Noise *noise, uint32_t own_rounds,
                           uint32_t other_rounds) {
    if (noise->cause & CAUSE_WHOLE_RUNS) {
        return fmax(noise->scatter * (variance_of_median(own_rounds) + 1), 2 * noise->drift);
    }
    // Unseen noise is taken to be as large as the drops that count by default.
    const double scatter =
        noise->degrees ? noise->scatter : pow(policy_of(&run->info).threshold_percent / 100, 2);
    return scatter * (variance_of_median(own_rounds) + variance_of_median(other_rounds) +
                      2 * noise->lasting) +
           2 * noise->drift;
}

Pairing pair_rounds(const DeviceRun *run, const Point *first, const Point *second, Timer timer,
                    Noise *noise) {
    const Timing *before = &first->timings[timer];
    const Timing *after = &second->timings[timer];
    const uint32_t rounds = MIN(before->round_count, after->round_count);
    // The two need not do the same work in a launch.
    const double gain_of_figures = log(point_speedup(first, second, timer));
    const double work =
        gain_of_figures - log(point_launch_ns(first, timer) / point_launch_ns(second, timer));
    double gains[MAX_ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        gains[round] = work + log(before->round_ns[round] / after->round_ns[round]);
    }
    *noise = blank_of_point(run, first, timer);
    noise_observe(noise, gains, rounds);
    return (Pairing){rounds ? sort_for_median(gains, rounds) : gain_of_figures, rounds};
}

double pairing_variance(const Pairing *pairing, const Noise *noise) {
    return noise->degrees ? noise->scatter * variance_of_median(pairing->rounds) : INFINITY;
}

double chance_bound(double variance, unsigned degrees, double tail) {
    return student_quantile(tail, degrees ? MIN(degrees, MOST_DEGREES) : MOST_DEGREES) *
           sqrt(variance);
}

double interval_bound(double variance, unsigned degrees) {
    return degrees ? chance_bound(variance, degrees, 0.025) : NAN;
}

static double sorted_rounds(const Timing *timing, double sorted[static MAX_ROUNDS]) {
    memcpy(sorted, timing->round_ns, timing->round_count * sizeof *sorted);
    return sort_for_median(sorted, timing->round_count);
}

double lead_of_fast_round(const Timing *timing) {
    double sorted[MAX_ROUNDS];
    const double median = sorted_rounds(timing, sorted);
    return timing->round_count ? log(median / sorted[(timing->round_count - 1) / 4]) : 0;
}

double range_of_rounds(const Timing *timing) {
    double sorted[MAX_ROUNDS];
    sorted_rounds(timing, sorted);
    return timing->round_count ? log(sorted[timing->round_count - 1] / sorted[0]) : 0;
}

// In standard deviations of normal values, rounded down.
double expected_lead(const Noise *noise, uint32_t rounds) {
    return (rounds < 3 ? 0 : rounds < 5 ? 0.8 : 0.5) * sqrt(noise->scatter);
}

void timings_from_rounds(DeviceRun *run) {
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        FOR_EACH (Point, point, run->points) {
            double sorted[MAX_ROUNDS];
            Timing *timing = &point->timings[timer];
            timing->value = point_value(point, sorted_rounds(timing, sorted));
        }
        Noise *noises = noises_of_run(run, timer);
        const Noise *noise = noises;
        FOR_EACH (Point, point, run->points) {
            Timing *timing = &point->timings[timer];
            const double variance =
                difference_variance(run, noise, timing->round_count, timing->round_count);
            const double factor = exp(interval_bound(variance, noise->degrees));
            timing->low = timing->value / factor;
            timing->high = timing->value * factor;
            noise++;
        }
        free(noises);
    }
}

#include "analysis/noise.h"

#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POOLED_POINTS = 24, PRIOR_DEGREES = 4 };

// Launch cost shifts from process to process for all points at once, so pooling cannot see it.
static const double launch_drift = 0.035;
static const double own_memory_drift = 0.0005;
static const double shared_memory_drift = 0.02;
static const double shared_cache_drift = 0.09;

typedef struct {
    size_t index;
    Suite suite;
    bool cached;
    double ns;
    unsigned degrees;
    double variance;
    double typical;
    double swing;
} Scatter;

static double sorted_rounds(const Timing *timing, double sorted[static MAX_ROUNDS]) {
    memcpy(sorted, timing->round_ns, timing->round_count * sizeof *sorted);
    return sort_for_median(sorted, timing->round_count);
}

double disturbance(const Timing *timing, const DeviceInfo *device) {
    double sorted[MAX_ROUNDS];
    const double median = sorted_rounds(timing, sorted);
    const double seen =
        timing->round_count ? log(median / sorted[(timing->round_count - 1) / 4]) : 0;
    return fmin(seen, log(policy_of(device).most_disturbance));
}

// The mean of the median absolute deviation of so many normal values, in standard deviations.
static double expected_deviation(uint32_t rounds) {
    return rounds == 2 ? 0.564 : rounds == 3 ? 0.453 : 0.6745 * (rounds - 0.8) / rounds;
}

static void measure_scatter(const Timing *timing, Scatter *scatter) {
    const uint32_t rounds = timing->round_count;
    double deviations[MAX_ROUNDS];
    const double median = sorted_rounds(timing, deviations);
    scatter->swing = log(deviations[rounds - 1] / deviations[0]);
    double sum = 0;
    double squares = 0;
    for (uint32_t i = 0; i < rounds; i++) {
        const double deviation = log(deviations[i] / median);
        sum += deviation;
        squares += deviation * deviation;
        deviations[i] = fabs(deviation);
    }
    scatter->degrees = rounds - 1;
    scatter->variance = fmax(squares - sum * sum / rounds, 0) / (rounds - 1);
    scatter->typical = sort_for_median(deviations, rounds) / expected_deviation(rounds);
}

static int by_suite_and_duration(const void *a, const void *b) {
    const Scatter *left = a;
    const Scatter *right = b;
    if (left->suite != right->suite) {
        return left->suite < right->suite ? -1 : 1;
    }
    if (left->ns != right->ns) {
        return left->ns < right->ns ? -1 : 1;
    }
    return left->index < right->index ? -1 : 1;
}

static void pool(const Scatter *suite, size_t count, size_t own, Noise *noise) {
    const size_t width = MIN(count, POOLED_POINTS);
    const size_t first = MIN(own - MIN(own, width / 2), count - width);
    double variances[POOLED_POINTS];
    double typical = 0;
    unsigned degrees = 0;
    for (size_t i = 0; i < width; i++) {
        const Scatter *other = &suite[first + i];
        // The median of a chi-squared value lies below its mean (Wilson and Hilferty).
        variances[i] = other->variance / pow(1 - 2 / (9.0 * other->degrees), 3);
        typical += other->typical / (double)width;
        degrees += other->degrees;
    }
    const Scatter *point = &suite[own];
    const double pooled = sort_for_median(variances, width);
    // A point that is noisier than its neighbours is shown so.
    noise->spread = sqrt((PRIOR_DEGREES * pooled + point->degrees * point->variance) /
                         (PRIOR_DEGREES + point->degrees));
    noise->typical = fmax(typical, point->typical * expected_deviation(point->degrees + 1));
    // Medians make about half of the use of the data that means would.
    noise->degrees = MIN(MAX(degrees / 2, point->degrees), MOST_DEGREES);
}

static bool through_host(const DeviceRun *run, Suite suite) {
    return policy_of(&run->info).is_noisy || suite_rows[suite]->through_host;
}

// On a host's own cores, a point can sit in a slow state for a whole run and in a fast one for the
// next. How far that goes shows at the points whose state changed between their rounds.
static void add_host_drift(const Scatter *suite, size_t count, bool cached, Noise *noises) {
    double variance = 0;
    double swing = 0;
    size_t alike = 0;
    for (const Scatter *point = suite; point < suite + count; point++) {
        variance += point->cached == cached ? point->variance : 0;
        alike += point->cached == cached;
        swing = point->cached && cached ? fmax(swing, point->swing) : swing;
    }
    for (const Scatter *point = suite; point < suite + count; point++) {
        if (point->cached == cached) {
            noises[point->index].drift =
                fmax(noises[point->index].drift, sqrt(variance / (double)alike));
            noises[point->index].swing = swing;
        }
    }
}

Noise *noise_estimate(const DeviceRun *run, Timer timer) {
    Noise *noises = allocate_zeroed(run->points.count, sizeof *noises);
    Scatter *scatters = allocate_zeroed(run->points.count, sizeof *scatters);
    size_t count = 0;
    for (size_t i = 0; i < run->points.count; i++) {
        const Point *point = &run->points.items[i];
        const double ns = point_launch_ns(point, timer);
        // The profiler sees only the part of the launch that the device does.
        const double launch_ns = run->timers.launch_ns * (timer == TIMER_PROFILER ? 0.2 : 1);
        const double launch_share = launch_ns > 0 ? fmin(launch_ns / ns, 1) : 0;
        const bool is_small = point->maybe_cached || key_is_cold(&point->key);
        const double drift = !through_host(run, point->key.suite) ? own_memory_drift
                             : is_small                           ? shared_cache_drift
                                                                  : shared_memory_drift;
        noises[i].drift = hypot(drift, launch_drift * launch_share);
        if (point->timings[timer].round_count > 1) {
            scatters[count] =
                (Scatter){.index = i, .suite = point->key.suite, .cached = is_small, .ns = ns};
            measure_scatter(&point->timings[timer], &scatters[count++]);
        }
    }
    qsort(scatters, count, sizeof *scatters, by_suite_and_duration);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && scatters[end].suite == scatters[first].suite) {
            end++;
        }
        for (size_t i = first; i < end; i++) {
            pool(scatters + first, end - first, i - first, &noises[scatters[i].index]);
        }
        if (through_host(run, scatters[first].suite)) {
            add_host_drift(scatters + first, end - first, false, noises);
            add_host_drift(scatters + first, end - first, true, noises);
        }
    }
    free(scatters);
    return noises;
}

double median_variance(double deviation, double drift, uint32_t rounds) {
    const double against_mean = rounds <= 2 ? 1 : rounds == 3 ? 1.35 : 1.5;
    return against_mean * deviation * deviation / MAX(rounds, 1) + drift * drift;
}

void timings_from_rounds(DeviceRun *run) {
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        FOR_EACH (Point, point, run->points) {
            double sorted[MAX_ROUNDS];
            Timing *timing = &point->timings[timer];
            timing->value = point_value(point, sorted_rounds(timing, sorted));
        }
        Noise *noises = noise_estimate(run, timer);
        const Noise *noise = noises;
        FOR_EACH (Point, point, run->points) {
            // A prediction interval: this run and the rerun both vary.
            Timing *timing = &point->timings[timer];
            const double variance =
                2 * median_variance(noise->spread, noise->drift, timing->round_count);
            const double factor =
                noise->degrees ? exp(student_quantile(0.025, noise->degrees) * sqrt(variance))
                               : NAN;
            timing->low = timing->value / factor;
            timing->high = timing->value * factor;
            noise++;
        }
        free(noises);
    }
}

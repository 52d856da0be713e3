// The one model of noise. It works on the logarithm of a time, so a deviation of 0.01 is 1%.
// docs/regressions.md explains it.
#pragma once

#include "model/result.h"

typedef struct {
    uint32_t cause;    // points with the same one borrow from each other...
    double scale;      // ...where this is near
    bool averages_out; // the scatter falls as the launch gets longer
    double scatter;    // the variance of one round
    double drift;      // the variance between runs that their rounds cannot show
    double lasting;    // the part of `scatter` that is drift too
    double swing; // what a busy host can add to this one point, by doubling the cost of its launch
    unsigned degrees; // of freedom behind `scatter`; 0 if nothing shows it
} Noise;

// Of a point that takes so long, before anything was observed.
Noise noise_blank(const DeviceRun *run, const PointKey *key, Timer timer, double launch_ns);
// Few rounds say little alone, so each point borrows from its neighbours.
void noises_share(Noise *noises, size_t count);

// Allocated, and in step with the run's points.
Noise *noises_of_run(const DeviceRun *run, Timer timer);

// Of the difference between a figure of `run` and another from so many rounds.
double difference_variance(const DeviceRun *run, const Noise *noise, uint32_t own_rounds,
                           uint32_t other_rounds);

// Two points that ran in turns. Each round gives a ratio, which drift does not touch.
typedef struct {
    double gain; // the median logarithm of the second's speed over the first's; NAN without one
    uint32_t rounds;
} Pairing;

// Sets `noise` to that of the ratios, which is still to be shared.
Pairing pair_rounds(const DeviceRun *run, const Point *first, const Point *second, Timer timer,
                    Noise *noise);
double pairing_variance(const Pairing *pairing, const Noise *noise);

// The difference that chance exceeds, in one direction, with the probability `tail`.
double chance_bound(double variance, unsigned degrees, double tail);
// The same for the two ends of a 95% interval.
double interval_bound(double variance, unsigned degrees);

// How much slower the slowest round is than the fastest.
double range_of_rounds(const Timing *timing);

// How much faster than the median the fast round is: the slowest of the fastest quarter.
double lead_of_fast_round(const Timing *timing);

// The same where chance alone sets it.
double expected_lead(const Noise *noise, uint32_t rounds);

// Sets each timing's value, low and high from its rounds.
void timings_from_rounds(DeviceRun *run);

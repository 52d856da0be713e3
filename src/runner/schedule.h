// The order of a round, and the time that each point gets. Pure.
#pragma once

#include "base/units.h"
#include "model/result.h"

// A launch this long is its own warm-up, and the state of the caches does not show in it.
constexpr double LONG_LAUNCH_NS = 5 * MILLISECOND;

typedef struct {
    Point *point;
    const Point *smaller; // the one before it in its series, or nullptr
    double load_first_ns; // that the device must have worked before, for its clocks to be up
    double warm_ns;
    uint32_t warm_launches;
    double timing_ns; // of launches, for each timer
    uint32_t most_samples[TIMER_COUNT];
    double proving_ns;
    double scrutiny_ns;  // for a long row of proofs, in a run of few points
    double lone_from_ns; // a launch this long needs no other, not even to warm up
    bool is_featured;    // a headline or a link's rate, which get more time
    bool is_only_round;
    uint64_t turn; // among the points of its size
} Slot;

typedef LIST(Slot) Schedule;

// Those of `points` that are due. They are some or all of the points of `whole`, which alone
// decides their times.
Schedule schedule_round(const PointList *points, const DeviceRun *whole, uint32_t round,
                        uint32_t rounds);

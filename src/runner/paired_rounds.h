// Measuring two sides in turns: in each round, a fresh pair of workers times every point.
#pragma once

#include "analysis/point_changes.h"
#include "runner/turns.h"

typedef struct {
    Crew *crews[SIDE_COUNT];
    DeviceRun *runs[SIDE_COUNT]; // with no points yet
    const Settings *settings;    // its rounds are the fewest
    Tolerance tolerance;
    double until_ns; // by the clock; no round but the first begins that would end after it
} Pairs;

// Goes on until every headline is settled. `complete` receives whether each side ran to the end.
// Returns the rounds.
uint32_t measure_in_pairs(const Pairs *pairs, bool complete[SIDE_COUNT]);

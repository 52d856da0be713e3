// Finding the fastest shape for a point. The search depends on that point alone.
#pragma once

#include "runner/race.h"

typedef struct {
    uint64_t size;
    bool is_cold;
    Field field;
} Screening;

typedef struct {
    uint64_t size;
    bool is_cold;
    bool was_thorough;
    Shape winner;
} Final;

// For one operation. All zeros is a new one.
typedef struct {
    // A race is run once, and serves every point that leads to its size.
    LIST(Screening) screenings;
    LIST(Final) finals;
    uint64_t slow_from; // the smallest size known to be too slow for screening, or 0
    WrongShapes wrong;  // they race no more
} Tuner;

// A thorough search tells apart shapes that are closer.
Shape tuner_choose(Tuner *tuner, RemoteDevice *remote, const Point *point, bool thorough);
// Makes a fault of the shapes that were wrong, and frees the tuner.
void tuner_finish(Tuner *tuner, DeviceRun *run, Op op);

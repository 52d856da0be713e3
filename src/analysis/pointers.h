// One pointer or many: `strided` against `multi`, at each size and by each timer.
#pragma once

#include "model/result.h"

typedef enum { WINNER_ONE, WINNER_MANY, WINNER_NEITHER, WINNER_UNKNOWN } Winner;

// The two ran in turns, so each round gives a ratio that drift does not touch.
typedef struct {
    const Point *one;
    double ratio; // the speed of many over that of one
    double low;   // its 95% interval; NAN from one round
    double high;
    Winner winner;
} Duel;

typedef LIST(Duel) DuelList;

// The most streams that both patterns ran with, or 0.
uint32_t contest_streams(const DeviceRun *run);
// In ascending size. Free `items`.
DuelList duels_of(const DeviceRun *run, Op op, uint32_t streams, Timer timer);

// Giving each round a fresh worker that has the device open. Opening is slow, so where it is safe a
// shift of several workers opens at once, and they then take turns.
#pragma once

#include "runner/crew.h"

constexpr int MOST_IN_SHIFT = 3;

// All zeros is none yet.
typedef struct {
    Worker *workers[MOST_IN_SHIFT];
    size_t count;
    size_t turn;
    bool one_at_a_time;
} Shift;

// Ends the shift and starts the next, of at most `wanted` workers. Where its only worker could not
// open the device, that worker's reply or loss says why.
void shift_start(Shift *shift, Crew *crew, const DeviceInfo *device, size_t wanted);
// Keeps only the worker whose turn it is, and makes no later shift larger. False if there was no
// other.
bool shift_shrink(Shift *shift, Crew *crew);
// Sends the others the batch of the one whose turn it is, so that they all work on it at once.
void shift_tell_others(const Shift *shift);
// Waits for them. If any fared otherwise than that one, the shift shrinks. False if one was
// lost.
bool shift_hear_others(Shift *shift, Crew *crew, Problem *loss);
void shift_end(Shift *shift);

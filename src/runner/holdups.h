// Seeing from the samples that something else uses the device. Alone, it repeats a launch closely.
#pragma once

#include "protocol/messages.h"

// All zeros is no evidence.
typedef struct {
    uint64_t launches; // in rows that were long enough to meet another program
    uint64_t held_up;
} Holdups;

void holdups_note(Holdups *holdups, const Samples *samples, const TimerAccount *timers);
// Warns that the device was busy, unless that is known already.
void holdups_judge(const Holdups *holdups, DeviceRun *run);

// What the commands that touch a device have in common.
#pragma once

#include "cli/options.h"
#include "runner/crew.h"

typedef struct {
    Crew crew;
    DeviceList devices;
    TextList notes; // about drivers that are missing or broken; already printed
    NamedResult run;
    double started_ns;
} Live;

// Looks for devices, and fails if there is none. Meanwhile it starts workers for the settings'
// rounds. Call live_close whatever the outcome.
bool live_open(Live *live, const Settings *settings, Problem *problem);
// The same, with NAME=VALUE lines for its workers, which must outlive it.
bool live_open_with(Live *live, const Settings *settings, const TextList *environment,
                    Problem *problem);
void live_close(Live *live);

// Adds a device to the run, with its peak.
DeviceRun *live_add_device(Live *live, const Options *options, const DeviceInfo *device);

// Measures each added device in turn, going on past one that fails.
void live_measure(Live *live, const Settings *settings);
// Judges the run, and puts it through its saved form so that `show` prints the very same.
void live_finish(Live *live);

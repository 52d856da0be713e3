// A device as the runner reaches it: through the worker whose turn it is. Every reply passes here,
// and adds to the run's account of faults, verified work, clocks, holdups and the profiler.
#pragma once

#include "runner/holdups.h"
#include "runner/profiler_trust.h"
#include "runner/shifts.h"

typedef struct RemoteDevice {
    Crew *crew;
    DeviceRun *run;
    Policy policy;
    Shift shift;
    bool stopped;   // the driver crashed, hung or lost the device, or the user interrupted
    double busy_ns; // that the device has worked since it last rested
    PrepareRequest prepared;
    ProfilerEvidence evidence;
    Holdups holdups;
    double spin_turns_per_ns;
    struct RemoteDevice *rival; // whose worker is paused while this one works; or nullptr
} RemoteDevice;

// Hands the device to a fresh worker. `turns_left` counts this one. Returns whether a new shift
// began, whose workers have built nothing yet.
bool remote_next_turn(RemoteDevice *remote, uint32_t turns_left);

// An empty batch to fill. Its replies hold until the next call.
Batch *remote_begin(RemoteDevice *remote);
// Sends the batch. False, with the first problem, unless every request was done. Once the device
// has stopped, none is.
bool remote_ask(RemoteDevice *remote, Problem *problem);
// The same, and every worker of the shift does it too.
bool remote_ask_all(RemoteDevice *remote, Problem *problem);
// Stops the device for a problem with the latest batch, unless it has stopped.
void remote_give_up(RemoteDevice *remote, const Problem *problem);
// As remote_ask, but any problem stops the device.
bool remote_insist(RemoteDevice *remote);

// Compilers' logs are long: the first line of a problem is for the result, and the rest for stderr.
int first_line_length(const Problem *problem);
void print_compiler_log(const Problem *problem);

// Deciding whether a driver's profiler is to be believed.
#pragma once

#include "protocol/messages.h"

constexpr int INTERVALS_KEPT = 48;
constexpr int LONG_LAUNCHES_TO_CONDEMN = 4;

// All zeros, but for the first, is no evidence.
typedef struct {
    double longest_launch_ns; // that the device may be given
    uint64_t launches;
    uint64_t without_stamps; // missing, zero or reversed
    size_t interval_count;
    uint64_t intervals[INTERVALS_KEPT]; // the first different ones, to find the tick
    double worst_excess;    // profiler over host time, where it was beyond the allowance
    uint64_t long_launches; // of points that had no short one, which would show a hiccup
    double best_long_share; // of a long launch's host time after the launch cost
} ProfilerEvidence;

// Brings the account's real tick and trust up to date. Until it has a launch cost, only stamps are
// judged.
void profiler_note(ProfilerEvidence *evidence, const Samples *samples, TimerAccount *timers);
// The longer of the real and the claimed one.
double profiler_tick_ns(const TimerAccount *timers);
// From this length, the launch cost and a tick are too small to hide a profiler that runs fast.
double profiler_long_launch_ns(const ProfilerEvidence *evidence, const TimerAccount *timers);
// Whether more launches could change the judgement for the better.
bool profiler_awaits_long_launch(const ProfilerEvidence *evidence);
// If it is not, `why` says so for the user.
bool profiler_is_trustworthy(const ProfilerEvidence *evidence, Problem *why);
// Whether a time by the profiler has enough ticks to be a figure.
bool profiler_resolves(const TimerAccount *timers, double ns);

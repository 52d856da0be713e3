#include "runner/holdups.h"

#include <math.h>

constexpr int LEAST_IN_ROW = 3;
constexpr int LEAST_HELD_UP = 4;

// Devices switch between programs every millisecond or more.
constexpr double shortest_turn_ns = 0.5 * MILLISECOND;
// A desktop holds up a launch now and then.
constexpr double busy_from_share = 0.1;

void holdups_note(Holdups *holdups, const Samples *samples, const TimerAccount *timers) {
    // The host's own stalls are no work of the device's, so the profiler is asked if it can be.
    double times[MOST_SAMPLES];
    double fastest_ns = INFINITY;
    size_t count = 0;
    for (const Sample *sample = samples->items; sample < samples->items + samples->count;
         sample++) {
        times[count] =
            timers->profiler_trusted ? sample->gap_ns + sample->profiler_ns : sample->host_ns;
        fastest_ns = fmin(fastest_ns, times[count]);
        count += isnan(times[count]) ? 0 : 1;
    }
    if (count < LEAST_IN_ROW || (double)count * fastest_ns < 4 * shortest_turn_ns) {
        return;
    }
    const double bound_ns = fmax(2 * fastest_ns, fastest_ns + shortest_turn_ns);
    for (size_t i = 0; i < count; i++) {
        holdups->held_up += times[i] > bound_ns;
    }
    holdups->launches += count;
}

void holdups_judge(const Holdups *holdups, DeviceRun *run) {
    const double share = (double)holdups->held_up / (double)MAX(holdups->launches, 1);
    if (holdups->held_up >= LEAST_HELD_UP && share >= busy_from_share && !run_was_busy(run)) {
        notices_add(&run->warnings, PROBLEM_BUSY, OP_COUNT,
                    "the device is busy: %.0f%% of the longer launches were held up, as by another "
                    "program. Figures may be too low; stop it, and measure again",
                    100 * share);
    }
}

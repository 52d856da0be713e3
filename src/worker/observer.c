#include "worker/observer.h"

#include "base/units.h"
#include "os/clock.h"
#include "os/threads.h"
#include "telemetry/hardware.h"
#include "worker/heartbeat.h"

#include <stdatomic.h>

// After this, a reading that never returns must look like the hang that it is.
constexpr double longest_load_ns = 0.5 * SECOND;

typedef struct {
    const DeviceInfo *device;
    LoadState *state;
    atomic_bool done;
} Reading;

static void take_reading(void *context) {
    Reading *reading = context;
    *reading->state = hardware_under_load("", reading->device);
    reading->done = true;
}

bool observe_under_load(Trial *trial, LoadState *state, Problem *problem) {
    Reading reading = {&trial->session->info, state, false};
    Thread *thread = thread_start(take_reading, &reading);
    bool launched = true;
    for (const double start = clock_ns();
         launched && !reading.done && clock_ns() - start < longest_load_ns;) {
        Sample unused;
        launched = trial_launch(trial, LAUNCH_PLAIN, &unused, problem);
    }
    heartbeat_note("the vendor's management library");
    thread_finish(thread);
    return launched;
}

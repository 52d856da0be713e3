#include "runner/other_users.h"

#include "os/clock.h"

#include <math.h>

constexpr double busy_from_percent = 20;
// A driver's reading covers up to the last second, which may be that of a run that has just ended.
constexpr double reading_covers_ns = 1.1 * SECOND;
constexpr double between_readings_ns = 50 * MILLISECOND;

static OtherUsers read_users(Crew *crew, Worker *worker, const DeviceInfo *device) {
    batch_clear(&worker->batch);
    batch_add(&worker->batch, REQUEST_SURVEY)->device = *device;
    return crew_ask(crew, worker) ? worker->batch.replies->users : (OtherUsers){};
}

void survey_other_users(Crew *crew, DeviceRun *run) {
    Worker *worker = crew_first_spare(crew);
    OtherUsers users = read_users(crew, worker, &run->info);
    for (const double start = clock_ns();
         users.busy_percent >= busy_from_percent && clock_ns() - start < reading_covers_ns;) {
        sleep_ns(between_readings_ns);
        users = read_users(crew, worker, &run->info);
    }
    const Label who = users.computing == 0   ? label("another program")
                      : users.computing == 1 ? label("another process (%u)", users.first_process)
                                             : label("one of %u other processes", users.computing);
    if (users.busy_percent >= busy_from_percent || (isnan(users.busy_percent) && users.computing)) {
        notices_add(&run->warnings, PROBLEM_BUSY, OP_COUNT,
                    "the device is busy: %s %s. Figures may be too low; stop it, and measure again",
                    who.text,
                    isnan(users.busy_percent)
                        ? "has it open for computing"
                        : label("is using it %.0f%% of the time", users.busy_percent).text);
    }
}

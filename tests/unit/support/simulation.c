#include "simulation.h"

#include "analysis/summary.h"
#include "runner/plan.h"

constexpr double launch_ns = 12000;

static void simulate_round(DeviceRun *run, const Conditions *conditions, double drift,
                           Random *random) {
    const bool round_is_slowed = random_uniform(random) < conditions->slowed_rounds;
    FOR_EACH (Point, point, run->points) {
        const bool slowed = conditions->slows_points_apart
                                ? random_uniform(random) < conditions->slowed_rounds
                                : round_is_slowed;
        const double work_ns = (double)point->bytes * sqrt(point->key.stride) / 3200;
        const double noise =
            work_ns < launch_ns ? conditions->launch_noise : conditions->large_noise;
        point->status = STATUS_OK;
        for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
            Timing *timing = &point->timings[timer];
            timing->round_ns[timing->round_count++] =
                (work_ns + (timer == TIMER_HOST ? launch_ns : 3000)) *
                exp(drift + noise * random_normal(random)) / (slowed ? 0.9 : 1);
        }
    }
}

DeviceRun *simulate_run(Result *result, const Conditions *conditions, Random *random) {
    const DeviceInfo device = {.name = "Simulated",
                               .index = (uint32_t)result->devices.count,
                               .hardware = {.link_gtps = NAN, .link_max_gtps = NAN}};
    const double drift = conditions->drift * random_normal(random);
    DeviceRun *run = result_add_device(result, &device);
    result->complete = true;
    result->settings =
        settings_completed(&(Settings){.quick = conditions->quick, .rounds = conditions->rounds});
    run->points = plan_points(&result->settings, &device, (uint64_t[SWEEP_OP_COUNT]){});
    run->timers.launch_ns = launch_ns;
    run->timers.profiler_trusted = true;
    for (uint32_t round = 0; round < result->settings.rounds; round++) {
        simulate_round(run, conditions, drift, random);
    }
    summarise(run);
    return run;
}

void slow_down(DeviceRun *run, Point *point, double share) {
    for (Timing *timing = point->timings; timing < point->timings + TIMER_COUNT; timing++) {
        for (uint32_t round = 0; round < timing->round_count; round++) {
            timing->round_ns[round] /= 1 - share;
        }
    }
    summarise(run);
}

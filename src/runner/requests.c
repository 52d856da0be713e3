#include "runner/requests.h"

#include "analysis/statistics.h"

#include <math.h>

// A launch of a third of the length that was aimed at still hides its cost.
constexpr double most_shortfall = 3;

PrepareRequest *request_point(const RemoteDevice *remote, Batch *batch, const PointKey *key,
                              const Shape *shape) {
    PrepareRequest *request = &batch_add(batch, REQUEST_PREPARE)->prepare;
    *request = (PrepareRequest){FOR_MEASURING, *key, *shape, .paced = true,
                                .launch_ns = remote->run->timers.launch_ns};
    return request;
}

RunRequest *request_run(const RemoteDevice *remote, Batch *batch, Timer timer, double warm_ns,
                        double for_ns) {
    const TimerAccount *timers = &remote->run->timers;
    const bool queued =
        remote->policy.queues_launches && timers->profiler_trusted && remote->spin_turns_per_ns > 0;
    RunRequest *request = &batch_add(batch, REQUEST_RUN)->run;
    *request = (RunRequest){.way = timer == TIMER_HOST ? WAY_PLAIN
                                   : queued            ? WAY_QUEUED
                                                       : WAY_PROFILED,
                            .warm_ns = warm_ns,
                            .for_ns = for_ns,
                            .most = MOST_SAMPLES,
                            .launch_ns = timers->launch_ns,
                            .spin_turns_per_ns = remote->spin_turns_per_ns,
                            .tick_ns = profiler_tick_ns(timers)};
    return request;
}

bool should_choose_repeats_again(const Prepared *prepared, double fastest_ns, uint32_t choices) {
    constexpr int MOST_CHOICES = 4;
    return choices < MOST_CHOICES && most_shortfall * fastest_ns < prepared->aimed_ns;
}

bool serves_both_timers(const TimerAccount *timers, double launch_ns) {
    return launch_ns >=
           fmax(2 * MILLISECOND, 300 * (timers->profiled_launch_ns - timers->launch_ns));
}

double median_sample(const Samples *samples, Timer timer) {
    double values[MOST_SAMPLES];
    size_t count = 0;
    for (const Sample *sample = samples->items; sample < samples->items + samples->count;
         sample++) {
        values[count] = timer == TIMER_HOST ? sample->host_ns : sample->profiler_ns;
        count += isnan(values[count]) ? 0 : 1;
    }
    return sort_for_median(values, count);
}

#include "runner/race.h"

#include "base/units.h"
#include "runner/requests.h"
#include "runner/schedule.h"

#include <math.h>

constexpr int SAMPLES = 3;

// In a thorough final, shorter launches are timed more than once.
constexpr double longest_repeated_ns = 0.5 * MILLISECOND;
constexpr double settling_ns = 40 * MILLISECOND;
constexpr double load_first_ns = 20 * MILLISECOND;

// Large buffers are slow to make, and beyond the caches the front of one is as good as any.
static void enter(const Race *race, Batch *batch, const Shape *shape) {
    PrepareRequest *request = request_point(race->remote, batch, &race->key, shape);
    request->purpose = FOR_SCREENING;
    const uint64_t size = race->point->key.size;
    request->buffer_size =
        size >= race->remote->policy.memory_from ? size : race->point->pool_bytes;
}

static RunRequest *request_shape(const Race *race, Batch *batch, const Shape *shape, Timer timer,
                                 double warm_ns) {
    const Policy *policy = &race->remote->policy;
    enter(race, batch, shape);
    RunRequest *run = request_run(race->remote, batch, timer, warm_ns, policy->screening_ns);
    run->least =
        race->is_final && race->is_thorough && race->expected_ns < longest_repeated_ns ? 2 : 1;
    run->most = policy->is_noisy ? MOST_SAMPLES : SAMPLES;
    return run;
}

static bool may_be_cached(const Race *race) {
    return race->key.size < race->remote->policy.memory_from && !key_is_cold(&race->key);
}

static bool note_if_fault(const Race *race, const Shape *shape, const Reply *reply) {
    if (reply->done || !problem_is_fault(&reply->problem) || race->remote->stopped) {
        return false;
    }
    if (race->wrong->shapes.count == 0) {
        race->wrong->first = reply->problem;
    }
    shape_list_add(&race->wrong->shapes, *shape);
    return true;
}

void race_scout(Race *race, const Shape *shape) {
    RemoteDevice *remote = race->remote;
    Batch *batch = remote_begin(remote);
    Problem problem;
    // A server's shared cache takes many launches to settle, and would favour the later entrants.
    const bool settles = race->is_thorough && remote->policy.is_cpu && may_be_cached(race);
    RunRequest *run =
        request_shape(race, batch, shape, TIMER_PROFILER,
                      fmax(load_first_ns - remote->busy_ns, settles ? settling_ns : 0));
    // The host does not time a queued launch.
    run->warm_launches = run->way == WAY_QUEUED;
    const bool ran = remote_ask(remote, &problem);
    const Samples *samples = &batch->replies[1].samples;
    const double profiler_ns = ran ? median_sample(samples, TIMER_PROFILER) : NAN;
    // With room for a shape that is twice as fast.
    const bool by_profiler = remote->run->timers.profiler_trusted &&
                             profiler_resolves(&remote->run->timers, profiler_ns / 2);
    note_if_fault(race, shape, &batch->replies[1]);
    race->timer = by_profiler ? TIMER_PROFILER : TIMER_HOST;
    race->expected_ns = by_profiler ? profiler_ns : ran ? samples->fastest_ns : NAN;
}

bool race_prove(const Race *race, const Shape *shape) {
    Batch *batch = remote_begin(race->remote);
    Problem problem;
    enter(race, batch, shape);
    batch_add(batch, REQUEST_PROVE)->prove = (ProveRequest){};
    remote_ask(race->remote, &problem);
    return !note_if_fault(race, shape, &batch->replies[1]);
}

void race_pass(const Race *race, Field *field) {
    RemoteDevice *remote = race->remote;
    // Beyond the caches, one shape leaves them as the next would.
    const bool needs_warm_up = may_be_cached(race) && !(race->expected_ns >= LONG_LAUNCH_NS);
    Batch *batch = remote_begin(remote);
    FOR_EACH (const Entrant, entrant, *field) {
        if (entrant->is_in) {
            request_shape(race, batch, &entrant->shape, race->timer,
                          needs_warm_up ? remote->policy.screening_ns / 4 : 0);
        }
    }
    Problem problem;
    if (batch->count > 0) {
        remote_ask(remote, &problem);
    }
    const Reply *reply = batch->replies + 1;
    FOR_EACH (Entrant, entrant, *field) {
        if (entrant->is_in) {
            const double ns = reply->done ? median_sample(&reply->samples, race->timer) : NAN;
            entrant->is_in = !isnan(ns);
            entrant->ns = entrant->is_in ? fmin(entrant->ns, ns) : INFINITY;
            note_if_fault(race, &entrant->shape, reply);
            reply += 2;
        }
    }
}

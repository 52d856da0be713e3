#include "simulated_device.h"

#include "base/units.h"
#include "os/clock.h"
#include "runner/plan.h"
#include "runner/rounds.h"
#include "testing.h"

#include <stdlib.h>

SimulatedDevice simulated;

static double now_ns;
static double worked_ns;

typedef struct {
    Worker worker;
    uint32_t number; // 0 until it has opened the device
    Session session;
    Trial trial;
    Purpose purpose;
    Sampler sampler;
    LIST(KernelSpec) compiled;
    Reply failure; // of the point; `done` if there is none
} Process;

static Process processes[64];
static size_t process_count;
static Process *running = processes;

double clock_ns(void) {
    return now_ns;
}

void sleep_ns(double ns) {
    now_ns += ns;
}

static void start_afresh(SimulatedDevice device) {
    free(simulated.launches.items);
    simulated = device;
    for (size_t i = 0; i < COUNT_OF(processes); i++) {
        batch_free(&processes[i].worker.batch);
        free(processes[i].compiled.items);
    }
    memset(processes, 0, sizeof processes);
    running = processes;
    process_count = 0;
    now_ns = worked_ns = 0;
}

void simulate_gpu(void) {
    start_afresh((SimulatedDevice){.info = {.memory_bytes = 80 * GIB,
                                            .compute_units = 100,
                                            .max_group = 1024,
                                            .hardware.last_cache_bytes = 50 * MIB},
                                   .gbps = 3000,
                                   .launch_ns = 10000,
                                   .profiling_ns = 8000,
                                   .tick_ns = 32,
                                   .stamp_scale = 1});
}

void simulate_cpu(void) {
    start_afresh((SimulatedDevice){.info = {.type = DEVICE_CPU,
                                            .shares_host_memory = true,
                                            .memory_bytes = 16 * GIB,
                                            .compute_units = 2,
                                            .hardware.last_cache_bytes = 32 * MIB},
                                   .gbps = 30,
                                   .launch_ns = 30000,
                                   .tick_ns = 10,
                                   .stamp_scale = 1});
}

static bool run_kernel(const Trial *trial, LaunchMode mode, Sample *sample) {
    const LaunchRecord launch = {trial->key,      trial->shape, running->purpose, mode,
                                 running->number, now_ns,       worked_ns};
    const bool spins = running->purpose == FOR_SPINNING;
    // Ticks show only in times that differ.
    static uint32_t count;
    const double ns = 2000 + count++ % 3 * simulated.tick_ns * (spins && simulated.tick_ns < 100) +
                      (spins ? trial->shape.repeats
                             : (double)trial->bytes / simulated.gbps *
                                   (simulated.slowness ? simulated.slowness(&launch) : 1));
    const double ticks = floor((now_ns + ns * simulated.stamp_scale) / simulated.tick_ns) -
                         floor(now_ns / simulated.tick_ns);
    *sample =
        (Sample){.host_ns = ns, .profiler_ns = mode.profiled ? ticks * simulated.tick_ns : NAN};
    now_ns += ns;
    worked_ns += ns;
    if (!spins) {
        *LIST_ADD(&simulated.launches) = launch;
    }
    return spins || !simulated.goes_wrong || !simulated.goes_wrong(&launch);
}

static bool launch(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem) {
    const double cost_ns = simulated.launch_ns + (mode.profiled ? simulated.profiling_ns : 0) +
                           (trial->primed ? 0 : simulated.compile_ns);
    if (!trial->primed) {
        *LIST_ADD(&running->compiled) = kernel_spec(&trial->key, &trial->shape);
    }
    now_ns += cost_ns;
    const bool right = run_kernel(trial, mode, sample);
    // Checking is one more pass over the data.
    const double check_ns = mode.proof ? (double)trial->bytes / simulated.gbps : 0;
    now_ns += mode.proof ? simulated.launch_ns + check_ns : 0;
    worked_ns += check_ns;
    sample->host_ns += cost_ns;
    return right || !mode.proof || fail(problem, PROBLEM_WRONG_DATA, "wrong data");
}

static bool launch_queued(Trial *trial, const RunRequest *, uint32_t lead_turns, size_t count,
                          Sample *samples, bool *usable, Problem *) {
    now_ns += lead_turns;
    for (size_t i = 0; i < count; i++) {
        run_kernel(trial, (LaunchMode){.profiled = true}, &samples[i]);
        samples[i].host_ns = NAN;
        trial->work.launches += trial->bytes > 0;
    }
    *usable = true;
    return true;
}

static void prepare(const PrepareRequest *request) {
    const KernelSpec spec = kernel_spec(&request->key, &request->shape);
    const bool spins = request->purpose == FOR_SPINNING;
    running->purpose = request->purpose;
    running->trial = (Trial){&running->session,    request->key,
                             request->shape,       .bytes = spins ? 0 : point_bytes(&request->key),
                             .has_profiler = true, .primed = spins,
                             .launch = launch,     .launch_queued = launch_queued};
    FOR_EACH (const KernelSpec, compiled, running->compiled) {
        running->trial.primed |= kernel_spec_equal(compiled, &spec);
    }
    running->sampler = sampler_make(&running->trial);
    running->failure.done = true;
}

Trial *simulated_trial(const PointKey *key) {
    prepare(&(PrepareRequest){.key = *key, .shape = fixed_shape(key, &simulated.info)});
    return &running->trial;
}

static uint32_t count_open(void) {
    uint32_t open = 0;
    for (size_t i = 0; i < process_count; i++) {
        open += processes[i].number > 0 && processes[i].worker.state != WORKER_DISMISSED;
    }
    return open;
}

static bool open_device(Problem *problem) {
    if (simulated.most_open && count_open() >= simulated.most_open) {
        running->worker.state = simulated.makes_others_wait ? WORKER_BUSY : WORKER_IDLE;
        return fail(problem, PROBLEM_DRIVER, "the device is in use");
    }
    running->number = running->session.seed = ++simulated.openings;
    simulated.most_seen_open = MAX(simulated.most_seen_open, count_open());
    return true;
}

static bool answer(const Request *request, Reply *reply) {
    Trial *trial = &running->trial;
    switch (request->kind) {
    case REQUEST_OPEN:
        return open_device(&reply->problem);
    case REQUEST_PREPARE:
        prepare(&request->prepare);
        reply->prepared = (Prepared){trial->shape, trial->bytes, .has_profiler = true};
        return true;
    case REQUEST_RUN:
        return sampler_run(&running->sampler, &request->run, &reply->samples, &reply->problem);
    case REQUEST_PROVE:
        return sampler_prove(&running->sampler, &request->prove, &reply->samples, &reply->problem);
    default:
        return true;
    }
}

Worker *crew_spares(Crew *, size_t count) {
    for (size_t i = 0; i < process_count; i++) {
        if (processes[i].worker.is_spare && count == 1) {
            return &processes[i].worker;
        }
    }
    assert_true(process_count < COUNT_OF(processes));
    processes[process_count].worker = (Worker){WORKER_IDLE, .is_spare = true};
    return &processes[process_count++].worker;
}

void worker_dismiss(Worker *worker) {
    worker->state = WORKER_DISMISSED;
}

void worker_pause(Worker *worker) {
    worker->is_paused = true;
}

void worker_send(Worker *worker) {
    worker->is_paused = false;
    assert_int_equal(worker->state, WORKER_IDLE);
    running = (Process *)worker;
    for (size_t i = 0; i < worker->batch.count; i++) {
        const Request *request = &worker->batch.requests[i];
        Reply *reply = &worker->batch.replies[i];
        *reply = (Reply){};
        running->trial.work = (Verification){};
        running->sampler.busy_ns = 0;
        if ((request->kind == REQUEST_RUN || request->kind == REQUEST_PROVE) &&
            !running->failure.done) {
            reply->problem = running->failure.problem;
            continue;
        }
        reply->done = answer(request, reply);
        reply->work = running->trial.work;
        reply->busy_ns = running->sampler.busy_ns;
        running->failure = reply->done ? running->failure : *reply;
    }
}

void crew_watch(Crew *) {
    now_ns += 50 * MILLISECOND;
}

void crew_await(Crew *, const Worker *worker) {
    assert_int_not_equal(worker->state, WORKER_BUSY);
}

void crew_settle(Crew *crew) {
    for (size_t i = 0; i < process_count; i++) {
        crew_await(crew, &processes[i].worker);
    }
}

bool crew_ask(Crew *crew, Worker *worker) {
    crew_settle(crew);
    worker_send(worker);
    return true;
}

DeviceRun *measure_simulated(Result *result, Settings given) {
    DeviceRun *run = result_add_device(result, &simulated.info);
    result->settings = settings_completed(&given);
    assert_true(measure_in_rounds(&(Crew){}, &result->settings, run, run));
    return run;
}

#include "worker/serve.h"

#include "opencl/discovery.h"
#include "opencl/watch.h"
#include "os/clock.h"
#include "os/host_memory.h"
#include "os/threads.h"
#include "protocol/batch.h"
#include "telemetry/hardware.h"
#include "worker/buffers.h"
#include "worker/data.h"
#include "worker/heartbeat.h"
#include "worker/observer.h"
#include "worker/pacing.h"
#include "worker/programs.h"
#include "worker/sampler.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    DeviceList devices;
    TextList notes;
    Session session;
    Trial trial;
    Sampler sampler;
    bool trial_is_ready;
    Problem trial_problem; // if it is not
} Server;

static bool discover(Server *server, size_t index, Listing *listing) {
    if (index == 0) {
        discover_devices(&server->devices, &server->notes);
        hardware_locate("", &server->devices);
    }
    *listing = (Listing){.device_count = server->devices.count, .note_count = server->notes.count};
    if (index < server->devices.count) {
        listing->device = server->devices.items[index];
    }
    TEXT_SET(listing->note, "%s", index < server->notes.count ? server->notes.items[index] : "");
    return true;
}

static bool describe(const DeviceInfo *device, Listing *listing) {
    *listing = (Listing){.device = *device};
    heartbeat_note("the vendor's management library");
    hardware_describe("", &listing->device);
    return true;
}

static bool survey(const DeviceInfo *device, OtherUsers *users) {
    heartbeat_note("the vendor's management library");
    *users = hardware_other_users("", device);
    return true;
}

static void start_watching(void *device) {
    hardware_start_watching(device);
}

static bool open_device(Session *session, DeviceInfo device, Reply *reply) {
    Thread *watching = thread_start(start_watching, &device);
    const bool opened = session_open(session, &device, &reply->problem);
    reply->claimed_tick_ns = opened ? context_claimed_tick_ns(session->context) : NAN;
    heartbeat_note("the vendor's management library");
    thread_finish(watching);
    return opened;
}

static bool build(Session *session, const BuildRequest *request, Reply *reply) {
    const double start = clock_ns();
    const bool built =
        request->with_helpers
            ? programs_build_base(session, request->specs, request->count, &reply->problem) &&
                  data_init(session, &reply->problem)
            : programs_build(session, request->specs, request->count, &reply->problem);
    reply->build_ns = clock_ns() - start;
    return built;
}

static bool prepare(Server *server, const PrepareRequest *request, Reply *reply) {
    Trial *trial = &server->trial;
    server->sampler = sampler_make(trial);
    double aimed_ns = 0;
    const bool ready = trial_prepare(trial, &server->session, request, &reply->problem) &&
                       pace_trial(trial, request, &aimed_ns, &reply->problem);
    reply->prepared = (Prepared){trial->shape, trial->bytes, trial->has_profiler, aimed_ns};
    return ready;
}

static bool still_responds(Session *session) {
    Trial spin;
    Sample sample;
    Problem ignored;
    return trial_prepare(&spin, session, &(PrepareRequest){.purpose = FOR_SPINNING}, &ignored) &&
           trial_launch(&spin, LAUNCH_PLAIN, &sample, &ignored);
}

// Buffers that each fit may still not fit together, which some drivers say only at the launch.
static void classify(Session *session, Problem *problem) {
    if (problem->kind == PROBLEM_ALLOCATION) {
        buffers_give_up(session, problem);
    }
    if (!still_responds(session)) {
        fail(problem, PROBLEM_DEVICE_LOST, "the device was lost: %s", problem->text);
    }
}

static bool work_on_point(Server *server, const Request *request, Reply *reply) {
    switch (request->kind) {
    case REQUEST_PREPARE:
        return prepare(server, &request->prepare, reply);
    case REQUEST_RUN:
        return sampler_run(&server->sampler, &request->run, &reply->samples, &reply->problem);
    case REQUEST_PROVE:
        return sampler_prove(&server->sampler, &request->prove, &reply->samples, &reply->problem);
    default:
        return observe_under_load(&server->trial, &reply->load, &reply->problem);
    }
}

static bool answer_for_point(Server *server, const Request *request, Reply *reply) {
    if (request->kind != REQUEST_PREPARE && !server->trial_is_ready) {
        reply->problem = server->trial_problem;
        return false;
    }
    server->trial.work = (Verification){};
    server->sampler.busy_ns = 0;
    server->trial_is_ready = work_on_point(server, request, reply);
    reply->work = server->trial.work;
    reply->busy_ns = server->sampler.busy_ns;
    if (!server->trial_is_ready) {
        classify(&server->session, &reply->problem);
        server->trial_problem = reply->problem;
    }
    return server->trial_is_ready;
}

static bool release(Session *session) {
    buffers_release(session);
    buffers_await_wiping(session);
    return true;
}

static bool answer(Server *server, const Request *request, Reply *reply) {
    reply->work = (Verification){};
    reply->busy_ns = 0;
    switch (request->kind) {
    case REQUEST_DISCOVER:
        return discover(server, request->index, &reply->listing);
    case REQUEST_DESCRIBE:
        return describe(&request->device, &reply->listing);
    case REQUEST_SURVEY:
        return survey(&request->device, &reply->users);
    case REQUEST_OPEN:
        return open_device(&server->session, request->device, reply);
    case REQUEST_BUILD:
        return build(&server->session, &request->build, reply);
    case REQUEST_RELEASE:
        return release(&server->session);
    default:
        return answer_for_point(server, request, reply);
    }
}

ExitStatus worker_serve(void) {
    Channel channel;
    if (!child_join_parent(&channel)) {
        fputs("bwsweep: " WORKER_ARGUMENT " is for bwsweep's own use; see bwsweep --help\n",
              stderr);
        return EXIT_USAGE;
    }
    Heartbeat *heartbeat = channel.shared;
    heartbeat_attach(heartbeat);
    opencl_watch(heartbeat_note);
    host_memory_map_each_block();
    load_drivers();
    static Server server;
    // The first replies, to no request, say that the drivers are loaded.
    Batch batch = {};
    // What the driver printed would be lost when the worker is killed.
    while (fflush(stdout),
           batch_send_replies(&channel, &batch) && batch_receive_requests(&channel, &batch)) {
        for (size_t i = 0; i < batch.count; i++) {
            heartbeat->request = i;
            batch.replies[i].done = answer(&server, &batch.requests[i], &batch.replies[i]);
        }
    }
    // A driver's own clean-up is one more place to hang.
    _Exit(EXIT_FINE);
}

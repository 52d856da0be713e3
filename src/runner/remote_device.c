#include "runner/remote_device.h"

#include "base/units.h"
#include "os/clock.h"
#include "runner/progress.h"

#include <math.h>
#include <string.h>

// After a pause this long, the clocks may have dropped.
constexpr double restful_ns = 20 * MILLISECOND;

int first_line_length(const Problem *problem) {
    return (int)strcspn(problem->text, "\n");
}

void print_compiler_log(const Problem *problem) {
    const char *log = strchr(problem->text, '\n');
    if (log) {
        progress_clear();
        fprintf(stderr, "bwsweep: the compiler's log:%s\n", log);
    }
}

static Worker *worker_of(const RemoteDevice *remote) {
    return remote->shift.workers[remote->shift.turn];
}

static void name_activity(const RemoteDevice *remote, const Request *request, char *out,
                          size_t room) {
    const PrepareRequest *point = &remote->prepared;
    const KernelSpec spec = kernel_spec(&point->key, &point->shape);
    if (request->kind == REQUEST_OPEN ||
        (request->kind == REQUEST_BUILD && request->build.with_helpers)) {
        text_set(out, room, "opening the device");
    } else if (request->kind == REQUEST_BUILD) {
        text_set(out, room, "building kernels");
    } else if (request->kind == REQUEST_RELEASE) {
        text_set(out, room, "releasing buffers");
    } else if (point->purpose == FOR_SPINNING) {
        text_set(out, room, "launching an empty kernel");
    } else if (point->shape.layout == LAYOUT_NONE) {
        text_set(out, room, "running %s", key_label(&point->key).text);
    } else {
        text_set(out, room, "running %s (kernel %s)", key_label(&point->key).text,
                 kernel_name(&spec).text);
    }
}

static void stop(RemoteDevice *remote, const Request *request, const Problem *problem) {
    remote->stopped = true;
    if (problem->kind == PROBLEM_INTERRUPTED) {
        return;
    }
    char activity[256];
    name_activity(remote, request, activity, sizeof activity);
    print_compiler_log(problem);
    notices_add(&remote->run->faults, problem->kind, OP_COUNT, "while %s, %.*s. %s", activity,
                first_line_length(problem), problem->text,
                problem->kind == PROBLEM_SYSTEM
                    ? "Check the host's limits, and that this program can be run"
                : problem->kind == PROBLEM_HUNG
                    ? "If the driver is only slow, raise --timeout; else see the kernel log (dmesg)"
                    : "See the kernel log (dmesg), and try another version of the driver");
}

static void take_note(RemoteDevice *remote, RequestKind kind, const Reply *reply) {
    TimerAccount *timers = &remote->run->timers;
    verification_add(&remote->run->verification, &reply->work);
    remote->busy_ns += reply->busy_ns;
    if (!reply->done) {
        return;
    }
    if (kind == REQUEST_OPEN) {
        timers->claimed_tick_ns = reply->claimed_tick_ns;
    } else if (kind == REQUEST_OBSERVE) {
        run_note_load(remote->run, &reply->load);
    } else if (kind == REQUEST_RUN || kind == REQUEST_PROVE) {
        profiler_note(&remote->evidence, &reply->samples, timers);
        // A transfer also waits for the host.
        if (!suite_rows[remote->prepared.key.suite]->through_host) {
            holdups_note(&remote->holdups, &reply->samples, timers);
        }
    }
}

// A lost worker leaves no reply, not even to the requests that it did.
static bool read_replies(RemoteDevice *remote, Problem *problem) {
    const Worker *worker = worker_of(remote);
    const Batch *batch = &worker->batch;
    const bool lost = worker->state == WORKER_LOST;
    bool all_done = true;
    for (size_t i = 0; i < batch->count; i++) {
        const Request *request = &batch->requests[i];
        Reply *reply = &batch->replies[i];
        if (lost || remote->stopped) {
            *reply = (Reply){.problem = lost ? worker->loss
                                             : (Problem){PROBLEM_INTERRUPTED, RUN_ENDED_FIRST}};
        }
        remote->prepared = request->kind == REQUEST_PREPARE ? request->prepare : remote->prepared;
        take_note(remote, request->kind, reply);
        if (!reply->done && all_done) {
            all_done = false;
            *problem = reply->problem;
        }
        const bool ends_here = lost ? i >= MIN(worker->lost_in, batch->count - 1)
                                    : !reply->done && reply->problem.kind == PROBLEM_DEVICE_LOST;
        if (ends_here && !remote->stopped) {
            stop(remote, request, &reply->problem);
        }
    }
    return all_done;
}

Batch *remote_begin(RemoteDevice *remote) {
    batch_clear(&worker_of(remote)->batch);
    return &worker_of(remote)->batch;
}

bool remote_ask(RemoteDevice *remote, Problem *problem) {
    const bool was_stopped = remote->stopped;
    if (remote->rival && remote->rival->shift.count) {
        worker_pause(worker_of(remote->rival));
    }
    if (!was_stopped) {
        crew_ask(remote->crew, worker_of(remote));
    }
    if (read_replies(remote, problem)) {
        return true;
    }
    if (was_stopped) {
        return fail(problem, PROBLEM_INTERRUPTED, RUN_ENDED_FIRST);
    }
    // The other workers' contexts take memory too.
    const bool starts_afresh = worker_of(remote)->batch.requests->kind == REQUEST_PREPARE;
    return problem->kind == PROBLEM_NO_ROOM && starts_afresh &&
           shift_shrink(&remote->shift, remote->crew) && remote_ask(remote, problem);
}

bool remote_ask_all(RemoteDevice *remote, Problem *problem) {
    if (!remote->stopped) {
        shift_tell_others(&remote->shift);
    }
    const bool done = remote_ask(remote, problem);
    Problem loss;
    if (!remote->stopped && !shift_hear_others(&remote->shift, remote->crew, &loss)) {
        stop(remote, worker_of(remote)->batch.requests, &loss);
    }
    return done;
}

void remote_give_up(RemoteDevice *remote, const Problem *problem) {
    if (!remote->stopped) {
        stop(remote, worker_of(remote)->batch.requests, problem);
    }
}

bool remote_insist(RemoteDevice *remote) {
    Problem problem;
    if (!remote_ask(remote, &problem)) {
        remote_give_up(remote, &problem);
    }
    return !remote->stopped;
}

bool remote_next_turn(RemoteDevice *remote, uint32_t turns_left) {
    Shift *shift = &remote->shift;
    if (shift->turn + 1 < shift->count) {
        const double start = clock_ns();
        batch_add(remote_begin(remote), REQUEST_RELEASE);
        remote_insist(remote);
        shift->turn++;
        remote->busy_ns = clock_ns() - start < restful_ns ? remote->busy_ns : 0;
        return false;
    }
    Problem problem;
    shift_start(shift, remote->crew, &remote->run->info, turns_left);
    if (!read_replies(remote, &problem)) {
        remote_give_up(remote, &problem);
    }
    remote->busy_ns = 0;
    return true;
}

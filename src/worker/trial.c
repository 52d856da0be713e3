#include "worker/trial.h"

#include "os/clock.h"

#include <math.h>

constexpr int SHORT_SPIN = 1024;

static bool aim_spin(Trial *trial, Problem *problem) {
    return kernel_set_buffer(&trial->kernel, "result", trial->session->tally, problem) &&
           kernel_set_number(&trial->kernel, "turns", trial->shape.repeats, problem);
}

static bool enqueue_spin(Trial *trial, Queue queue, Event *event, Problem *problem) {
    return enqueue_kernel(trial->session->context, queue, &trial->kernel, 1, 1, event, problem);
}

// The lead is the same kernel, and must leave its argument as it is.
static bool queue_spins(Trial *trial, const RunRequest *request, uint32_t, size_t count,
                        Sample *samples, bool *usable, Problem *problem) {
    return trial_queue_commands(trial, request, trial->shape.repeats, count, samples, usable,
                                problem);
}

static bool prepare_spin(Trial *trial, Session *session, uint32_t turns, Problem *problem) {
    *trial = (Trial){.session = session,
                     .shape.repeats = turns,
                     .has_profiler = context_has_profiler(session->context),
                     .primed = turns > 0,
                     .aim = aim_spin,
                     .launch = trial_launch_command,
                     .enqueue = enqueue_spin,
                     .launch_queued = queue_spins,
                     .kernel = session->helpers[HELPER_SPIN]};
    return aim_spin(trial, problem);
}

bool trial_prepare(Trial *trial, Session *session, const PrepareRequest *request,
                   Problem *problem) {
    if (request->purpose == FOR_SPINNING) {
        return prepare_spin(trial, session, request->shape.repeats, problem);
    }
    *trial = (Trial){.session = session,
                     .key = request->key,
                     .shape = request->shape,
                     .buffer_size = MAX(request->buffer_size, request->key.size),
                     .purpose = request->purpose};
    session->pool.is_settled &= key_is_cold(&trial->key);
    static bool (*const preparers[])(Trial *, Problem *) = {
        [TRIAL_KERNEL] = kernel_trial_prepare, [TRIAL_TRANSFER] = transfer_trial_prepare};
    return preparers[suite_rows[trial->key.suite]->trial](trial, problem);
}

bool trial_launch(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem) {
    const bool launched = trial->launch(trial, mode, sample, problem);
    trial->primed = true;
    trial->work.launches += trial->bytes > 0;
    if (launched && mode.proof) {
        trial->work.verified_launches++;
        trial->work.verified_bytes += trial->bytes;
    }
    return launched;
}

typedef struct {
    uint64_t start;
    uint64_t end;
    bool sound;
} Stamps;

static Stamps stamps_of(Event event) {
    Stamps stamps = {};
    stamps.sound = event_stamps(event, &stamps.start, &stamps.end) && stamps.start != 0 &&
                   stamps.end >= stamps.start;
    return stamps;
}

bool trial_launch_command(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem) {
    const bool profiled = mode.profiled && trial->has_profiler;
    const Queue queue = profiled ? QUEUE_PROFILING : QUEUE_PLAIN;
    Event event = nullptr;
    Trial lead;
    const double start = clock_ns();
    if (mode.queued && !(prepare_spin(&lead, trial->session, SHORT_SPIN, problem) &&
                         lead.enqueue(&lead, queue, nullptr, problem))) {
        return false;
    }
    if (!trial->enqueue(trial, queue, &event, problem) ||
        !event_wait(trial->session->context, queue, event, problem)) {
        return false;
    }
    *sample = (Sample){.host_ns = fmax(clock_ns() - start, 1)};
    const Stamps stamps = profiled ? stamps_of(event) : (Stamps){};
    sample->profiler_ns = stamps.sound ? (double)(stamps.end - stamps.start) : NAN;
    sample->bad_stamps = profiled && !stamps.sound;
    event_release(event);
    return true;
}

// Some drivers stamp a command's START while the one before it still runs.
static bool follow_each_other(const Stamps *stamps, size_t count, double host_ns, double tick_ns) {
    for (size_t i = 0; i < count; i++) {
        if (!stamps[i].sound || (i > 0 && stamps[i].start < stamps[i - 1].end)) {
            return false;
        }
    }
    return !profiler_exceeds((double)(stamps[count - 1].end - stamps[0].start), host_ns, tick_ns);
}

// The host may have stalled while it queued the two, and that wait is not the device's.
static double gap_between(const Stamps *before, const Stamps *after, double queueing_ns) {
    return fmax((double)after->start - (double)before->end - queueing_ns, 0);
}

bool trial_queue_commands(Trial *trial, const RunRequest *request, uint32_t lead_turns,
                          size_t count, Sample *samples, bool *usable, Problem *problem) {
    Event events[MOST_QUEUED] = {};
    Stamps stamps[MOST_QUEUED] = {};
    double queueing_from[MOST_QUEUED + 1] = {};
    Trial lead;
    const double start = clock_ns();
    bool fine = prepare_spin(&lead, trial->session, lead_turns, problem) &&
                lead.enqueue(&lead, QUEUE_PROFILING, nullptr, problem);
    queueing_from[0] = clock_ns();
    for (size_t i = 0; fine && i < count; i++) {
        fine = trial->enqueue(trial, QUEUE_PROFILING, &events[i], problem);
        queueing_from[i + 1] = clock_ns();
        trial->work.launches += trial->bytes > 0;
    }
    for (size_t i = 0; fine && i < count; i++) {
        fine = event_wait(trial->session->context, QUEUE_PROFILING, events[i], problem);
    }
    const double host_ns = clock_ns() - start;
    for (size_t i = 0; fine && i < count; i++) {
        stamps[i] = stamps_of(events[i]);
        samples[i] =
            (Sample){.host_ns = NAN, .profiler_ns = (double)(stamps[i].end - stamps[i].start)};
        samples[i].gap_ns =
            i ? gap_between(&stamps[i - 1], &stamps[i], queueing_from[i + 1] - queueing_from[i - 1])
              : 0;
        event_release(events[i]);
    }
    *usable = fine && follow_each_other(stamps, count, host_ns, request->tick_ns);
    return fine;
}

#include "runner/crew.h"

#include "base/units.h"
#include "os/clock.h"
#include "os/interrupts.h"
#include "os/threads.h"

#include <stdlib.h>

constexpr int DEFAULT_TIMEOUT_SECONDS = 60;

constexpr double watching_ns = 50 * MILLISECOND;

Crew crew_make(double timeout_seconds) {
    interrupts_catch();
    return (Crew){.timeout_seconds =
                      timeout_seconds > 0 ? timeout_seconds : DEFAULT_TIMEOUT_SECONDS};
}

static void set_unless_given(TextList *environment, const char *name, const char *value) {
    if (!getenv(name) && !environment_line(environment, name)) {
        text_list_add(environment, "%s=%s", name, value);
    }
}

static TextList worker_environment(const Crew *crew) {
    TextList environment = {};
    for (size_t i = 0; crew->environment && i < crew->environment->count; i++) {
        *LIST_ADD(&environment) = copy_of(crew->environment->items[i]);
    }
    // Or Linux often runs two of PoCL's threads on one core.
    if (may_use_every_core()) {
        set_unless_given(&environment, "POCL_AFFINITY", "1");
    }
    // NVIDIA spends much of a context's start and end on hardware queues that would stay idle.
    set_unless_given(&environment, "CUDA_DEVICE_MAX_CONNECTIONS", "1");
    return environment;
}

static void start_spare(Crew *crew) {
    Worker *worker = allocate_zeroed(1, sizeof *worker);
    TextList environment = worker_environment(crew);
    const bool started = child_start(&worker->child, WORKER_ARGUMENT, &environment, &worker->loss);
    text_list_free(&environment);
    worker->state = started ? WORKER_BUSY : WORKER_LOST;
    worker->is_spare = true;
    worker->seen_at_ns = clock_ns();
    *LIST_ADD(&crew->workers) = worker;
}

Worker *crew_spares(Crew *crew, size_t count) {
    Worker *first = nullptr;
    for (size_t i = 0, found = 0; found < count; i++) {
        if (i == crew->workers.count) {
            start_spare(crew);
        } else if (crew->workers.items[i]->is_spare &&
                   crew->workers.items[i]->state == WORKER_LOST) {
            worker_dismiss(crew->workers.items[i]);
        }
        Worker *worker = crew->workers.items[i];
        first = first || !worker->is_spare ? first : worker;
        found += worker->is_spare;
    }
    return first;
}

void worker_dismiss(Worker *worker) {
    child_kill(&worker->child);
    worker->state = WORKER_DISMISSED;
    worker->is_spare = false;
}

static void set_paused(Worker *worker, bool paused) {
    if (worker->state == WORKER_IDLE && worker->is_paused != paused) {
        child_pause(&worker->child, paused);
        worker->is_paused = paused;
    }
}

void worker_pause(Worker *worker) {
    set_paused(worker, true);
}

void worker_send(Worker *worker) {
    set_paused(worker, false);
    if (worker->state == WORKER_IDLE) {
        // One that is gone shows later, as the end of its channel.
        batch_send_requests(&worker->child.channel, &worker->batch);
        worker->state = WORKER_BUSY;
        worker->seen_at_ns = clock_ns();
    }
}

static void lose(Crew *crew, Worker *worker, ProblemKind kind) {
    const Heartbeat *heartbeat = worker->child.channel.shared;
    const Label call = label("%.*s", (int)sizeof heartbeat->latest_call, heartbeat->latest_call);
    const bool has_started = heartbeat->calls > 0;
    worker->state = WORKER_LOST;
    worker->lost_in = heartbeat->request;
    const Label ending = child_finish(&worker->child);
    if (interrupted()) {
        fail(&worker->loss, PROBLEM_INTERRUPTED, "interrupted");
    } else if (!has_started) {
        fail(&worker->loss, PROBLEM_SYSTEM,
             "cannot start a worker: it ended before it loaded a driver (%s)", ending.text);
    } else if (kind == PROBLEM_HUNG) {
        fail(&worker->loss, kind, "the driver hung: %s did not return in %g s", call.text,
             crew->timeout_seconds);
    } else {
        fail(&worker->loss, kind, "the driver crashed in %s (%s)", call.text, ending.text);
    }
    if (worker->loss.kind == kind && kind != PROBLEM_INTERRUPTED &&
        !problem_is_fault(&crew->first_loss)) {
        crew->first_loss = worker->loss;
    }
}

static void look_at(Crew *crew, Worker *worker, bool has_replied) {
    const Heartbeat *heartbeat = worker->child.channel.shared;
    if (interrupted()) {
        lose(crew, worker, PROBLEM_INTERRUPTED);
    } else if (has_replied && batch_receive_replies(&worker->child.channel, &worker->batch)) {
        worker->state = WORKER_IDLE;
    } else if (has_replied) {
        lose(crew, worker, PROBLEM_CRASHED);
    } else if (heartbeat->calls != worker->calls) {
        worker->calls = heartbeat->calls;
        worker->seen_at_ns = clock_ns();
    } else if (clock_ns() - worker->seen_at_ns > crew->timeout_seconds * SECOND) {
        lose(crew, worker, PROBLEM_HUNG);
    }
}

void crew_watch(Crew *crew) {
    Channel *channels = allocate_zeroed(crew->workers.count, sizeof *channels);
    bool *ready = allocate_zeroed(crew->workers.count, sizeof *ready);
    size_t busy = 0;
    FOR_EACH (Worker *, worker, crew->workers) {
        channels[busy] = (*worker)->child.channel;
        busy += (*worker)->state == WORKER_BUSY;
    }
    channels_wait(channels, ready, busy, watching_ns);
    busy = 0;
    FOR_EACH (Worker *, worker, crew->workers) {
        if ((*worker)->state == WORKER_BUSY) {
            look_at(crew, *worker, ready[busy++]);
        }
    }
    free(channels);
    free(ready);
}

Worker *crew_first_spare(Crew *crew) {
    for (crew_spares(crew, 1);; crew_watch(crew)) {
        FOR_EACH (Worker *, worker, crew->workers) {
            if ((*worker)->is_spare && (*worker)->state != WORKER_BUSY) {
                return *worker;
            }
        }
    }
}

void crew_await(Crew *crew, const Worker *worker) {
    while (worker->state == WORKER_BUSY) {
        crew_watch(crew);
    }
}

bool crew_ask(Crew *crew, Worker *worker) {
    worker_send(worker);
    crew_await(crew, worker);
    return worker->state == WORKER_IDLE;
}

void crew_settle(Crew *crew) {
    FOR_EACH (Worker *, worker, crew->workers) {
        crew_await(crew, *worker);
    }
    size_t kept = 0;
    FOR_EACH (Worker *, worker, crew->workers) {
        if ((*worker)->state != WORKER_DISMISSED) {
            crew->workers.items[kept++] = *worker;
            continue;
        }
        child_finish(&(*worker)->child);
        batch_free(&(*worker)->batch);
        free(*worker);
    }
    crew->workers.count = kept;
}

void crew_close(Crew *crew) {
    FOR_EACH (Worker *, worker, crew->workers) {
        worker_dismiss(*worker);
    }
    crew_settle(crew);
    free(crew->workers.items);
}

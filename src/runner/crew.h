// The worker processes: starting them, and the one loop that waits for their replies and notices a
// crash or a hang.
#pragma once

#include "protocol/batch.h"

typedef enum {
    WORKER_BUSY, // loading the drivers, or answering its batch
    WORKER_IDLE,
    WORKER_LOST,      // it crashed, hung or never started, or the user interrupted
    WORKER_DISMISSED, // killed, and perhaps still releasing its device
} WorkerState;

typedef struct {
    WorkerState state;
    bool is_spare; // it has opened no device
    bool is_paused;
    Batch batch;
    Problem loss;
    size_t lost_in; // the request that it was at
    Child child;
    uint64_t calls; // into the driver, when last seen
    double seen_at_ns;
} Worker;

typedef struct {
    LIST(Worker *) workers;
    const TextList *environment; // NAME=VALUE lines for its workers, or nullptr
    double timeout_seconds;
    Problem first_loss; // to a crash or a hang, since it was last cleared
} Crew;

// A timeout of 0 means the default.
Crew crew_make(double timeout_seconds);
void crew_close(Crew *crew);

// Starts workers until there are so many spares, and returns the first.
Worker *crew_spares(Crew *crew, size_t count);
// Waits for a spare to be ready or lost, and returns it.
Worker *crew_first_spare(Crew *crew);
// Its address holds until the next crew_settle.
void worker_dismiss(Worker *worker);

// Till its next batch. Some runtimes spin for a while after a launch.
void worker_pause(Worker *worker);
// Sends an idle worker its batch, without waiting.
void worker_send(Worker *worker);
// Waits a moment for any busy worker to reply, crash or hang.
void crew_watch(Crew *crew);
// Waits until this one is not busy. Till then, its batch is not to be touched.
void crew_await(Crew *crew, const Worker *worker);
// Sends an idle worker its batch, and waits for the replies. False if it is lost.
bool crew_ask(Crew *crew, Worker *worker);
// Waits until no worker is starting or dying, and so none can disturb a measurement.
void crew_settle(Crew *crew);

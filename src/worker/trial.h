// One point made ready to launch. The sampler sees every suite through this.
#pragma once

#include "protocol/messages.h"
#include "worker/session.h"

typedef struct {
    bool profiled; // on the profiling queue, where the trial has a profiler
    bool proof;    // on fresh data, and fails unless the outcome is right
    bool queued;   // behind a short spin, where it is one command; its host time means nothing
} LaunchMode;

#define LAUNCH_PLAIN ((LaunchMode){})

typedef struct Trial Trial;

struct Trial {
    Session *session;
    PointKey key;
    Shape shape; // as really launched: the group obeys the kernel's limit
    uint64_t buffer_size;
    Purpose purpose;
    uint64_t bytes;
    bool has_profiler;
    bool needs_repeats; // the shape came without them, and has 1 for now
    bool primed;        // the next launch has nothing to compile or set up
    Verification work;

    // Takes up a change to `key.size` or `shape.repeats`; neither may outgrow the buffers.
    bool (*aim)(Trial *trial, Problem *problem);
    bool (*launch)(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem);
    // Only where a launch is one command.
    bool (*enqueue)(Trial *trial, Queue queue, Event *event, Problem *problem);
    // Only where launches need nothing from the host between them.
    bool (*launch_queued)(Trial *trial, const RunRequest *request, uint32_t lead_turns,
                          size_t count, Sample *samples, bool *usable, Problem *problem);

    Kernel kernel;
    Geometry geometry;
    uint64_t chain_position;
    uint32_t fill_seed;
};

bool trial_prepare(Trial *trial, Session *session, const PrepareRequest *request, Problem *problem);
bool kernel_trial_prepare(Trial *trial, Problem *problem);
bool transfer_trial_prepare(Trial *trial, Problem *problem);

// Launches, and counts the work.
bool trial_launch(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem);

// For `launch`, where that is one command.
bool trial_launch_command(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem);

// For `launch_queued`: profiles `count` launches that wait in the queue behind a spin. An idle
// device stamps START before the host has handed it the kernel, which adds microseconds to the
// event.
bool trial_queue_commands(Trial *trial, const RunRequest *request, uint32_t lead_turns,
                          size_t count, Sample *samples, bool *usable, Problem *problem);

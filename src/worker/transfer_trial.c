// The transfer suite: between host and device, the driver's own copy and fill, and memcpy.
#include "base/units.h"
#include "os/clock.h"
#include "sequence.h"
#include "worker/buffers.h"
#include "worker/data.h"
#include "worker/heartbeat.h"
#include "worker/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Each direction has a device buffer and a host area of its own.
typedef enum { UP, DOWN, DIRECTIONS } Direction;

constexpr uint64_t LARGEST_SHARED = 128 * MIB;

typedef struct {
    Trial *trial;
    Direction direction;
    Span span;
    void *memory;
    uint32_t seed; // 0 unless this launch is the proof
    Event event;
} Leg;

static bool goes(const Trial *trial, Direction direction) {
    return trial->key.op != (direction == UP ? OP_DOWNLOAD : OP_UPLOAD);
}

static bool is_mapped(const Trial *trial) {
    return trial->key.variant == VARIANT_MAPPED;
}

static bool before_leg(Leg *leg, Problem *problem) {
    Session *session = leg->trial->session;
    const uint64_t size = leg->trial->key.size;
    if (leg->direction == UP) {
        if (is_mapped(leg->trial) &&
            !enqueue_map(&leg->span, MAP_TO_WRITE, &leg->memory, nullptr, problem)) {
            return false;
        }
        if (leg->seed) {
            host_data_fill(leg->memory, size, leg->seed);
        }
        return true;
    }
    // A driver need not move a buffer again that no kernel has written since its last map.
    const Region changed = region_of_bytes(&leg->span.buffer, leg->seed ? size : KIB);
    return (!leg->seed && !is_mapped(leg->trial)) ||
           data_fill(session, &changed, leg->seed ? leg->seed : session_fresh_seed(session),
                     nullptr, problem);
}

// With mapped memory, the data moves up at the unmap and down at the map.
static bool start_leg(Leg *leg, Problem *problem) {
    if (is_mapped(leg->trial)) {
        return leg->direction == UP
                   ? enqueue_unmap(&leg->span, leg->memory, &leg->event, problem)
                   : enqueue_map(&leg->span, MAP_TO_READ, &leg->memory, &leg->event, problem);
    }
    return leg->direction == UP ? enqueue_upload(&leg->span, leg->memory, &leg->event, problem)
                                : enqueue_download(&leg->span, leg->memory, &leg->event, problem);
}

static bool after_leg(Leg *leg, Problem *problem) {
    Session *session = leg->trial->session;
    const uint64_t size = leg->trial->key.size;
    if (leg->direction == UP) {
        const Region region = region_of_bytes(&leg->span.buffer, size);
        const Expectation expected = plain_data(leg->seed);
        return !leg->seed || data_check(session, &region, &expected, nullptr, problem);
    }
    const bool right = !leg->seed || host_data_check(leg->memory, size, leg->seed, problem);
    return (!is_mapped(leg->trial) || enqueue_unmap(&leg->span, leg->memory, nullptr, problem)) &&
           right;
}

static Sample host_sample_since(double start_ns) {
    return (Sample){.host_ns = fmax(clock_ns() - start_ns, 1), .profiler_ns = NAN};
}

static bool launch_over_link(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem) {
    Session *session = trial->session;
    Leg legs[DIRECTIONS];
    size_t count = 0;
    bool fine = true;
    for (Direction direction = UP; fine && direction < DIRECTIONS; direction++) {
        if (goes(trial, direction)) {
            legs[count] = (Leg){.trial = trial,
                                .direction = direction,
                                .span = {session->context, count ? QUEUE_SECOND : QUEUE_PLAIN,
                                         session->sides[direction].buffers[0], trial->key.size},
                                .memory = session->host_areas[direction].memory,
                                .seed = mode.proof ? session_fresh_seed(session) : 0};
            fine = before_leg(&legs[count++], problem);
        }
    }
    const double start = clock_ns();
    for (size_t i = 0; fine && i < count; i++) {
        fine = start_leg(&legs[i], problem) &&
               queue_flush(session->context, legs[i].span.queue, problem);
    }
    for (size_t i = 0; fine && i < count; i++) {
        fine = event_wait(session->context, legs[i].span.queue, legs[i].event, problem);
    }
    *sample = host_sample_since(start);
    // Backwards, so that a failed upload leaves no download mapped.
    while (fine && count > 0) {
        event_release(legs[--count].event);
        fine = after_leg(&legs[count], problem);
    }
    return fine;
}

static bool enqueue_in_driver(Trial *trial, Queue queue, Event *event, Problem *problem) {
    const Side *sides = trial->session->sides;
    const Span target = {trial->session->context, queue, sides[1].buffers[0], trial->key.size};
    if (trial->key.op == OP_COPY) {
        return enqueue_copy(&target, sides[0].buffers[0], event, problem);
    }
    uint32_t pattern[4];
    for (uint32_t lane = 0; lane < 4; lane++) {
        pattern[lane] = SCRAMBLE(lane * WORD_STEP + trial->fill_seed);
    }
    return enqueue_fill(&target, pattern, event, problem);
}

static bool launch_in_driver(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem) {
    Session *session = trial->session;
    const Region source = region_of_bytes(session->sides[0].buffers, trial->key.size);
    const Region target = region_of_bytes(session->sides[1].buffers, trial->key.size);
    trial->fill_seed = session_fresh_seed(session);
    Expectation expected = plain_data(trial->fill_seed);
    expected.one_vector = trial->key.op == OP_WRITE;
    if ((mode.proof && !expected.one_vector &&
         !data_fill(session, &source, expected.seed, nullptr, problem)) ||
        !trial_launch_command(trial, mode, sample, problem)) {
        return false;
    }
    // After a fill, later points must again find data that does not compress.
    return !mode.proof ||
           (data_check(session, &target, &expected, nullptr, problem) &&
            (!expected.one_vector || data_fill(session, &target, expected.seed, nullptr, problem)));
}

static bool launch_memcpy(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem) {
    const HostArea *areas = trial->session->host_areas;
    const uint32_t seed = session_fresh_seed(trial->session);
    heartbeat_note("memcpy");
    if (mode.proof) {
        host_data_fill(areas[0].memory, trial->key.size, seed);
    }
    const double start = clock_ns();
    memcpy(areas[1].memory, areas[0].memory, (size_t)trial->key.size);
    *sample = host_sample_since(start);
    return !mode.proof || host_data_check(areas[1].memory, trial->key.size, seed, problem);
}

static bool aim(Trial *trial, Problem *problem) {
    const Variant variant = trial->key.variant;
    Needs needs = {.pinned = variant == VARIANT_PINNED};
    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const uint64_t bytes = goes(trial, direction) ? trial->buffer_size : 0;
        needs.sides[direction].count = variant != VARIANT_MEMCPY && bytes;
        needs.sides[direction].bytes = needs.sides[direction].count * bytes;
        needs.host_bytes[direction] = variant == VARIANT_DRIVER || is_mapped(trial) ? 0 : bytes;
    }
    trial->bytes = point_bytes(&trial->key);
    // A driver may set something up for each size.
    trial->primed = variant == VARIANT_MEMCPY;
    return buffers_reserve(trial->session, &needs, problem);
}

static bool quickest_launch(Trial *trial, uint64_t size, double *ns, Problem *problem) {
    trial->key.size = size;
    *ns = INFINITY;
    for (int attempt = 0; attempt < 8; attempt++) {
        Sample sample;
        if (!launch_over_link(trial, LAUNCH_PLAIN, &sample, problem)) {
            return false;
        }
        *ns = fmin(*ns, sample.host_ns);
    }
    return true;
}

static bool skip_as_zero_copy(Problem *problem) {
    return fail(problem, PROBLEM_ZERO_COPY, "zero-copy: a map moves no data, so it has no rate");
}

// On a busy host the test below can miss; no link is this fast.
static bool launch_mapped(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem) {
    const double beyond_any_link_gbps = 1000;
    return launch_over_link(trial, mode, sample, problem) &&
           ((double)trial->bytes / sample->host_ns < beyond_any_link_gbps ||
            skip_as_zero_copy(problem));
}

// A map that moves nothing takes no longer for a large buffer than for a tiny one. The fastest
// links that exist need 64 µs for the last of these sizes; most show themselves at the first.
static bool refuse_zero_copy(const Trial *trial, Problem *problem) {
    static const uint64_t sizes[] = {4 * MIB, 32 * MIB};
    Answer *zero_copy = &trial->session->map_is_zero_copy[trial->key.op];
    for (size_t i = 0; i < COUNT_OF(sizes) && *zero_copy == ANSWER_UNKNOWN; i++) {
        Trial test = *trial;
        test.buffer_size = sizes[i];
        double tiny = 0;
        double large = 0;
        if (!aim(&test, problem) || !quickest_launch(&test, KIB, &tiny, problem) ||
            !quickest_launch(&test, sizes[i], &large, problem)) {
            return false;
        }
        *zero_copy = large >= 2 * tiny + 40 * MICROSECOND ? ANSWER_NO
                     : i + 1 == COUNT_OF(sizes)           ? ANSWER_YES
                                                          : ANSWER_UNKNOWN;
    }
    return *zero_copy == ANSWER_NO || skip_as_zero_copy(problem);
}

// Host memory is slow to come by, so a size shares that of the next few, whether they run or not.
static uint64_t shared_buffer_size(const DeviceInfo *device, uint64_t size) {
    uint64_t shared = LARGEST_SHARED;
    while (shared / 8 >= size) {
        shared /= 8;
    }
    return shared <= MIN(device->memory_bytes / 16, device->max_buffer_bytes) ? MAX(shared, size)
                                                                              : size;
}

// The version reads "OpenCL <major>.<minor> ...".
static bool has_fill(const DeviceInfo *device) {
    const char *number = strchr(device->version, ' ');
    return number && strtod(number, nullptr) > 1.15;
}

bool transfer_trial_prepare(Trial *trial, Problem *problem) {
    Session *session = trial->session;
    const Variant variant = trial->key.variant;
    trial->aim = aim;
    if (variant != VARIANT_DRIVER) {
        trial->buffer_size = shared_buffer_size(&session->info, trial->key.size);
    }
    trial->launch = variant == VARIANT_DRIVER   ? launch_in_driver
                    : variant == VARIANT_MEMCPY ? launch_memcpy
                    : variant == VARIANT_MAPPED ? launch_mapped
                                                : launch_over_link;
    // An event leaves out the staging copies that a program has to wait for.
    trial->has_profiler = variant == VARIANT_DRIVER && context_has_profiler(session->context);
    trial->enqueue = enqueue_in_driver;
    trial->launch_queued = variant == VARIANT_DRIVER ? trial_queue_commands : nullptr;
    if (trial->key.op == OP_WRITE && !has_fill(&session->info)) {
        return fail(problem, PROBLEM_UNSUPPORTED, "the driver's fill needs OpenCL 1.2");
    }
    const bool prepared = (trial->key.op != OP_BIDIRECTIONAL ||
                           context_add_second_queue(session->context, problem)) &&
                          (!is_mapped(trial) || refuse_zero_copy(trial, problem)) &&
                          aim(trial, problem);
    session->content.seed = 0;
    return prepared;
}

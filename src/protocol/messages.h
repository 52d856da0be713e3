// What the runner asks of a worker, and what comes back. Both are one program, so structs go as
// they are.
#pragma once

#include "base/units.h"
#include "model/kernel_spec.h"
#include "model/result.h"

// The hidden argument that makes this program a worker.
#define WORKER_ARGUMENT "--worker"

constexpr int MOST_KERNELS_IN_REQUEST = 128;
constexpr int MOST_SAMPLES = 256;
constexpr int MOST_TURNS = 1 << 28;

// On NVIDIA, a launch with nine or more behind it in the queue takes 0.6 µs longer.
constexpr int MOST_QUEUED = 7;

typedef enum {
    REQUEST_DISCOVER, // entry `index` of the devices and of the notes
    REQUEST_DESCRIBE, // add to `device` what OpenCL does not say
    REQUEST_SURVEY,   // who else uses `device`
    REQUEST_OPEN,     // `device`
    REQUEST_BUILD,
    REQUEST_PREPARE, // a point. The next three are about it, and fail if this did
    REQUEST_RUN,
    REQUEST_PROVE,
    REQUEST_OBSERVE, // read the device's clocks while the point is launched over and over
    REQUEST_RELEASE, // all buffers, so that another worker has the device to itself
} RequestKind;

typedef struct {
    bool with_helpers; // then all must build
    size_t count;
    KernelSpec specs[MOST_KERNELS_IN_REQUEST];
} BuildRequest;

typedef enum {
    FOR_MEASURING, // in buffers of exactly the point's size, or in its pool
    FOR_SCREENING, // perhaps in the front of larger buffers; never reported
    FOR_FITTING,   // only to see whether the point fits in memory and in time
    FOR_SPINNING,  // no point, but a kernel that touches no memory for `shape.repeats` turns
} Purpose;

// So far under any watchdog that no cache can have flattered a prediction enough to matter.
constexpr double PLAINLY_SHORT_NS = 20 * MILLISECOND;

typedef struct {
    Purpose purpose;
    PointKey key;
    Shape shape;          // `repeats` of 0 leaves them to the worker
    uint64_t buffer_size; // 0 for the point's own
    bool paced;           // skip it if shorter launches show that it would take too long
    double launch_ns;     // the device's launch cost
} PrepareRequest;

typedef enum {
    WAY_PLAIN,
    WAY_PROFILED, // also timed by the host, and by the host alone where there is no profiler
    WAY_QUEUED,   // profiled while waiting behind a spin; as WAY_PROFILED where that cannot be done
} Way;

// Times are of launches that the device ran, so neither a compiler nor a hiccup uses them up.
typedef struct {
    Way way;
    double warm_ns; // before the samples
    double for_ns;  // of samples; there is at least one
    uint32_t least;
    uint32_t most;
    uint32_t warm_launches; // at least
    // For WAY_QUEUED.
    double launch_ns;
    double spin_turns_per_ns;
    double tick_ns;
} RunRequest;

// Launches on fresh data, each verified; there is at least one.
typedef struct {
    double for_ns;
    uint32_t most;  // 0 for any number
    bool as_sample; // profiled, and like any other launch. Else each takes a queue at random
} ProveRequest;

typedef struct {
    RequestKind kind;
    union {
        size_t index;
        DeviceInfo device;
        BuildRequest build;
        PrepareRequest prepare;
        RunRequest run;
        ProveRequest prove;
    };
} Request;

typedef struct {
    double host_ns;     // NAN for a queued launch
    double profiler_ns; // NAN without one
    double gap_ns;      // that the device kept it waiting after the queued launch before it
    bool bad_stamps;    // missing, zero or reversed
} Sample;

typedef struct {
    double fastest_ns; // by host clock, of all the point's launches so far; INFINITY if none counts
    size_t count;
    Sample items[MOST_SAMPLES];
} Samples;

typedef struct {
    size_t device_count;
    size_t note_count;
    DeviceInfo device;
    char note[1024];
} Listing;

typedef struct {
    Shape shape; // as really launched
    uint64_t bytes;
    bool has_profiler;
    double aimed_ns; // what a launch should last by the repeats that the worker chose, or 0
} Prepared;

typedef struct {
    bool done;
    Verification work;
    double busy_ns; // that the device spent on the point
    union {
        Listing listing; // also for REQUEST_DESCRIBE
        OtherUsers users;
        double claimed_tick_ns;
        double build_ns;
        Prepared prepared;
        Samples samples;
        LoadState load;
    };
    Problem problem; // if not done
} Reply;

// In shared memory: lets the runner see that driver calls still return, and which one did not.
typedef struct {
    volatile uint64_t calls;
    volatile uint64_t request; // its index in the batch
    char latest_call[64];
} Heartbeat;

// One open device, with its kernels and buffers.
#pragma once

#include "model/geometry.h"
#include "model/policy.h"
#include "model/settings.h"
#include "opencl/kernel.h"

typedef struct {
    KernelSpec spec;
    Kernel kernel;
    bool build_failed; // else a missing kernel only lacks an optional feature
} BuiltKernel;

// A driver may compile a kernel at its first launch in each size of group, and again for a large
// grid.
typedef struct {
    const void *kernel;
    uint32_t group;
    uint64_t most_items;
} FirstLaunch;

// A launch that pacing has timed.
typedef struct {
    PointKey key;
    Shape shape;
    double ns;
    bool was_repeated;
} Probe;

typedef enum {
    HELPER_FILL,
    HELPER_AUDIT,
    HELPER_LINK,
    HELPER_VISIT,
    HELPER_SPIN,
    HELPER_COUNT
} Helper;

constexpr int MOST_SIDES = 3;

typedef enum { SIDE_UNTOUCHED, SIDE_TOUCHED, SIDE_FILLED } SideState;

// The buffers that stand for one array of an operation.
typedef struct {
    Buffer buffers[MAX_STREAMS];
    uint32_t count;
    uint64_t bytes; // of each
    SideState state;
} Side;

// What the first side is known to hold, so that the next proof need not fill it again.
typedef struct {
    uint32_t seed; // 0 if nothing is known
    uint32_t elements;
    uint32_t stride;
    uint32_t sum;
    bool copied; // so another side may hold it too
    bool summed; // so the sums of a read may be there already
} Content;

// The sides, while cold points go round them. What lies ahead was touched longest ago.
typedef struct {
    bool is_settled; // the caches hold what lies behind, as this kind of launch leaves it
    Op op;
    bool streaming;
    uint64_t next; // in bytes
} Pool;

typedef struct {
    void *memory;
    uint64_t bytes;
    Buffer pinned_by; // nullptr for pageable memory
} HostArea;

typedef struct {
    DeviceInfo info;
    Policy policy;
    Context *context;
    LIST(BuiltKernel) kernels;
    LIST(FirstLaunch) first_launches;
    LIST(Probe) probes;
    Kernel helpers[HELPER_COUNT];
    Buffer tally;
    uint64_t helper_batch_bytes; // what helpers may do between two waits
    Side sides[MOST_SIDES];
    Content content;
    Pool pool;
    double wiped_at_ns; // when the driver will have wiped the buffers that were released
    HostArea host_areas[2];
    Answer map_is_zero_copy[OP_COUNT];
    uint32_t seed;
} Session;

bool session_open(Session *session, const DeviceInfo *info, Problem *problem);
// Different at each call, and never 0.
uint32_t session_fresh_seed(Session *session);

// The list ends with a null name.
bool kernel_set_numbers(const Kernel *kernel, const NamedNumber *numbers, Problem *problem);
#define SET_NUMBERS(kernel, problem, ...)                                                          \
    kernel_set_numbers(kernel, (const NamedNumber[]){__VA_ARGS__, {}}, problem)

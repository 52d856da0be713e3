#include "model/geometry.h"

#include "base/units.h"
#include "model/policy.h"
#include "model/settings.h"

constexpr int LOADS_PER_REPEAT = 256;

constexpr int CPU_LINE_BYTES = 64;
constexpr int PAGE_LINES = 64;
constexpr int GPU_LINE_BYTES = 128;

uint32_t compute_units_of(const DeviceInfo *device) {
    return device->compute_units ? MIN(device->compute_units, 4096) : 16;
}

uint32_t bits_to_count(uint32_t count) {
    uint32_t bits = 1;
    while (bits < 32 && (UINT32_C(1) << bits) < count) {
        bits++;
    }
    return bits;
}

static uint64_t divide_up(uint64_t value, uint64_t by) {
    return (value + by - 1) / by;
}

// Per side. Streams that do not divide the size leave a few elements out.
static uint64_t touched_float4s(const PointKey *key) {
    return divide_up(key->size / FLOAT4_BYTES, key->stride) / key->streams * key->streams;
}

uint64_t point_bytes(const PointKey *key) {
    const uint64_t sides =
        key->op < SWEEP_OP_COUNT ? buffers_of(key->op) : 1U + (key->op == OP_BIDIRECTIONAL);
    return sides * touched_float4s(key) * FLOAT4_BYTES;
}

// Spreads a work-item's accesses evenly over a page, and so over a CPU's cache sets. Accesses a
// power of two apart cost a quarter of the read rate.
static uint64_t staggered_span(uint64_t span, const Shape *shape) {
    const uint64_t per_line = CPU_LINE_BYTES / sizeof(float) / shape->width;
    const uint64_t per_page = PAGE_LINES * per_line;
    if (shape->accesses == 1 || span < 4 * per_page) {
        return span;
    }
    return (span / per_page - 2) * per_page + PAGE_LINES / shape->accesses * per_line;
}

// Each of these returns the largest index that its kernel must hold in 32 bits.

static uint64_t plan_sweep(const PointKey *key, const Shape *shape, const DeviceInfo *device,
                           Geometry *geometry) {
    const uint64_t vectors = touched_float4s(key) * 4 / shape->width;
    uint64_t span = vectors / shape->accesses;
    uint64_t items = span;
    uint64_t detail = shape->layout == LAYOUT_SHUFFLE ? bits_to_count((uint32_t)span) : 0;
    uint64_t extent = key->stride;
    if (shape->layout == LAYOUT_RUN) {
        // Runs of whole cache lines, so that no two cores share one.
        const uint64_t runs = (uint64_t)compute_units_of(device) * MAX(shape->pieces, 1);
        span = staggered_span(span, shape);
        detail = divide_up(divide_up(span, runs), 4) * 4;
        extent = vectors;
        items = divide_up(span, detail);
    }
    const uint32_t pointers = kernel_spec(key, shape).many_pointers ? shape->accesses : 1;
    *geometry = (Geometry){.items = divide_up(items, shape->group) * shape->group,
                           .arguments = {{"span", (uint32_t)span},
                                         {"detail", (uint32_t)detail},
                                         {"extent", (uint32_t)extent},
                                         {"origin", 0}},
                           .bytes = point_bytes(key),
                           .pointers = pointers,
                           .elements = (uint32_t)(touched_float4s(key) / pointers),
                           .stride = key->stride,
                           .times_read = 1};
    return MAX(key->size / FLOAT4_BYTES, vectors);
}

// A CPU's cores each take one long share of the laps. With one lap more than a multiple of the
// cores they start evenly spread, so a block comes round again only after a whole lap's traffic.
// A GPU's groups would drift and follow each other through the cache, so they take short shares,
// which the hardware starts in order; only a buffer small enough for an L1 gets long ones.
static uint64_t plan_laps(const PointKey *key, const Shape *shape, const DeviceInfo *device,
                          Geometry *geometry) {
    const uint64_t blocks = key->size / KIB;
    const uint64_t units = compute_units_of(device);
    const uint64_t laps = shape->group == 1 ? shape->repeats / units * units + 1 : shape->repeats;
    const uint64_t total = blocks * laps;
    const uint64_t teams = (uint64_t)shape->group * shape->width * shape->accesses / 256;
    const uint64_t run = shape->group == 1        ? divide_up(total, units)
                         : key->size <= 256 * KIB ? 32 * teams
                                                  : teams;
    *geometry = (Geometry){.items = divide_up(total, MAX(run, 1)) * shape->group,
                           .arguments = {{"blocks", (uint32_t)blocks},
                                         {"run", (uint32_t)run},
                                         {"total", (uint32_t)total}},
                           .bytes = total * KIB,
                           .pointers = 1,
                           .elements = (uint32_t)(key->size / FLOAT4_BYTES),
                           .stride = 1,
                           .times_read = (uint32_t)laps};
    return teams ? MAX(total + 2 * run, key->size / FLOAT4_BYTES) : UINT64_MAX;
}

static uint64_t plan_chain(const PointKey *key, const Shape *shape, const DeviceInfo *device,
                           Geometry *geometry) {
    const uint32_t line = policy_of(device).is_cpu ? CPU_LINE_BYTES : GPU_LINE_BYTES;
    // Never a whole number of laps of a round chain, whose end would prove nothing.
    const uint64_t loads = (uint64_t)shape->repeats * LOADS_PER_REPEAT + 4;
    *geometry = (Geometry){.items = 1,
                           .arguments = {{"start", 0}, {"loads", (uint32_t)loads}},
                           .bytes = loads * sizeof(uint32_t),
                           .pointers = 1,
                           .elements = (uint32_t)(key->size / line),
                           .stride = line / sizeof(uint32_t)};
    return MAX(loads, key->size / sizeof(uint32_t) - 1);
}

static uint64_t plan_local(const PointKey *key, const Shape *shape, const DeviceInfo *device,
                           Geometry *geometry) {
    const uint64_t vector_bytes = shape->width * sizeof(float);
    const uint64_t items = (uint64_t)shape->repeats * compute_units_of(device) * shape->group;
    *geometry = (Geometry){
        .items = items,
        .arguments = {{"count", (uint32_t)(key->size / vector_bytes)}, {"stride", key->stride}},
        .local_bytes = key->size + shape->accesses * vector_bytes,
        .bytes = items * key->size,
        .pointers = 1,
        .elements = (uint32_t)(key->size / FLOAT4_BYTES),
        .stride = 1,
        .times_read = (uint32_t)(items + items / shape->group)};
    return MAX(items, key->size);
}

bool shape_suits(const PointKey *key, const Shape *shape) {
    const bool known_width = shape->width <= 16 && (shape->width & (shape->width - 1)) == 0;
    if (shape->layout == LAYOUT_NONE || !shape->width || !known_width || !shape->group ||
        !shape->accesses || shape->accesses > MAX_STREAMS) {
        return false;
    }
    const uint64_t step = (uint64_t)shape->width * shape->accesses;
    return !key_is_swept(key) ||
           (shape->layout >= LAYOUT_GRID && shape->layout <= LAYOUT_SHUFFLE &&
            touched_float4s(key) * 4 >= step &&
            (shape->layout == LAYOUT_RUN || touched_float4s(key) * 4 % step == 0));
}

bool refuse_for_memory(const DeviceInfo *device, Problem *problem) {
    return fail(problem, PROBLEM_NO_ROOM, "does not fit in the device's %s",
                format_size(device->memory_bytes).text);
}

bool geometry_for(const PointKey *key, const Shape *shape, const DeviceInfo *device,
                  Geometry *geometry, Problem *problem) {
    typedef uint64_t Planner(const PointKey *, const Shape *, const DeviceInfo *, Geometry *);
    static Planner *const planners[] = {[LAYOUT_GRID] = plan_sweep, [LAYOUT_TILE] = plan_sweep,
                                        [LAYOUT_RUN] = plan_sweep,  [LAYOUT_SHUFFLE] = plan_sweep,
                                        [LAYOUT_LAPS] = plan_laps,  [LAYOUT_CHAIN] = plan_chain,
                                        [LAYOUT_LOCAL] = plan_local};
    if (!shape_suits(key, shape)) {
        return fail(problem, PROBLEM_UNSUPPORTED, "the kernel's shape does not suit this point");
    }
    if (planners[shape->layout](key, shape, device, geometry) > UINT32_MAX) {
        return key->size > device->memory_bytes
                   ? refuse_for_memory(device, problem)
                   : fail(problem, PROBLEM_NO_ROOM,
                          "does not fit: beyond what this kernel can index");
    }
    if (geometry->local_bytes > device->local_bytes) {
        return fail(problem, PROBLEM_NO_ROOM, "does not fit in %s of local memory",
                    format_size(device->local_bytes).text);
    }
    return true;
}

#include "analysis/estimate.h"

#include "analysis/time_model.h"
#include "base/units.h"

#include <math.h>
#include <stdlib.h>

// Across a wider gap between two warm points, a cache may end anywhere.
constexpr double widest_gap = 2.01;

static double by_model(const TimeModel *model, double bytes) {
    return model->fixed_ns + bytes / model->gbps;
}

static double on_line(double from, double from_ns, double to, double to_ns, double bytes) {
    return from_ns + (to_ns - from_ns) * (bytes - from) / (to - from);
}

static double along_curve(const DeviceRun *run, Op op, Timer timer, Data data, double bytes);

// What a cache saves fades by the size of the cache, where that is known and lies between the two.
static double between(const DeviceRun *run, const Point *below, const Point *above, Timer timer,
                      Data data, double bytes) {
    const double cache = (double)run->info.hardware.last_cache_bytes;
    const double from = (double)below->bytes;
    const double to = (double)above->bytes;
    const double from_ns = point_launch_ns(below, timer);
    const double to_ns = point_launch_ns(above, timer);
    if (data == DATA_WARM && below->maybe_cached && from < cache && cache < to) {
        const Op op = below->key.op;
        const double edge_ns = to_ns - along_curve(run, op, timer, DATA_COLD, to) +
                               along_curve(run, op, timer, DATA_COLD, cache);
        if (edge_ns > from_ns && edge_ns < to_ns) {
            return bytes < cache ? on_line(from, from_ns, cache, edge_ns, bytes)
                                 : on_line(cache, edge_ns, to, to_ns, bytes);
        }
    }
    return on_line(from, from_ns, to, to_ns, bytes);
}

// Time is nearly a straight line from one point to the next.
static double along_curve(const DeviceRun *run, Op op, Timer timer, Data data, double bytes) {
    Curve curve = curve_of(run, op, timer, data);
    const Point *below = nullptr;
    const Point *above = nullptr;
    FOR_EACH (const Point *, point, curve) {
        below = (double)(*point)->bytes < bytes ? *point : below;
        above = !above && (double)(*point)->bytes >= bytes ? *point : above;
    }
    free(curve.items);
    const TimeModel *model = &run->models[op][timer];
    // Sizes are whole KiB, and under a launch-bound size the time hardly falls.
    if (above && ((double)above->bytes < bytes + 2 * KIB || (!below && above->launch_bound))) {
        return point_launch_ns(above, timer);
    }
    if (below && above &&
        (data == DATA_COLD || (double)above->bytes <= widest_gap * (double)below->bytes)) {
        return between(run, below, above, timer, data, bytes);
    }
    // Far under the smallest point, the line's fixed cost is a guess.
    if (data == DATA_WARM || (above && (double)above->bytes > widest_gap * bytes)) {
        return NAN;
    }
    const bool ends_in_memory = below && below->key.size >= policy_of(&run->info).memory_from;
    return isnan(model->gbps) && ends_in_memory ? bytes / below->timings[timer].value
                                                : by_model(model, bytes);
}

static double time_of(const DeviceRun *run, Op op, Timer timer, Data data, double bytes) {
    const double size = bytes / buffers_of(op);
    if (size < (double)policy_of(&run->info).memory_from) {
        return along_curve(run, op, timer, data, bytes);
    }
    const double cold_ns = along_curve(run, op, timer, DATA_COLD, bytes);
    return isnan(cold_ns) ? along_curve(run, op, timer, DATA_WARM, bytes) : cold_ns;
}

static double total_bytes(const Workload *workload) {
    return (double)workload->read_bytes + (double)workload->write_bytes;
}

static Op main_operation(const Workload *workload) {
    return workload->read_bytes >= workload->write_bytes ? OP_READ : OP_WRITE;
}

// The part of the bytes that reads and writes could make up as a copy.
static double paired_share(const Workload *workload) {
    return 2 * (double)MIN(workload->read_bytes, workload->write_bytes) / total_bytes(workload);
}

// A mix lies between its main operation and a copy, in proportion. But memory saves writes up and
// lets reads cut in, so a tenth of reads already costs a writing kernel all that a copy loses.
static double time_of_mix(const Workload *workload, double pure_ns, double copy_ns) {
    const bool reads_cut_in = main_operation(workload) == OP_WRITE && copy_ns > pure_ns;
    const double like_copy = fmin((reads_cut_in ? 5 : 1) * paired_share(workload), 1);
    return (like_copy < 1 ? (1 - like_copy) * pure_ns : 0) +
           (like_copy > 0 ? like_copy * copy_ns : 0);
}

Estimate estimate_make(const DeviceRun *run, const Workload *workload) {
    Estimate estimate = {run, .workload = *workload};
    const double bytes = total_bytes(workload);
    for (Data data = 0; data < DATA_COUNT; data++) {
        for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
            estimate.ns[data][timer] =
                time_of_mix(workload, time_of(run, main_operation(workload), timer, data, bytes),
                            time_of(run, OP_COPY, timer, data, bytes));
        }
    }
    return estimate;
}

static void add_size(NumberList *sizes, double bytes) {
    const uint64_t size = (uint64_t)ceil(bytes / KIB) * KIB;
    if (sizes->count == 0 || size > sizes->values[sizes->count - 1]) {
        sizes->values[sizes->count++] = size;
    }
}

void estimate_plan(const Workload *workload, const DeviceInfo *device, Settings *settings) {
    const double bytes = total_bytes(workload);
    const double mixed = paired_share(workload);
    const double reference =
        (double)MIN(policy_of(device).reference_size, device->max_buffer_bytes / KIB * KIB);
    settings->patterns = BIT(PATTERN_TUNED);
    settings->ops =
        (mixed < 1 ? BIT(main_operation(workload)) : 0) | (mixed > 0 ? BIT(OP_COPY) : 0);
    // Beyond the reference size, three points give the line.
    if (bytes > reference) {
        add_size(&settings->sizes, reference / 4);
    }
    if (bytes > reference || mixed > 0) {
        add_size(&settings->sizes, fmin(bytes, reference) / 2);
    }
    if (bytes > reference || mixed < 1) {
        add_size(&settings->sizes, fmin(bytes, reference));
    }
}

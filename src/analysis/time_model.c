#include "analysis/time_model.h"

#include <math.h>
#include <stdlib.h>

// Two points fit any line.
constexpr int LEAST_POINTS = 3;

Curve curve_of(const DeviceRun *run, Op op, Timer timer, Data data) {
    const uint64_t memory_from = policy_of(&run->info).memory_from;
    Curve curve = {};
    // Cold points sort before the others, and are smaller than any that counts as memory.
    FOR_EACH (const Point, point, run->points) {
        const PointKey *key = &point->key;
        const bool belongs = key->size >= memory_from || data == DATA_WARM
                                 ? key->variant == VARIANT_NONE
                                 : key_is_cold(key);
        if (belongs && key->pattern == PATTERN_TUNED && key->op == op &&
            point->timings[timer].value > 0) {
            *LIST_ADD(&curve) = point;
        }
    }
    return curve;
}

// The line is about the points that reach half of the best rate. Below that a device is not full,
// and the time has more to do with its latency.
static size_t first_to_fit(const Curve *curve, Timer timer) {
    double best = 0;
    FOR_EACH (const Point *, point, *curve) {
        best = fmax(best, (*point)->timings[timer].value);
    }
    size_t first = 0;
    while (first + LEAST_POINTS < curve->count &&
           curve->items[first]->timings[timer].value < best / 2) {
        first++;
    }
    return first;
}

// Least squares of the relative errors, with a fixed cost that is not negative.
static TimeModel line_through(const Point *const *points, size_t count, Timer timer) {
    double uu = 0;
    double uv = 0;
    double vv = 0;
    double u_sum = 0;
    double v_sum = 0;
    for (size_t i = 0; i < count; i++) {
        const double u = 1 / point_launch_ns(points[i], timer);
        const double v = points[i]->timings[timer].value;
        uu += u * u;
        uv += u * v;
        vv += v * v;
        u_sum += u;
        v_sum += v;
    }
    const double fixed_ns = fmax((u_sum * vv - v_sum * uv) / (uu * vv - uv * uv), 0);
    return (TimeModel){vv / (v_sum - fixed_ns * uv), fixed_ns, points[0]->key.size};
}

TimeModel time_model_fit(const DeviceRun *run, Op op, Timer timer) {
    Curve curve = curve_of(run, op, timer, DATA_COLD);
    const size_t first = first_to_fit(&curve, timer);
    bool fits = curve.count >= LEAST_POINTS;
    const TimeModel model =
        fits ? line_through(curve.items + first, curve.count - first, timer) : (TimeModel){};
    for (size_t i = first; fits && i < curve.count; i++) {
        const double ns = model.fixed_ns + (double)curve.items[i]->bytes / model.gbps;
        fits = fabs(ns / point_launch_ns(curve.items[i], timer) - 1) <= MODEL_FITS_WITHIN;
    }
    free(curve.items);
    return fits && model.gbps > 0 ? model : (TimeModel){.gbps = NAN};
}

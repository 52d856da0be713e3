#include "analysis/levels.h"

#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>

// A stretch is flat while its cost grows by less than this for each doubling of the size...
constexpr double flat_growth = 1.35;
// ...and is a level of its own if it costs this much more than the one before.
constexpr double latency_step = 1.6;
constexpr double bandwidth_step = 1.3;

typedef struct {
    double size;
    double cost; // time per load or per byte
} Step;

typedef LIST(Step) Curve;

typedef struct {
    size_t first;
    size_t last;
    double cost;
} Stretch;

typedef LIST(Stretch) StretchList;

static Curve curve_of(const DeviceRun *run, Unit unit) {
    Curve curve = {};
    FOR_EACH (const Point, point, run->points) {
        if (suite_rows[point->key.suite]->shows_levels && unit_of(&point->key) == unit &&
            point->status == STATUS_OK) {
            const double value = point_best_value(point);
            *LIST_ADD(&curve) =
                (Step){(double)point->key.size, unit == UNIT_LATENCY ? value : 1 / value};
        }
    }
    return curve;
}

static double median_cost(const Curve *curve, double smallest, double largest) {
    double *costs = allocate_zeroed(curve->count, sizeof *costs);
    size_t count = 0;
    FOR_EACH (const Step, step, *curve) {
        if (step->size >= smallest && step->size <= largest) {
            costs[count++] = step->cost;
        }
    }
    const double median = sort_for_median(costs, count);
    free(costs);
    return median;
}

// A larger working set is never really cheaper, so a bump is noise.
static void flatten_bumps(Curve *curve) {
    for (size_t i = curve->count; i-- > 1;) {
        curve->items[i - 1].cost = fmin(curve->items[i - 1].cost, curve->items[i].cost);
    }
}

// The first step at least twice as large, or `count`.
static size_t doubled(const Curve *curve, size_t from) {
    size_t to = from;
    while (to < curve->count && curve->items[to].size < 1.9 * curve->items[from].size) {
        to++;
    }
    return to;
}

static StretchList flat_stretches(const Curve *curve, double level_step) {
    const Step *steps = curve->items;
    StretchList stretches = {};
    Stretch *open = nullptr;
    for (size_t i = 0, end = 0; (end = doubled(curve, i)) < curve->count; i++) {
        if (steps[end].cost > steps[i].cost * fmin(flat_growth, level_step * 0.9)) {
            continue;
        }
        if (!open || steps[i].cost > open->cost * level_step) {
            open = LIST_ADD(&stretches);
            open->first = i;
        }
        open->last = end;
        open->cost = median_cost(curve, steps[open->first].size, steps[end].size);
    }
    return stretches;
}

static double stretch_cost(const Curve *of, const Curve *curve, const Stretch *stretch) {
    return median_cost(of, curve->items[stretch->first].size, curve->items[stretch->last].size);
}

// Latency also steps where address translation runs out, but bandwidth only where a cache does.
static void merge_equal_bandwidths(StretchList *stretches, const Curve *curve,
                                   const Curve *bandwidth) {
    size_t kept = 0;
    FOR_EACH (const Stretch, stretch, *stretches) {
        Stretch *before = kept ? &stretches->items[kept - 1] : nullptr;
        if (before && stretch_cost(bandwidth, curve, stretch) <
                          1.2 * stretch_cost(bandwidth, curve, before)) {
            before->last = stretch->last;
        } else {
            stretches->items[kept++] = *stretch;
        }
    }
    stretches->count = kept;
}

// The largest size that still costs nearer to this level than to the next.
static double edge_of(const Curve *curve, const Stretch *level, double next_cost) {
    size_t last = level->last;
    while (last + 1 < curve->count && curve->items[last + 1].cost < sqrt(level->cost * next_cost)) {
        last++;
    }
    return curve->items[last].size;
}

void levels_find(DeviceRun *run) {
    Curve latency = curve_of(run, UNIT_LATENCY);
    Curve bandwidth = curve_of(run, UNIT_RATE);
    Curve curve = curve_of(run, latency.count ? UNIT_LATENCY : UNIT_RATE);
    flatten_bumps(&curve);
    StretchList stretches = flat_stretches(&curve, latency.count ? latency_step : bandwidth_step);
    merge_equal_bandwidths(&stretches, &curve, &bandwidth);
    run->levels.count = 0;
    for (size_t i = 0; i < stretches.count && curve.items; i++) {
        const Stretch *stretch = &stretches.items[i];
        const double smallest = curve.items[stretch->first].size;
        const double largest = curve.items[stretch->last].size;
        const double memory_from = (double)policy_of(&run->info).memory_from;
        const bool memory = largest >= memory_from;
        // Memory's figures come only from sizes that count as memory.
        const double from = memory ? fmax(smallest, memory_from) : smallest;
        const double to = memory ? INFINITY : largest;
        Level *level = LIST_ADD(&run->levels);
        level->gbps = 1 / median_cost(&bandwidth, from, to);
        level->ns = median_cost(&latency, from, to);
        const double next_cost =
            i + 1 < stretches.count ? stretch[1].cost : curve.items[curve.count - 1].cost;
        if (!memory && next_cost > stretch->cost * bandwidth_step) {
            level->size = (uint64_t)edge_of(&curve, stretch, next_cost);
        }
        // Numbers would mislead if the smallest size is already past the first level.
        const bool numbered = curve.items[0].size <= 16 * 1024 && level->size;
        TEXT_SET(level->name, "%s",
                 memory     ? "memory"
                 : numbered ? label("L%zu", i + 1).text
                            : "unnamed");
        if (memory) {
            break;
        }
    }
    free(stretches.items);
    free(curve.items);
    free(bandwidth.items);
    free(latency.items);
}

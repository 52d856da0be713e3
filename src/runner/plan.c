#include "runner/plan.h"

#include "base/units.h"
#include "model/geometry.h"

#include <math.h>
#include <stdlib.h>

constexpr int MAIN_STREAMS = 16;

Settings settings_completed(const Settings *given) {
    Settings settings = *given;
    const uint32_t implied =
        (settings.streams.count ? BIT(PATTERN_STRIDED) | BIT(PATTERN_MULTI) : 0) |
        (settings.strides.count ? BIT(PATTERN_SPARSE) : 0);
    if (!settings.patterns) {
        settings.patterns = settings.quick ? BIT(PATTERN_TUNED) | implied : BIT(PATTERN_RANDOM) - 1;
    }
    settings.suites = settings.suites ? settings.suites : BIT(DEFAULT_SUITE);
    settings.ops = settings.ops ? settings.ops : BIT(OP_READ) | BIT(OP_WRITE) | BIT(OP_COPY);
    settings.data = settings.data ? settings.data : BIT(DATA_COUNT) - 1;
    settings.rounds = settings.rounds ? MIN(settings.rounds, MAX_ROUNDS) : DEFAULT_ROUNDS;
    return settings;
}

static void add_size(SizeList *sizes, uint64_t size) {
    if (sizes->count == 0 || size > sizes->items[sizes->count - 1]) {
        *LIST_ADD(sizes) = size;
    }
}

// A range that is meant to end in memory goes on where a GPU's cache is too large for that.
static uint64_t default_max(const SizeRange *range, const DeviceInfo *device) {
    const Policy policy = policy_of(device);
    return range->max >= GIB && !policy.is_cpu ? MAX(range->max, policy.reference_size)
                                               : range->max;
}

SizeList plan_sizes(const Settings *settings, const SizeRange *range, const DeviceInfo *device) {
    SizeList sizes = {};
    for (uint32_t i = 0; i < settings->sizes.count; i++) {
        add_size(&sizes, settings->sizes.values[i]);
    }
    if (sizes.count > 0) {
        return sizes;
    }
    // A lone bound past the other's default moves that one too.
    const uint64_t max = settings->max_size ? settings->max_size
                                            : MAX(default_max(range, device), settings->min_size);
    const uint64_t min = settings->min_size ? settings->min_size : MIN(range->min, max);
    const uint32_t steps = settings->steps ? settings->steps : range->steps;
    for (uint32_t step = 0;; step++) {
        const double size =
            ldexp((double)min, (int)(step / steps)) * exp2((double)(step % steps) / steps);
        const uint64_t rounded = (uint64_t)round(size / KIB) * KIB;
        add_size(&sizes, MIN(rounded, max));
        if (rounded >= max) {
            return sizes;
        }
    }
}

SizeList plan_sweep_sizes(const Settings *settings, const DeviceInfo *device) {
    return plan_sizes(settings, &suite_rows[DEFAULT_SUITE]->sizes, device);
}

Point plan_point(const PointKey *key, const DeviceInfo *device) {
    Point point = point_make(*key);
    point.bytes = key_has_repeats(key) ? 0 : point_bytes(key);
    point.shape = key->pattern == PATTERN_TUNED ? (Shape){} : fixed_shape(key, device);
    return point;
}

Point plan_point_like(const Point *other, const DeviceInfo *device) {
    Point point = plan_point(&other->key, device);
    point.pool_bytes = other->pool_bytes;
    point.is_reference = other->is_reference;
    return point;
}

typedef struct {
    PointList points;
    const Settings *settings;
    const DeviceInfo *device;
    SizeList sizes;
    uint64_t largest; // 0 if nothing fits
} Planner;

typedef enum { AT_EVERY_SIZE, AT_THE_LARGEST } Reach;

// At a size that counts as memory, warm data is as cold as any.
static void add_point(Planner *planner, PointKey key) {
    const uint32_t data = planner->settings->data;
    const bool may_be_cache =
        key_is_swept(&key) && key.size < policy_of(planner->device).memory_from;
    if ((data & BIT(DATA_WARM)) || !may_be_cache) {
        *LIST_ADD(&planner->points) = plan_point(&key, planner->device);
    }
    if ((data & BIT(DATA_COLD)) && may_be_cache && key.pattern == PATTERN_TUNED) {
        key.variant = VARIANT_COLD;
        *LIST_ADD(&planner->points) = plan_point(&key, planner->device);
    }
}

static void add_series(Planner *planner, PointKey key, Reach reach) {
    const SizeList *sizes = &planner->sizes;
    const uint64_t largest = planner->largest ? planner->largest : sizes->items[sizes->count - 1];
    FOR_EACH (const uint64_t, size, *sizes) {
        // --quick also lists what did not fit, or its figure could pass for that of a larger size.
        const bool wanted = reach == AT_THE_LARGEST ? *size == largest
                                                    : *size >= largest || !planner->settings->quick;
        if (wanted && planner->points.count <= MOST_POINTS) {
            key.size = *size;
            add_point(planner, key);
        }
    }
}

static void add_pattern(Planner *planner, Op op, Pattern pattern) {
    PointKey key = plain_key(op);
    key.pattern = pattern;
    if (pattern == PATTERN_TUNED || pattern == PATTERN_RANDOM) {
        add_series(planner, key, AT_EVERY_SIZE);
        return;
    }
    const bool sparse = pattern == PATTERN_SPARSE;
    const NumberList *given = sparse ? &planner->settings->strides : &planner->settings->streams;
    uint32_t *parameter = sparse ? &key.stride : &key.streams;
    for (uint32_t i = 0; i < given->count; i++) {
        *parameter = (uint32_t)given->values[i];
        add_series(planner, key, AT_EVERY_SIZE);
    }
    for (*parameter = sparse ? 2 : 1; !given->count && *parameter <= (sparse ? 64 : MAIN_STREAMS);
         *parameter *= 2) {
        add_series(planner, key, key.streams == MAIN_STREAMS ? AT_EVERY_SIZE : AT_THE_LARGEST);
    }
}

static void add_sweep(Planner *planner, const uint64_t largest[SWEEP_OP_COUNT]) {
    planner->sizes = plan_sweep_sizes(planner->settings, planner->device);
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        planner->largest = largest[op];
        for (Pattern pattern = 0; pattern < PATTERN_NONE; pattern++) {
            if ((planner->settings->ops & BIT(op)) &&
                (planner->settings->patterns & BIT(pattern))) {
                add_pattern(planner, op, pattern);
            }
        }
    }
    free(planner->sizes.items);
}

// A range that was meant for global memory is cut at the first size past local memory.
static void cut_to_local_memory(Planner *planner) {
    SizeList *sizes = &planner->sizes;
    size_t fitting = 0;
    while (fitting < sizes->count && sizes->items[fitting] + KIB <= planner->device->local_bytes) {
        fitting++;
    }
    sizes->count = planner->settings->sizes.count ? sizes->count : MIN(sizes->count, fitting + 1);
    planner->largest = fitting ? sizes->items[fitting - 1] : 0;
}

static void add_row(Planner *planner, Suite suite, const SeriesRow *row) {
    planner->sizes = plan_sizes(
        planner->settings, row->sizes ? row->sizes : &suite_rows[suite]->sizes, planner->device);
    planner->largest = 0;
    if (suite_rows[suite]->in_local_memory) {
        cut_to_local_memory(planner);
    }
    PointKey key = {suite, row->op, PATTERN_NONE, row->variant, .streams = 1, .stride = 1};
    for (; key.stride <= MAX(row->last_stride, 1); key.stride *= 2) {
        add_series(planner, key, row->last_stride ? AT_THE_LARGEST : AT_EVERY_SIZE);
    }
    free(planner->sizes.items);
}

PointList plan_points(const Settings *settings, const DeviceInfo *device,
                      const uint64_t largest[SWEEP_OP_COUNT]) {
    Planner planner = {.settings = settings, .device = device};
    if (suites_have_sweep(settings->suites)) {
        add_sweep(&planner, largest);
    }
    for (Suite suite = 0; suite < SUITE_COUNT; suite++) {
        for (size_t i = 0; (settings->suites & BIT(suite)) && i < suite_rows[suite]->series_count;
             i++) {
            add_row(&planner, suite, &suite_rows[suite]->series[i]);
        }
    }
    points_sort(&planner.points);
    return planner.points;
}

bool settings_check(const Settings *settings, Problem *problem) {
    const uint32_t patterns = suites_have_sweep(settings->suites) ? settings->patterns : 0;
    if (settings->streams.count && !(patterns & (BIT(PATTERN_STRIDED) | BIT(PATTERN_MULTI)))) {
        return fail(problem, PROBLEM_USAGE, "--streams needs the sweep's pattern strided or multi");
    }
    if (settings->strides.count && !(patterns & BIT(PATTERN_SPARSE))) {
        return fail(problem, PROBLEM_USAGE, "--stride needs the sweep's pattern sparse");
    }
    if (settings->data == BIT(DATA_COLD) && !(patterns & BIT(PATTERN_TUNED))) {
        return fail(problem, PROBLEM_USAGE, "--data cold needs the sweep's pattern tuned");
    }
    PointList points = plan_points(settings, &(DeviceInfo){}, (uint64_t[SWEEP_OP_COUNT]){});
    free(points.items);
    return points.count <= MOST_POINTS ||
           fail(problem, PROBLEM_USAGE,
                "that makes more than the limit of %d points: ask for fewer sizes", MOST_POINTS);
}

static bool list_admits(const NumberList *list, uint64_t value) {
    bool found = list->count == 0;
    for (uint32_t i = 0; i < list->count; i++) {
        found |= list->values[i] == value;
    }
    return found;
}

static bool flags_admit(uint32_t flags, uint32_t index) {
    return !flags || (flags & BIT(index));
}

bool settings_select(const Settings *given, const PointKey *key) {
    return (!key_is_cold(key) || flags_admit(given->data, DATA_COLD)) &&
           key->size >= given->min_size && (!given->max_size || key->size <= given->max_size) &&
           list_admits(&given->sizes, key->size) && flags_admit(given->suites, key->suite) &&
           flags_admit(given->ops, key->op) && flags_admit(given->patterns, key->pattern) &&
           (!key_has_streams(key) || list_admits(&given->streams, key->streams)) &&
           (key->pattern != PATTERN_SPARSE || list_admits(&given->strides, key->stride));
}

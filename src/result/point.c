#include "result/point.h"

#include "base/units.h"
#include "result/settings.h"

#include <math.h>

const char *const suite_names[] = {"sweep", "cache", "latency", "transfer", "local", NULL};
#define OP_NAME(constant, name, ...) name,
const char *const op_names[] = {SWEEP_OPERATIONS(OP_NAME) "upload", "download", "bidirectional",
                                NULL};
const char *const pattern_names[] = {"tuned", "strided", "multi", "sparse", "random", NULL};
const char *const variant_names[] = {"baseline-shape", "repeated", "dependent", "pageable",
                                     "pinned",         "mapped",   "driver",    "memcpy",
                                     "vector",         "scalar",   NULL};
const char *const layout_names[] = {"none", "grid",  "tile",  "run", "shuffle",
                                    "laps", "chain", "local", NULL};
const char *const status_names[] = {"skipped", "ok", "failed", NULL};
const char *const timer_names[] = {"host", "profiler", NULL};

#define OP_ROW(constant, name, inputs, writes, ...) {inputs, writes, {__VA_ARGS__}},
const Operation operations[SWEEP_OP_COUNT] = {SWEEP_OPERATIONS(OP_ROW)};

Point point_make(PointKey key) {
    Point point = {.key = key};
    point_reject(&point, STATUS_SKIPPED, "");
    return point;
}

void timing_clear(Timing *timing) {
    *timing = (Timing){.value = NAN, .low = NAN, .high = NAN};
}

void point_reject(Point *point, PointStatus status, const char *reason) {
    point->status = status;
    TEXT_SET(point->reason, "%s", reason);
    timing_clear(&point->timings[TIMER_HOST]);
    timing_clear(&point->timings[TIMER_PROFILER]);
}

static double dependent_loads(const Point *point) {
    return (double)point->bytes / sizeof(uint32_t);
}

double point_value(const Point *point, double ns) {
    return point->key.suite == SUITE_LATENCY ? ns / dependent_loads(point)
                                             : (double)point->bytes / ns;
}

double point_launch_ns(const Point *point, Timer timer) {
    const double value = point->timings[timer].value;
    return point->key.suite == SUITE_LATENCY ? value * dependent_loads(point)
                                             : (double)point->bytes / value;
}

double point_speedup(const Point *before, const Point *after, Timer timer) {
    const double ratio = after->timings[timer].value / before->timings[timer].value;
    return before->key.suite == SUITE_LATENCY ? 1 / ratio : ratio;
}

Timer point_best_timer(const Point *point) {
    return isnan(point->timings[TIMER_PROFILER].value) ? TIMER_HOST : TIMER_PROFILER;
}

double point_best_value(const Point *point) {
    return point->timings[point_best_timer(point)].value;
}

bool key_is_valid(const PointKey *key) {
    static const uint32_t variants[SUITE_COUNT] = {
        [SUITE_SWEEP] = BIT(VARIANT_NONE) | BIT(VARIANT_BASELINE_SHAPE),
        [SUITE_CACHE] = BIT(VARIANT_REPEATED),
        [SUITE_LATENCY] = BIT(VARIANT_DEPENDENT),
        [SUITE_TRANSFER] = BIT(VARIANT_MEMCPY + 1) - BIT(VARIANT_PAGEABLE),
        [SUITE_LOCAL] = BIT(VARIANT_VECTOR) | BIT(VARIANT_SCALAR),
    };
    const uint32_t sweep_ops = BIT(SWEEP_OP_COUNT) - 1;
    const uint32_t ops = key->suite == SUITE_SWEEP        ? sweep_ops
                         : key->suite != SUITE_TRANSFER   ? BIT(OP_READ)
                         : key->variant == VARIANT_DRIVER ? BIT(OP_WRITE) | BIT(OP_COPY)
                         : key->variant == VARIANT_MEMCPY ? BIT(OP_COPY)
                                                          : ~sweep_ops;
    const bool has_streams = key->pattern == PATTERN_STRIDED || key->pattern == PATTERN_MULTI;
    const bool has_stride = key->pattern == PATTERN_SPARSE || key->variant == VARIANT_SCALAR;
    return (variants[key->suite] & BIT(key->variant)) && (ops & BIT(key->op)) &&
           (key->suite == SUITE_SWEEP) == (key->pattern != PATTERN_NONE) && key->size % KIB == 0 &&
           key->size <= MAX_SIZE && key->streams <= (has_streams ? MAX_STREAMS : 1) &&
           key->stride <= (has_stride ? MAX_STRIDE : 1);
}

int key_compare(const PointKey *a, const PointKey *b) {
    const uint64_t fields[][2] = {
        {a->suite, b->suite},     {a->op, b->op},           {a->pattern, b->pattern},
        {a->variant, b->variant}, {a->streams, b->streams}, {a->stride, b->stride},
        {a->size, b->size},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i][0] != fields[i][1]) {
            return fields[i][0] < fields[i][1] ? -1 : 1;
        }
    }
    return 0;
}

bool key_same_series(const PointKey *a, const PointKey *b) {
    PointKey resized = *a;
    resized.size = b->size;
    return key_compare(&resized, b) == 0;
}

bool shape_equal(const Shape *a, const Shape *b) {
    return a->layout == b->layout && a->width == b->width && a->accesses == b->accesses &&
           a->group == b->group && a->pieces == b->pieces && a->streaming == b->streaming;
}

Label access_label(const PointKey *key) {
    Label name = {""};
    if (key->pattern != PATTERN_NONE) {
        TEXT_APPEND(name.text, " %s", pattern_names[key->pattern]);
    }
    if (key->variant != VARIANT_NONE && key->suite != SUITE_CACHE && key->suite != SUITE_LATENCY) {
        TEXT_APPEND(name.text, " %s", variant_names[key->variant]);
    }
    if (key->pattern == PATTERN_STRIDED || key->pattern == PATTERN_MULTI) {
        TEXT_APPEND(name.text, " ×%u", key->streams);
    }
    if (key->pattern == PATTERN_SPARSE || key->variant == VARIANT_SCALAR) {
        TEXT_APPEND(name.text, " stride %u", key->stride);
    }
    return name;
}

Label series_label(const PointKey *key) {
    return label("%s %s %s", key->suite == SUITE_SWEEP ? "" : suite_names[key->suite],
                 op_names[key->op], access_label(key).text);
}

Label key_label(const PointKey *key) {
    return label("%s at %s", series_label(key).text, format_size(key->size).text);
}

Label shape_label(const Shape *shape) {
    Label name =
        label("float%s ×%u, %s layout", shape->width > 1 ? label("%u", shape->width).text : "",
              shape->accesses, layout_names[shape->layout]);
    if (shape->layout == LAYOUT_RUN) {
        TEXT_APPEND(name.text, ", %u run%s a unit", shape->pieces, plural(shape->pieces));
    } else {
        TEXT_APPEND(name.text, ", groups of %u", shape->group);
    }
    if (shape->streaming) {
        TEXT_APPEND(name.text, ", streaming stores");
    }
    return name;
}

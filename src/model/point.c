#include "model/point.h"

#include "base/units.h"
#include "model/suites.h"

#include <math.h>

#define OP_NAME(constant, name, ...) name,
const char *const op_names[] = {SWEEP_OPERATIONS(OP_NAME) "upload", "download", "bidirectional",
                                nullptr};
const char *const pattern_names[] = {"tuned", "strided", "multi", "sparse", "random", nullptr};
const char *const variant_names[] = {"baseline-shape", "cold",   "repeated", "dependent",
                                     "pageable",       "pinned", "mapped",   "driver",
                                     "memcpy",         "vector", "scalar",   nullptr};
const char *const layout_names[] = {"none", "grid",  "tile",  "run",  "shuffle",
                                    "laps", "chain", "local", nullptr};
const char *const status_names[] = {"skipped", "ok", "failed", nullptr};
const char *const timer_titles[] = {"host clock", "profiler", nullptr};
const char *const timer_names[] = {"host", "profiler", nullptr};

#define OP_ROW(constant, name, inputs, writes, ...) {inputs, writes, {__VA_ARGS__}},
const Operation operations[SWEEP_OP_COUNT] = {SWEEP_OPERATIONS(OP_ROW)};

uint32_t buffers_of(Op op) {
    return operations[op].inputs + operations[op].writes;
}

Point point_make(PointKey key) {
    Point point = {.key = key};
    point_reject(&point, STATUS_PENDING, "");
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

bool point_is_alive(const Point *point) {
    return point->status == STATUS_OK || point->status == STATUS_PENDING;
}

bool point_needs_tuning(const Point *point) {
    return point->key.pattern == PATTERN_TUNED && point->shape.layout == LAYOUT_NONE &&
           point_is_alive(point);
}

bool profiler_exceeds(double profiler_ns, double host_ns, double tick_ns) {
    return profiler_ns > 1.02 * host_ns + tick_ns;
}

static double dependent_loads(const Point *point) {
    return (double)point->bytes / sizeof(uint32_t);
}

double point_value(const Point *point, double ns) {
    return unit_of(&point->key) == UNIT_LATENCY ? ns / dependent_loads(point)
                                                : (double)point->bytes / ns;
}

double point_launch_ns(const Point *point, Timer timer) {
    const double value = point->timings[timer].value;
    return unit_of(&point->key) == UNIT_LATENCY ? value * dependent_loads(point)
                                                : (double)point->bytes / value;
}

double point_speedup(const Point *before, const Point *after, Timer timer) {
    const double ratio = after->timings[timer].value / before->timings[timer].value;
    return unit_of(&before->key) == UNIT_LATENCY ? 1 / ratio : ratio;
}

Timer point_best_timer(const Point *point) {
    return isnan(point->timings[TIMER_PROFILER].value) ? TIMER_HOST : TIMER_PROFILER;
}

double point_best_value(const Point *point) {
    return point->timings[point_best_timer(point)].value;
}

bool key_is_swept(const PointKey *key) {
    return suite_is_swept(key->suite);
}

bool key_is_cold(const PointKey *key) {
    return key->variant == VARIANT_COLD;
}

bool key_has_streams(const PointKey *key) {
    return key->pattern == PATTERN_STRIDED || key->pattern == PATTERN_MULTI;
}

bool key_has_steady_proof(const PointKey *key) {
    return (key->op != OP_READ && !key_is_cold(key)) || unit_of(key) == UNIT_LATENCY;
}

PointKey plain_key(Op op) {
    return (PointKey){SUITE_SWEEP, op, PATTERN_STRIDED, VARIANT_NONE, .streams = 1, .stride = 1};
}

PointKey tuned_key(Op op, uint64_t size) {
    return (PointKey){SUITE_SWEEP,  op,          PATTERN_TUNED, VARIANT_NONE,
                      .streams = 1, .stride = 1, .size = size};
}

int compare_by_ranks(const uint64_t pairs[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pairs[i][0] != pairs[i][1]) {
            return pairs[i][0] < pairs[i][1] ? -1 : 1;
        }
    }
    return 0;
}

int key_compare(const PointKey *a, const PointKey *b) {
    const uint64_t fields[][2] = {
        {a->suite, b->suite},     {a->op, b->op},           {a->pattern, b->pattern},
        {a->variant, b->variant}, {a->streams, b->streams}, {a->stride, b->stride},
        {a->size, b->size},
    };
    return compare_by_ranks(fields, COUNT_OF(fields));
}

int by_key(const void *a, const void *b) {
    return key_compare(a, b);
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
    if (key->variant != VARIANT_NONE && suite_rows[key->suite]->series_count != 1) {
        TEXT_APPEND(name.text, " %s", variant_names[key->variant]);
    }
    if (key_has_streams(key)) {
        TEXT_APPEND(name.text, " ×%u", key->streams);
    }
    if (key->pattern == PATTERN_SPARSE || key->variant == VARIANT_SCALAR) {
        TEXT_APPEND(name.text, " stride %u", key->stride);
    }
    return name;
}

Label operation_label(const PointKey *key) {
    return label("%s %s", key_is_swept(key) ? "" : suite_names[key->suite], op_names[key->op]);
}

Label series_label(const PointKey *key) {
    return label("%s %s", operation_label(key).text, access_label(key).text);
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

// One measurement: what was measured, by which kernel, and what came of it.
#pragma once

#include "base/text.h"
#include "model/operations.h"

#include <stdint.h>

constexpr int MAX_ROUNDS = 50;

// Each has its row in suites.c, and its chart.
#define OTHER_SUITES(X)                                                                            \
    X(SUITE_CACHE, cache)                                                                          \
    X(SUITE_LATENCY, latency) X(SUITE_TRANSFER, transfer) X(SUITE_LOCAL, local)
#define SUITE_CONSTANT(constant, name) constant,
#define SUITE_NAME(constant, name) #name,
typedef enum { SUITE_SWEEP, OTHER_SUITES(SUITE_CONSTANT) SUITE_COUNT } Suite;

#define OP_CONSTANT(constant, ...) constant,
typedef enum {
    SWEEP_OPERATIONS(OP_CONSTANT) SWEEP_OP_COUNT,
    OP_UPLOAD = SWEEP_OP_COUNT,
    OP_DOWNLOAD,
    OP_BIDIRECTIONAL,
    OP_COUNT,
} Op;

typedef enum {
    PATTERN_TUNED,
    PATTERN_STRIDED,
    PATTERN_MULTI,
    PATTERN_SPARSE,
    PATTERN_RANDOM,
    PATTERN_NONE, // outside the sweep
} Pattern;

typedef enum {
    VARIANT_BASELINE_SHAPE, // sweep, by `check`: a tuned point in the shape that the baseline used
    VARIANT_COLD,      // sweep: tuned, with each launch on a part of a pool that no cache holds
    VARIANT_REPEATED,  // cache
    VARIANT_DEPENDENT, // latency
    VARIANT_PAGEABLE,  // transfer: upload, download, bidirectional
    VARIANT_PINNED,
    VARIANT_MAPPED,
    VARIANT_DRIVER, // transfer: the driver's own copy, and its fill as op "write"
    VARIANT_MEMCPY, // transfer: a copy on the host, without OpenCL
    VARIANT_VECTOR, // local: the best case, against size
    VARIANT_SCALAR, // local: 4-byte loads against `stride`, for bank conflicts
    VARIANT_NONE,
} Variant;

// How work-items share out a buffer; kernels/walks.cl describes the first four.
typedef enum {
    LAYOUT_NONE, // no kernel, or none chosen yet
    LAYOUT_GRID,
    LAYOUT_TILE,
    LAYOUT_RUN,
    LAYOUT_SHUFFLE,
    LAYOUT_LAPS,
    LAYOUT_CHAIN,
    LAYOUT_LOCAL,
} Layout;

// A result has no pending point once its run has ended.
typedef enum { STATUS_SKIPPED, STATUS_OK, STATUS_FAILED, STATUS_PENDING } PointStatus;

#define RUN_ENDED_FIRST "the run ended first"

typedef enum { TIMER_HOST, TIMER_PROFILER, TIMER_COUNT } Timer;

typedef struct {
    uint32_t inputs;
    bool writes;
    uint32_t weights[2];
} Operation;

extern const Operation operations[SWEEP_OP_COUNT];
// That it reads or writes, each of the point's size.
uint32_t buffers_of(Op op);

// Names in files and on the command line, indexed by the enums. Each list ends with nullptr, which
// is also the name of PATTERN_NONE and VARIANT_NONE.
extern const char *const suite_names[];
extern const char *const op_names[];
extern const char *const pattern_names[];
extern const char *const variant_names[];
extern const char *const layout_names[];
extern const char *const status_names[];
extern const char *const timer_names[];
extern const char *const timer_titles[]; // in a sentence

// What was measured. Points of two runs are the same point if their keys are equal.
typedef struct {
    Suite suite;
    Op op;
    Pattern pattern;
    Variant variant;
    uint32_t streams; // 1 where the pattern has no such parameter
    uint32_t stride;  // the same
    uint64_t size;
} PointKey;

// How it was measured.
typedef struct {
    Layout layout;
    uint32_t width;    // floats in a vector
    uint32_t accesses; // by one work-item, in one step
    uint32_t group;    // work-items in a group
    uint32_t pieces;   // LAYOUT_RUN: work-items for each compute unit
    uint32_t repeats;  // cache, latency and local: the work in one launch, chosen by time
    bool streaming;    // stores bypass the cache
} Shape;

typedef struct {
    double value; // GB/s, or ns per load in the latency suite; NAN without a figure
    double low;   // where a rerun lands, 95 times in 100; NAN from one round
    double high;
    uint32_t round_count;
    bool rounds_are_runs;        // in a folder's baseline; not saved
    double round_ns[MAX_ROUNDS]; // each round's median time for one launch
} Timing;

typedef struct {
    PointKey key;
    uint64_t bytes;
    uint64_t pool_bytes; // of each buffer of a cold point
    bool is_reference;   // not asked for, but added to measure memory itself
    PointStatus status;
    char reason[240];
    Shape shape;
    bool was_cut_short; // skipped only as the run ended; not saved
    bool launch_bound;  // the launch takes more than half of the host time
    bool maybe_cached;  // touches too little to count as memory
    Timing timings[TIMER_COUNT];
} Point;

// A pending point with no figures.
Point point_make(PointKey key);
void timing_clear(Timing *timing);
// Takes the point's figures away, and says why.
void point_reject(Point *point, PointStatus status, const char *reason);
// It has a figure, or is still to be measured.
bool point_is_alive(const Point *point);
bool point_needs_tuning(const Point *point);

// Whether an event claims to have lasted longer than the host waited for it.
bool profiler_exceeds(double profiler_ns, double host_ns, double tick_ns);

// The figure, in the unit of Timing.value, for a launch that took `ns`; and the reverse.
double point_value(const Point *point, double ns);
double point_launch_ns(const Point *point, Timer timer);
// Above 1 if `after` is the faster, in every suite.
double point_speedup(const Point *before, const Point *after, Timer timer);
// The profiler where the point has it, else the host clock.
Timer point_best_timer(const Point *point);
double point_best_value(const Point *point);

// Of the sweep, whose points have a pattern and give the headlines.
bool key_is_swept(const PointKey *key);
bool key_is_cold(const PointKey *key);
bool key_has_streams(const PointKey *key);
// Whether a verified launch does the same work as any other. That of a read for bandwidth
// also stores its sums, and that of a cold point finds its data in a cache.
bool key_has_steady_proof(const PointKey *key);
// Strided with one stream, at no size yet: the simplest kernel of an operation.
PointKey plain_key(Op op);
PointKey tuned_key(Op op, uint64_t size);
// As strcmp, by the first pair that differs.
int compare_by_ranks(const uint64_t pairs[][2], size_t count);
// Orders by series, then by size.
int key_compare(const PointKey *a, const PointKey *b);
// The same for qsort and bsearch, over keys or anything that starts with one.
int by_key(const void *a, const void *b);
bool key_same_series(const PointKey *a, const PointKey *b);
bool shape_equal(const Shape *a, const Shape *b);

Label access_label(const PointKey *key);    // "multi ×16", "pinned"
Label operation_label(const PointKey *key); // "copy", "transfer upload"
Label series_label(const PointKey *key);    // "copy multi ×16", "transfer upload pinned"
Label key_label(const PointKey *key);       // the same, then "at 64 MiB"
Label shape_label(const Shape *shape);      // "float4 ×2, tile layout, groups of 256"

// The suites. Each is one row, and nothing outside this table asks which suite a point is of.
#pragma once

#include "model/device_info.h"
#include "model/point.h"

#define DEFAULT_SUITE SUITE_SWEEP

typedef enum { UNIT_RATE, UNIT_LATENCY } Unit;
extern const char *const unit_names[]; // "GB/s", "ns"

// What launches and proves a point.
typedef enum {
    TRIAL_KERNEL, // kernels/<operation>.cl in the sweep, and else kernels/<suite>.cl
    TRIAL_TRANSFER,
} TrialKind;

typedef struct {
    uint64_t min;
    uint64_t max;
    uint32_t steps; // for each doubling
} SizeRange;

// Series with one title share a panel of the suite's chart.
typedef struct {
    const char *title;
    const char *x_name;
    const char *y_name;
    bool logarithmic;
    bool with_peak;
} PanelRow;

// Points that the planner makes, one at each size.
typedef struct {
    Op op;
    Variant variant;
    uint32_t last_stride; // if not 0: at the largest size only, for strides that double up to this
    const SizeRange *sizes; // nullptr for the suite's
    bool gives_link_rate;   // at its largest size, which is therefore timed like a headline
    Shape shape;
    Shape cpu_shape; // also where groups are too small for a team that reads a block together
    const PanelRow *panel;
    const char *line; // its name there
} SeriesRow;

typedef struct {
    Unit unit;
    SizeRange sizes; // by default
    TrialKind trial;
    const SeriesRow *series; // the sweep has none: its series follow from the options
    size_t series_count;
    double drift; // between runs, where that is more than a device's own; see analysis/noise.h
    const char *heading;
    bool in_local_memory;
    bool through_host; // over the link, or in the host's memory, and as noisy as that
    bool shows_levels; // its curve steps at the end of each cache
} SuiteRow;

extern const SuiteRow *const suite_rows[SUITE_COUNT];

// nullptr in the sweep.
const SeriesRow *series_row_of(const PointKey *key);
Unit unit_of(const PointKey *key);
bool suite_is_swept(Suite suite);
// Whether these flags, with a bit for each suite, have the sweep.
bool suites_have_sweep(uint32_t suites);
// Over the link, or in the host's memory.
bool key_goes_through_host(const PointKey *key);
// By the host's own cores, as a driver does for pageable memory.
bool key_is_copied_by_host(const PointKey *key);
// Whether the work in one launch is chosen by time.
bool key_has_repeats(const PointKey *key);
// Whether some options could have planned it.
bool key_is_valid(const PointKey *key);
// The shape of every point that is not tuned.
Shape fixed_shape(const PointKey *key, const DeviceInfo *device);

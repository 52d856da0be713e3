// One device's run against its baseline. docs/regressions.md explains the method.
#pragma once

#include "analysis/slowdown.h"
#include "model/result.h"

typedef enum {
    CHANGE_NONE,
    CHANGE_SLOWER,
    CHANGE_UNSTEADY, // slower, but only in the median, on a busy device, or alone on a noisy one
    CHANGE_FASTER,
    CHANGE_SLIGHTLY_SLOWER, // beyond the noise, but under the threshold
    CHANGE_SLIGHTLY_FASTER,
    CHANGE_BROKE, // failed, and did not in the baseline
    CHANGE_LOST,  // had a figure, and is now skipped
    CHANGE_STILL_FAILING,
    CHANGE_GAINED,     // has a figure now
    CHANGE_RETUNED,    // slower only in the tuner's new shape
    CHANGE_NO_FIGURES, // skipped, with nothing lost
    CHANGE_COUNT,
} Change;

extern const char *const change_names[];

typedef struct {
    const Point *base; // nullptr for a failed point that the baseline lacks
    const Point *now;
    const Point *in_old_shape; // or nullptr
    bool is_headline;
    bool is_lone; // slower in its fast round too, but the host may explain it
    Change change;
    Outcome outcome;    // of its figures
    Timer timer;        // that the rest comes from
    double percent;     // change in speed; NAN without two figures
    double low_percent; // its 95% interval; NAN if the noise is unknown
    double high_percent;
    double old_shape_percent;
    Allowance allowance;
} PointChange;

typedef struct {
    double threshold_percent; // NAN for the default
    bool allow_known_failures;
    bool is_narrowed; // the new run has just those of the baseline's points that the user chose
    bool in_turns;    // the two were measured in turns, round by round
    uint32_t planned_rounds; // of a new run that may have been given more; else 0
} Tolerance;

typedef struct {
    const DeviceRun *base;
    const DeviceRun *now;
    Tolerance tolerance;       // with its threshold settled
    LIST(PointChange) changes; // sorted by key
    size_t counts[CHANGE_COUNT];
    size_t only_in_base;
    size_t only_in_new;
    KeyList lacking; // the baseline's headlines that the new run does not have
} DeviceComparison;

double threshold_for(const DeviceInfo *device, double given_percent);

DeviceComparison compare_runs(const DeviceRun *base, const DeviceRun *now,
                              const Tolerance *tolerance);
void device_comparison_free(DeviceComparison *comparison);

// nullptr if the two have no such point in common.
const PointChange *change_at(const DeviceComparison *comparison, const PointKey *key);
bool change_is_regression(const DeviceComparison *comparison, Change change);
// A fault of the driver that belongs to no point.
bool comparison_has_new_fault(const DeviceComparison *comparison);
bool comparison_regressed(const DeviceComparison *comparison);
// Points with a figure in both runs.
size_t comparison_figures(const DeviceComparison *comparison);

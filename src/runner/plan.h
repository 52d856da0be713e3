// From settings to the list of points. Pure.
#pragma once

#include "model/result.h"

constexpr int MOST_POINTS = 20000;
constexpr int DEFAULT_ROUNDS = 3;

// Fills in the suites, operations, patterns, data and rounds that were left to the default. The
// functions that take `settings` need that done.
Settings settings_completed(const Settings *given);
// Refuses settings that contradict each other or ask for too many points.
bool settings_check(const Settings *settings, Problem *problem);

typedef LIST(uint64_t) SizeList;

// Ascending.
SizeList plan_sizes(const Settings *settings, const SizeRange *range, const DeviceInfo *device);
SizeList plan_sweep_sizes(const Settings *settings, const DeviceInfo *device);

Point plan_point(const PointKey *key, const DeviceInfo *device);
// The same point, with its pool, to be measured anew.
Point plan_point_like(const Point *other, const DeviceInfo *device);

// Every point, sorted and not yet measured. `largest` is the largest size that the device can run
// for each operation of the sweep.
PointList plan_points(const Settings *settings, const DeviceInfo *device,
                      const uint64_t largest[SWEEP_OP_COUNT]);

// Whether the options that were given select this point of a baseline.
bool settings_select(const Settings *given, const PointKey *key);

// Measuring again what a baseline measured.
#pragma once

#include "analysis/point_changes.h"
#include "runner/crew.h"

// The baseline's points that the options select, not yet measured. Each tuned point comes twice:
// to be tuned afresh, and in the baseline's shape. A cold one only keeps that shape.
PointList recheck_plan(const DeviceRun *base, const Settings *given, const DeviceInfo *device);

// Measures the points that seem slower again, in more rounds, and puts the new figures in their
// place. On shared memory it keeps trying for a while. Returns whether that ran to its end.
bool recheck_suspects(Crew *crew, const Settings *settings, const DeviceRun *base, DeviceRun *run,
                      const Tolerance *tolerance);

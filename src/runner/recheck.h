// Measuring again what a baseline measured.
#pragma once

#include "analysis/point_changes.h"
#include "runner/crew.h"

// The baseline's points that the options select, not yet measured. Each tuned point comes twice:
// to be tuned afresh, and in the baseline's shape. A cold one only keeps that shape.
PointList recheck_plan(const DeviceRun *base, const Settings *given, const DeviceInfo *device);

// The second look: adds rounds to the points that seem slower, twice as many as they have, and on a
// noisy device more for a while. Returns whether that ran to its end.
bool recheck_suspects(Crew *crew, const Settings *settings, const DeviceRun *base, DeviceRun *run,
                      const Tolerance *tolerance);

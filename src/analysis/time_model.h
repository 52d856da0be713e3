// Time against bytes: the measured curves, and the straight line through the cold one.
#pragma once

#include "model/result.h"

// Of every point that it is about, or there is no model.
constexpr double MODEL_FITS_WITHIN = 0.03;

typedef LIST(const Point *) Curve;

// The tuned points that have a figure by this timer, in ascending size. Those that count as memory
// are on both curves. Free `items`.
Curve curve_of(const DeviceRun *run, Op op, Timer timer, Data data);

TimeModel time_model_fit(const DeviceRun *run, Op op, Timer timer);

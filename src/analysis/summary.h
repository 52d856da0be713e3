// From a run's rounds to its figures, marks and headlines.
#pragma once

#include "model/result.h"

// Everything that follows from the points; then call verdict_judge.
void summarise(DeviceRun *run);

// The point behind an operation's headline, or nullptr. While a run lasts, it is the one expected.
const Point *headline_point(const DeviceRun *run, Op op);
// The same for its figure of memory: at a size that counts as memory, or the largest that fits.
const Point *memory_point(const DeviceRun *run, Op op);
bool has_memory_figure(const DeviceRun *run, Op op);
// The figure that the verdict, --require and fleet judge: that of memory, or else the headline.
const Headline *judged_headline(const DeviceRun *run, Op op);
const Point *judged_point(const DeviceRun *run, Op op);
// Whether that figure is beyond any cache.
bool counts_as_memory(const DeviceRun *run, Op op);

// The first tuned point above `size` that has no figure, if the device could not run it; else
// nullptr.
const Point *refused_above(const DeviceRun *run, Op op, uint64_t size);

// Whether the curve has flattened at this point, which may be nullptr, and counts as memory there.
Answer plateau_at(const DeviceRun *run, const Point *top);

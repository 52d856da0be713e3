// What a result's points add up to, in words and small tables.
#pragma once

#include "model/result.h"
#include "report/document.h"

void peak_describe(const DeviceRun *run, Document *document);
// The launch cost, the profiler, and the model of a launch's time.
void timers_describe(const DeviceRun *run, Document *document);
// Nothing for a file that does not say.
void verification_describe(const DeviceRun *run, Document *document);
// Levels, host link and local memory, for the suites that ran.
void suites_describe(const DeviceRun *run, Document *document);
// Where one pointer wins, and where many do: in full, and in one line.
void pointers_describe(const DeviceRun *run, Document *document);
void pointers_sum_up(const DeviceRun *run, Document *document);
// The headlines with their kernels, and where the peak comes from.
void headlines_describe(const DeviceRun *run, Document *document);
// The verdict and the figures behind it, in 20 lines of 80 columns.
void answer_describe(const DeviceRun *run, Document *document);
// For several devices: their order by what was measured, and where a GPU overtakes the CPU.
void ranking_describe(const Result *result, Document *document);

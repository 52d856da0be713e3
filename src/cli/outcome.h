// Turning a result into messages on stderr and an exit status.
#pragma once

#include "cli/options.h"

// Applies --peak to a saved result. One figure cannot serve devices of several models.
bool apply_peak(const Options *options, Result *result, Error *error);
bool peak_suits_devices(const Options *options, const Result *result, Error *error);

// Refuses, before measuring, a --require that a run of these sizes and operations cannot judge.
bool check_requirement_early(const Options *options, const Result *result, uint32_t ops,
                             uint64_t largest_size, Error *error);
ExitStatus judge_requirement(const Options *options, const Result *result);

// On stderr, unless the report shows them on the same terminal.
void print_obstacles(const Options *options, const TextList *obstacles);

// Prints warnings and faults, and returns the status that they and an interruption call for.
ExitStatus report_trouble(const Result *result, bool shown_on_stdout);

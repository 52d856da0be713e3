// Turning a result into messages on stderr and an exit status.
#pragma once

#include "analysis/comparison.h"
#include "cli/options.h"

ExitStatus judge_requirement(const Options *options, const Result *result);

// What no row of a CSV has room for: on stderr, unless the report shows it on the same terminal.
void print_problems(const Options *options, const TextList *problems);
void print_comparison_problems(const Options *options, const Comparison *comparison);

// Joins a live comparison's status to that of all else, and obeys --bisect.
ExitStatus status_with_comparison(const Options *options, ExitStatus status,
                                  const Comparison *comparison);

// Its warnings, faults and failed points, under the name of its side.
void print_trouble_of(const char *side, const DeviceRun *run);
// Prints warnings and faults, and returns the status that they, an interruption or a run with no
// figure call for.
ExitStatus report_trouble(const Result *result, bool shown_on_stdout);

// Whole results against a baseline: which device goes with which, and the verdict on them all.
#pragma once

#include "analysis/findings.h"

typedef struct {
    const NamedResult *file;
    DeviceComparison points;
    FindingList findings;
    TextList doubts;
    TextList differences;
} Pair;

typedef struct {
    const NamedResult *files; // the first is the baseline
    size_t file_count;
    LIST(Pair) pairs;
    TextList missing;   // devices of the baseline that a new run lacks; each is a regression
    TextList obstacles; // why this comparison cannot pass, whatever its figures
} Comparison;

Comparison compare_results(const NamedResult *files, size_t count, const Tolerance *tolerance);
void comparison_free(Comparison *comparison);

Outcome pair_outcome(const Pair *pair);
// The gravest, leaving obstacles aside.
Outcome comparison_outcome(const Comparison *comparison);
ExitStatus comparison_status(const Comparison *comparison);
const char *comparison_verdict(const Comparison *comparison);
// Wrong data or another fault, unless the baseline had it too and the user allows that.
bool comparison_has_fault(const Comparison *comparison);
bool comparison_has_figures(const Comparison *comparison);

// The file's name, or "this run".
const char *result_name(const NamedResult *file);

// The one decision: is this really slower? All but the threshold are natural logarithms.
#pragma once

#include "base/problem.h"

// For a whole comparison, fleet or trend.
constexpr double FALSE_ALARM_RATE = 0.005;

// In order of gravity.
typedef enum { OUTCOME_PASS, OUTCOME_INCONCLUSIVE, OUTCOME_REGRESSION } Outcome;
extern const char *const outcome_names[];
// The verdict where input is unreadable, incomplete or unrelated.
#define CANNOT_JUDGE "cannot judge"

ExitStatus outcome_status(Outcome outcome);

// It owes nothing to the new run's times, so no slower round can loosen it.
typedef struct {
    double noise; // the largest drop that chance explains
    double threshold_percent;
} Allowance;

typedef struct {
    double median; // of the new rounds, against the reference
    double fast;   // of the fast round, which interference has slowed least
} Drop;

// Beyond both the threshold and the noise.
bool exceeds(double drop, Allowance allowance);
// The smallest drop that does.
double visible_drop_percent(Allowance allowance);
// Whether that is at most twice the threshold.
bool sees_enough(Allowance allowance);

Outcome judge_drop(Drop drop, Allowance allowance, bool is_headline);

#include "analysis/slowdown.h"

#include <math.h>

const char *const outcome_names[] = {"pass", "inconclusive", "regression"};

ExitStatus outcome_status(Outcome outcome) {
    return outcome == OUTCOME_PASS         ? EXIT_FINE
           : outcome == OUTCOME_REGRESSION ? EXIT_CHECK_FAILED
                                           : EXIT_USAGE;
}

static double limit_of(Allowance allowance) {
    return fmax(allowance.noise, -log1p(-fmin(allowance.threshold_percent / 100, 0.999)));
}

bool exceeds(double drop, Allowance allowance) {
    return drop > limit_of(allowance);
}

double visible_drop_percent(Allowance allowance) {
    return -100 * expm1(-limit_of(allowance));
}

bool sees_enough(Allowance allowance) {
    return isfinite(allowance.noise) &&
           visible_drop_percent(allowance) <= 2 * allowance.threshold_percent;
}

// How large the true drop may be: chance hides half of the noise about one time in twenty.
static double possible_drop_percent(double drop, Allowance allowance) {
    return -100 * expm1(-drop - allowance.noise / 2);
}

Outcome judge_drop(Drop drop, Allowance allowance, bool is_headline) {
    if (exceeds(drop.fast, allowance)) {
        return OUTCOME_REGRESSION;
    }
    const bool in_doubt =
        is_headline
            ? exceeds(drop.median, allowance) || !sees_enough(allowance) ||
                  possible_drop_percent(drop.median, allowance) > 2 * allowance.threshold_percent
            : exceeds(drop.median / 2, allowance);
    return in_doubt ? OUTCOME_INCONCLUSIVE : OUTCOME_PASS;
}

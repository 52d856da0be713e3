// Why a comparison without a regression still cannot pass, and what would help.
#include "analysis/findings.h"

#include <math.h>

static const char *remedy(const DeviceComparison *comparison) {
    return comparison->tolerance.in_turns
               ? "Allow more --time, use an idle device, or raise --threshold"
           : comparison->base->merged_runs
               ? "Take the runs that differ out of the folder, which bwsweep trend shows, or use "
                 "bwsweep ab, or raise --threshold"
               : "Use more --rounds on an idle device, or bwsweep ab, or raise --threshold";
}

static void doubt_sight(const DeviceComparison *comparison, TextList *doubts) {
    const PointChange *worst = nullptr;
    size_t headlines = 0;
    bool noise_is_unknown = false;
    FOR_EACH (const PointChange, change, comparison->changes) {
        headlines += change->is_headline;
        noise_is_unknown |= change->is_headline && isnan(change->low_percent);
        if (change->is_headline && change->outcome == OUTCOME_INCONCLUSIVE &&
            (change->change != CHANGE_UNSTEADY || !sees_enough(change->allowance)) &&
            (!worst || change->allowance.noise > worst->allowance.noise)) {
            worst = change;
        }
    }
    const double needed = 2 * comparison->tolerance.threshold_percent;
    if (noise_is_unknown) {
        text_list_add(doubts, "one round does not show the noise, so no drop can be ruled out. %s",
                      comparison->tolerance.in_turns
                          ? "Allow more --time and --rounds"
                          : "Record the baseline with 3 --rounds or more");
    } else if (worst && !sees_enough(worst->allowance)) {
        text_list_add(
            doubts,
            "%s is too noisy: only a drop of %.3g%% could have shown, and a pass needs %g%%. %s",
            key_label(&worst->base->key).text, visible_drop_percent(worst->allowance), needed,
            remedy(comparison));
    } else if (worst) {
        const double percent =
            isnan(worst->old_shape_percent) ? worst->percent : worst->old_shape_percent;
        text_list_add(doubts,
                      "%s is at %s, and only a drop of %.3g%% could have shown, so one of %g%% "
                      "cannot be ruled out. %s",
                      key_label(&worst->base->key).text, format_change(percent).text,
                      visible_drop_percent(worst->allowance), needed, remedy(comparison));
    } else if (headlines + comparison->lacking.count == 0) {
        text_list_add(doubts, "no headline has a figure in both runs");
    }
}

static void doubt_rounds(const DeviceComparison *comparison, TextList *doubts) {
    const PointChange *first = nullptr;
    size_t count = 0;
    FOR_EACH (const PointChange, change, comparison->changes) {
        if (change->change == CHANGE_UNSTEADY && change->outcome == OUTCOME_INCONCLUSIVE &&
            !change->is_lone) {
            first = !first || (change->is_headline && !first->is_headline) ? change : first;
            count++;
        }
    }
    if (first) {
        text_list_add(doubts,
                      "%s %s slower in most rounds but not in all, which other work may explain. "
                      "Use more --rounds on an idle device, or bwsweep ab",
                      key_label(&first->base->key).text,
                      count > 1 ? label("and %zu more are", count - 1).text : "is");
    }
}

static void doubt_lone(const DeviceComparison *comparison, TextList *doubts) {
    FOR_EACH (const PointChange, change, comparison->changes) {
        if (change->is_lone) {
            text_list_add(doubts,
                          "%s is slower alone, by no more than this host moved a point within the "
                          "baseline. Use bwsweep ab",
                          key_label(&change->base->key).text);
        }
    }
}

TextList doubts_of(const DeviceComparison *comparison) {
    TextList doubts = {};
    const bool in_turns = comparison->tolerance.in_turns;
    if (comparison->lacking.count) {
        text_list_add(&doubts,
                      "the new run lacks %zu of the baseline's headlines, such as %s. Measure with "
                      "the baseline's options, as bwsweep check does",
                      comparison->lacking.count, key_label(comparison->lacking.items).text);
    }
    if (!in_turns && run_was_busy(comparison->base)) {
        text_list_add(&doubts, "the device was busy with other work during the baseline, which "
                               "may hide any drop. Record it anew on an idle device");
    }
    if (!in_turns && run_was_busy(comparison->now)) {
        text_list_add(&doubts, "the device was busy with other work, which may cause or hide any "
                               "drop. Measure again on an idle device");
    } else {
        doubt_rounds(comparison, &doubts);
        doubt_lone(comparison, &doubts);
    }
    doubt_sight(comparison, &doubts);
    return doubts;
}

#include "analysis/findings.h"

#include "analysis/point_names.h"
#include "analysis/statistics.h"
#include "base/units.h"

#include <math.h>
#include <stdlib.h>

typedef LIST(const PointChange *) Group;

typedef struct {
    const DeviceComparison *comparison;
    bool *explained; // in step with the changes
    FindingList findings;
} Narrator;

Label format_change(double percent) {
    if (isnan(percent)) {
        return label("-");
    }
    return label("%s%.*f%%",
                 percent <= -0.05  ? "−"
                 : percent >= 0.05 ? "+"
                                   : "",
                 fabs(percent) < 9.95, fabs(percent));
}

Label format_change_within(double percent, double low_percent, double high_percent) {
    const double margin = high_percent - percent;
    const Label change = format_change(percent);
    return !isfinite(margin) ? change
           : margin < 20     ? label("%s ±%.*f%%", change.text, margin < 9.95, fmax(margin, 0.1))
                             : label("%s (%s to %s)", change.text, format_change(low_percent).text,
                                     format_change(high_percent).text);
}

static Finding *add_finding(Narrator *narrator, Change change, size_t points) {
    Finding *finding = LIST_ADD(&narrator->findings);
    *finding = (Finding){change, change_is_regression(narrator->comparison, change), points, ""};
    return finding;
}

static double median_of(const Group *group, double (*figure)(const PointChange *)) {
    double *values = allocate_zeroed(group->count, sizeof *values);
    size_t count = 0;
    FOR_EACH (const PointChange *, change, *group) {
        values[count] = figure(*change);
        count += isnan(values[count]) ? 0 : 1;
    }
    const double median = sort_for_median(values, count);
    free(values);
    return median;
}

static double added_ns(const PointChange *change) {
    return point_launch_ns(change->now, TIMER_HOST) - point_launch_ns(change->base, TIMER_HOST);
}

static double percent_of(const PointChange *change) {
    return change->percent;
}

static double margin_of(const PointChange *change) {
    return change->high_percent - change->percent;
}

static double old_shape_percent_of(const PointChange *change) {
    return change->old_shape_percent;
}

static Change direction_of(Change change) {
    return change == CHANGE_UNSTEADY || change == CHANGE_SLIGHTLY_SLOWER ? CHANGE_SLOWER
           : change == CHANGE_SLIGHTLY_FASTER                            ? CHANGE_FASTER
                                                                         : change;
}

// When most launch-bound points moved, and by the same time, the launch itself has changed.
static void explain_by_launch_cost(Narrator *narrator, Change direction) {
    const DeviceComparison *comparison = narrator->comparison;
    Group bound = {};
    size_t moved = 0;
    FOR_EACH (const PointChange, change, comparison->changes) {
        if (!isnan(change->percent) && change->base->launch_bound) {
            *LIST_ADD(&bound) = change;
            moved += change->change == direction;
        }
    }
    const double shift_ns = median_of(&bound, added_ns);
    size_t alike = 0;
    FOR_EACH (const PointChange *, change, bound) {
        alike += fabs(added_ns(*change) / shift_ns - 1) < 0.5;
    }
    if (moved > 0 && bound.count >= 3 && 3 * alike > 2 * bound.count &&
        (shift_ns > 0) == (direction == CHANGE_SLOWER)) {
        Finding *finding = add_finding(narrator, direction, 0);
        TEXT_SET(finding->text, "every launch costs %s %s", format_duration(fabs(shift_ns)).text,
                 shift_ns > 0 ? "more" : "less");
        FOR_EACH (const PointChange, change, comparison->changes) {
            const Change own = direction_of(change->change);
            if (own == direction && fabs(added_ns(change)) < 2 * fabs(shift_ns)) {
                narrator->explained[change - comparison->changes.items] = true;
                finding->points++;
            }
        }
    }
    free(bound.items);
}

static Label name_group(const DeviceComparison *comparison, const Group *group) {
    KeyList part = {};
    KeyList all = {};
    FOR_EACH (const PointChange *, change, *group) {
        *LIST_ADD(&part) = (*change)->now->key;
    }
    FOR_EACH (const PointChange, change, comparison->changes) {
        if (change->change != CHANGE_NO_FIGURES) {
            *LIST_ADD(&all) = change->now->key;
        }
    }
    const Label name = name_points(&part, &all);
    free(part.items);
    free(all.items);
    return name;
}

static const char *why_unsteady(const Narrator *narrator, const PointChange *change) {
    return run_was_busy(narrator->comparison->now) ? ", on a busy device"
           : change->is_lone                       ? ", which the host may explain"
                                                   : ", but not in the fastest rounds";
}

static void tell(Narrator *narrator, const Group *group, bool by_shape) {
    const PointChange *first = group->items[0];
    Finding *finding = add_finding(narrator, first->change, group->count);
    TEXT_SET(finding->text, "%s", name_group(narrator->comparison, group).text);
    const bool old_shape_stopped = first->in_old_shape && first->in_old_shape->status != STATUS_OK;
    const char *reason = (old_shape_stopped ? first->in_old_shape : first->now)->reason;
    if (old_shape_stopped) {
        TEXT_APPEND(finding->text, ": the old shape has no figure (%s)", reason);
    } else if (by_shape) {
        TEXT_APPEND(finding->text, ": old shape %s, retuned %s",
                    format_change(median_of(group, old_shape_percent_of)).text,
                    format_change(median_of(group, percent_of)).text);
    } else if (first->change == CHANGE_SLIGHTLY_SLOWER || first->change == CHANGE_SLIGHTLY_FASTER) {
        const double percent = median_of(group, percent_of);
        const double margin = median_of(group, margin_of);
        TEXT_APPEND(finding->text, ": %s",
                    format_change_within(percent, percent - margin, percent + margin).text);
    } else if (!isnan(first->percent)) {
        TEXT_APPEND(finding->text, ": %s%s", format_change(median_of(group, percent_of)).text,
                    first->change == CHANGE_UNSTEADY ? why_unsteady(narrator, first) : "");
    } else if (first->change == CHANGE_GAINED) {
        TEXT_APPEND(finding->text, ": has a figure now");
    } else {
        TEXT_APPEND(finding->text, ": %s (%s)",
                    first->change == CHANGE_LOST    ? "now skipped"
                    : first->change == CHANGE_BROKE ? "now fails"
                                                    : "fails, as in the baseline",
                    reason);
    }
}

// Whether the two shapes tell different stories.
static bool shapes_disagree(const DeviceComparison *comparison, const PointChange *change) {
    return change->change == CHANGE_RETUNED ||
           ((change->change == CHANGE_SLOWER || change->is_lone) &&
            fabs(change->percent - change->old_shape_percent) >
                fmax(comparison->tolerance.threshold_percent, fabs(change->old_shape_percent) / 2));
}

static void tell_by_operation(Narrator *narrator, Change kind, bool by_shape) {
    const DeviceComparison *comparison = narrator->comparison;
    Group group = {};
    FOR_EACH (const PointChange, change, comparison->changes) {
        if (change->change != kind || narrator->explained[change - comparison->changes.items] ||
            shapes_disagree(comparison, change) != by_shape) {
            continue;
        }
        if (group.count && (!same_operation(&group.items[0]->now->key, &change->now->key) ||
                            group.items[0]->is_lone != change->is_lone)) {
            tell(narrator, &group, by_shape);
            group.count = 0;
        }
        *LIST_ADD(&group) = change;
    }
    if (group.count) {
        tell(narrator, &group, by_shape);
    }
    free(group.items);
}

FindingList findings_of(const DeviceComparison *comparison) {
    static const Change order[] = {CHANGE_BROKE,           CHANGE_LOST,     CHANGE_SLOWER,
                                   CHANGE_STILL_FAILING,   CHANGE_UNSTEADY, CHANGE_RETUNED,
                                   CHANGE_SLIGHTLY_SLOWER, CHANGE_FASTER,   CHANGE_SLIGHTLY_FASTER,
                                   CHANGE_GAINED};
    Narrator narrator = {comparison,
                         .explained = allocate_zeroed(comparison->changes.count, sizeof(bool))};
    FOR_EACH (const Notice, fault, comparison->now->faults) {
        Finding *finding = add_finding(
            &narrator, comparison_has_new_fault(comparison) ? CHANGE_BROKE : CHANGE_STILL_FAILING,
            0);
        TEXT_SET(finding->text, "%s", fault->text);
    }
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (order[i] == CHANGE_SLOWER || order[i] == CHANGE_FASTER) {
            explain_by_launch_cost(&narrator, order[i]);
        }
        tell_by_operation(&narrator, order[i], false);
        tell_by_operation(&narrator, order[i], true);
    }
    free(narrator.explained);
    return narrator.findings;
}

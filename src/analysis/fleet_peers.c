// Judging each device of a model against the others, and against its peak.
#include "analysis/findings.h"
#include "analysis/fleet.h"
#include "analysis/noise.h"
#include "analysis/statistics.h"
#include "base/units.h"

#include <math.h>
#include <stdlib.h>

// Those that were measured as most of the model were.
typedef struct {
    size_t count;
    double variances[2]; // the typical one of the others, for a noisier and for a quieter device
    unsigned degrees;
} Peers;

// A figure by host clock includes the launch, so it is no peer of one by the profiler.
// The better conditions sort last, and so win a tie.
static int by_conditions(const FleetFigure *left, const FleetFigure *right) {
    if (left->size != right->size) {
        return left->size < right->size ? -1 : 1;
    }
    return left->timer != right->timer ? (int)left->timer - (int)right->timer
                                       : (int)right->pattern - (int)left->pattern;
}

static int by_conditions_then_rate(const void *a, const void *b) {
    const FleetFigure *left = *(FleetFigure *const *)a;
    const FleetFigure *right = *(FleetFigure *const *)b;
    const int order = by_conditions(left, right);
    return order ? order : (left->gbps > right->gbps) - (left->gbps < right->gbps);
}

// The better half sets the standard: the reference is the upper median, so that of two devices the
// slower is judged by the faster, and the noise is the lower median.
static Peers take_as_peers(FleetFigure *const *figures, size_t count) {
    Peers peers = {.count = count};
    double *variances = allocate_zeroed(count, sizeof *variances);
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        figures[i]->reference = figures[count / 2]->gbps;
        variances[known] = figures[i]->variance;
        known += isnan(variances[known]) ? 0 : 1;
        peers.degrees += figures[i]->degrees;
    }
    sort_for_median(variances, known);
    for (size_t i = 0; i < COUNT_OF(peers.variances); i++) {
        peers.variances[i] =
            known ? variances[MIN((MAX(known, 2) - 2) / 2 + i, known - 1)] : INFINITY;
    }
    free(variances);
    return peers;
}

static Peers find_peers(const Model *model, Op op) {
    LIST(FleetFigure *) figures = {};
    for (size_t i = 0; i < model->count; i++) {
        if (!isnan(model->members[i].figures[op].gbps) && !model->members[i].was_busy) {
            *LIST_ADD(&figures) = &model->members[i].figures[op];
        }
    }
    if (!figures.items) {
        return (Peers){};
    }
    qsort(figures.items, figures.count, sizeof(FleetFigure *), by_conditions_then_rate);
    FleetFigure **peers = figures.items;
    size_t count = 0;
    for (size_t first = 0, end = 0; first < figures.count; first = end) {
        while (end < figures.count &&
               by_conditions(figures.items[first], figures.items[end]) == 0) {
            end++;
        }
        if (end - first >= count) {
            peers = figures.items + first;
            count = end - first;
        }
    }
    const Peers found = take_as_peers(peers, count);
    free(figures.items);
    return found;
}

// Returns whether the peers could tell.
static bool judge_figure(Member *member, Op op, const Peers *peers, double tail) {
    const FleetFigure *figure = &member->figures[op];
    const double drop = log(figure->reference / figure->gbps);
    // A device's own rounds play no part in its allowance.
    const double variance = peers->variances[figure->variance <= peers->variances[0]];
    const Allowance allowance = {chance_bound(variance, peers->degrees, tail),
                                 member->threshold_percent};
    const Outcome outcome = judge_drop((Drop){drop, drop - figure->lead}, allowance, true);
    const bool is_certain = outcome == OUTCOME_REGRESSION;
    if (exceeds(drop, allowance)) {
        text_list_add(is_certain ? &member->findings : &member->doubts,
                      "%s is slow: %s GB/s against %s (%s)%s", op_names[op],
                      format_figure(figure->gbps).text, format_figure(figure->reference).text,
                      format_change(100 * expm1(-drop)).text,
                      is_certain ? "" : ", but not in its fastest rounds; measure it again");
    } else if (peers->count > 1 && (outcome == OUTCOME_INCONCLUSIVE || !peers->degrees)) {
        text_list_add(&member->doubts, "%s; use more --rounds, or raise --threshold",
                      peers->degrees ? label("only a drop of %.3g%% in %s could have shown",
                                             visible_drop_percent(allowance), op_names[op])
                                           .text
                                     : "one round does not show the noise");
    }
    return peers->count > 1;
}

// Peers alone can pass a device only where there is no peak to judge it by.
static void judge_against_peak(Member *member, bool has_peers, const FleetRules *rules) {
    const bool has_own_floor = requirement_is_set(&rules->requirement);
    const bool peers_suffice = has_peers && isnan(member->peak_gbps) && !member->maybe_cached;
    if (member->verdict.kind == VERDICT_LOW && !(has_own_floor && has_peers)) {
        text_list_add(&member->findings, "%s low against its peak: %s",
                      has_peers ? "it is" : "it has no peer, and is", member->verdict.text);
    } else if (member->was_low && !has_peers) {
        text_list_add(&member->findings, "it has no peer, and is low by the floor that it was "
                                         "saved with; measure it again");
    } else if (member->verdict.kind == VERDICT_CANNOT_TELL && !peers_suffice && !has_own_floor) {
        text_list_add(&member->doubts, "%s%s", has_peers ? "" : "it has no peer, and ",
                      member->verdict.text);
    }
}

void model_judge(const Model *model, size_t fleet_size, const FleetRules *rules) {
    const double tail = FALSE_ALARM_RATE / (double)(fleet_size * SWEEP_OP_COUNT);
    Peers peers[SWEEP_OP_COUNT];
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        peers[op] = find_peers(model, op);
    }
    for (Member *member = model->members; member < model->members + model->count; member++) {
        if (member->was_busy) {
            text_list_add(&member->doubts,
                          "the device was busy with other work; measure it again when it is idle");
            continue;
        }
        const bool has_trouble = member->findings.count > 0;
        bool has_peers = false;
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            const FleetFigure *figure = &member->figures[op];
            const bool expected = !isnan(figure->gbps) || 2 * peers[op].count > model->count;
            if (!isnan(figure->reference)) {
                has_peers |= judge_figure(member, op, &peers[op], tail);
            } else if (expected && !has_trouble) {
                text_list_add(&member->findings,
                              "not judged: a headline is missing, or has another "
                              "size, pattern or timer than its peers'");
            }
        }
        judge_against_peak(member, has_peers, rules);
    }
}

// Reducing results to the members of a fleet.
#include "analysis/fleet.h"
#include "analysis/identity.h"
#include "analysis/noise.h"
#include "analysis/point_changes.h"
#include "analysis/summary.h"
#include "analysis/verdict.h"

#include <math.h>
#include <stdlib.h>

// `noises` keeps those of each timer that a headline has needed.
static FleetFigure figure_of(const DeviceRun *run, Op op, Noise *noises[static TIMER_COUNT]) {
    const Headline *headline = judged_headline(run, op);
    const Point *point = judged_point(run, op);
    FleetFigure figure = {.gbps = headline->gbps,
                          .variance = NAN,
                          .size = headline->size,
                          .timer = headline->timer,
                          .pattern = headline->pattern,
                          .reference = NAN};
    if (point) {
        const Timing *timing = &point->timings[headline->timer];
        if (!noises[headline->timer]) {
            noises[headline->timer] = noises_of_run(run, headline->timer);
        }
        const Noise *noise = &noises[headline->timer][point - run->points.items];
        figure.lead = lead_of_fast_round(timing);
        figure.variance = difference_variance(run, noise, timing->round_count, timing->round_count);
        figure.degrees = noise->degrees;
    }
    return figure;
}

static void take_figures(Member *member, const DeviceRun *run) {
    Noise *noises[TIMER_COUNT] = {};
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        member->figures[op] = figure_of(run, op, noises);
        member->maybe_cached |= !isnan(member->figures[op].gbps) && !counts_as_memory(run, op);
    }
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        free(noises[timer]);
    }
}

static bool is_slice(const DeviceInfo *device) {
    Identity identity = identify(device);
    const bool sliced = identity.fit == FIT_SLICE;
    identity_free(&identity);
    return sliced;
}

static void note_trouble(Member *member, const Result *result, const DeviceRun *run,
                         const FleetRules *rules) {
    const size_t failed = points_with_status(&run->points, STATUS_FAILED);
    Problem miss;
    if (failed) {
        text_list_add(&member->findings, "%zu point%s failed", failed, plural(failed));
    }
    FOR_EACH (const Notice, fault, run->faults) {
        text_list_add(&member->findings, "%s", fault->text);
    }
    if (!result->complete) {
        text_list_add(&member->findings, "the run is incomplete");
    }
    if (best_operation(run) == SWEEP_OP_COUNT) {
        text_list_add(&member->findings, "the run has no headline figure");
    } else if (!requirement_is_met(&rules->requirement, run, &miss)) {
        text_list_add(miss.kind == PROBLEM_CHECK_FAILED ? &member->findings
                      : run_was_busy(run)               ? &member->doubts
                                                        : &member->obstacles,
                      "%s", miss.text);
    }
}

void fleet_add(Fleet *fleet, const char *path, const Result *result, const FleetRules *rules) {
    FOR_EACH (const DeviceRun, run, result->devices) {
        const DeviceInfo *device = &run->info;
        Member *member = LIST_ADD(&fleet->members);
        *member =
            (Member){.path = path,
                     .host = text_format("%s", result->host.name),
                     .name = text_format("%s", device_title(device)),
                     .identity = text_format("%s", device_identity(device).text),
                     .memory_bytes = policy_of(device).uses_host_memory ? 0 : device->memory_bytes,
                     .index = device->index,
                     .threshold_percent = threshold_for(device, rules->threshold_percent),
                     .peak_gbps = run->peak.gbps,
                     .verdict = verdict_of(run),
                     .owns_its_address = device_has_full_pci_address(device) && !is_slice(device),
                     .was_busy = run_was_busy(run),
                     .was_low = run->verdict.kind == VERDICT_LOW};
        TEXT_SET(member->pci, "%s", device->pci);
        TEXT_SET(member->started, "%s", result->started);
        take_figures(member, run);
        note_trouble(member, result, run, rules);
    }
}

void fleet_merge(Fleet *fleet, Fleet *part) {
    FOR_EACH (const Member, member, part->members) {
        *LIST_ADD(&fleet->members) = *member;
    }
    free(part->members.items);
}

void member_free(Member *member) {
    free(member->host);
    free(member->name);
    free(member->identity);
    text_list_free(&member->findings);
    text_list_free(&member->doubts);
    text_list_free(&member->obstacles);
}

void fleet_free(Fleet *fleet) {
    FOR_EACH (Member, member, fleet->members) {
        member_free(member);
    }
    free(fleet->members.items);
    text_list_free(&fleet->shortfalls);
    free(fleet->models.items);
    text_list_free(&fleet->obstacles);
}

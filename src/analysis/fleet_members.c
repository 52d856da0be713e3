// Reducing results to the members of a fleet.
#include "analysis/fleet.h"
#include "analysis/noise.h"
#include "analysis/point_changes.h"
#include "analysis/summary.h"
#include "analysis/verdict.h"

#include <math.h>
#include <stdlib.h>

static FleetFigure figure_of(const DeviceRun *run, Op op) {
    const Headline *headline = judged_headline(run, op);
    const Point *point = judged_point(run, op);
    return (FleetFigure){.gbps = headline->gbps,
                         .disturbance =
                             point ? disturbance(&point->timings[headline->timer], &run->info) : 0,
                         .size = headline->size,
                         .timer = headline->timer,
                         .pattern = headline->pattern,
                         .reference = NAN};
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
        text_list_add(miss.kind == PROBLEM_CHECK_FAILED ? &member->findings : &member->obstacles,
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
                     .is_low = verdict_of(run).kind == VERDICT_LOW,
                     .was_busy = run_was_busy(run),
                     .was_low = run->verdict.kind == VERDICT_LOW};
        TEXT_SET(member->pci, "%s", device->pci);
        TEXT_SET(member->started, "%s", result->started);
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            member->figures[op] = figure_of(run, op);
            member->maybe_cached |= !isnan(member->figures[op].gbps) && !counts_as_memory(run, op);
        }
        note_trouble(member, result, run, rules);
    }
}

void fleet_merge(Fleet *fleet, Fleet *part) {
    FOR_EACH (const Member, member, part->members) {
        *LIST_ADD(&fleet->members) = *member;
    }
    FOR_EACH (char *, obstacle, part->obstacles) {
        *LIST_ADD(&fleet->obstacles) = *obstacle;
    }
    fleet->older_runs += part->older_runs;
    part->members.count = 0;
    part->obstacles.count = 0;
    fleet_free(part);
}

void member_free(Member *member) {
    free(member->host);
    free(member->name);
    free(member->identity);

    text_list_free(&member->findings);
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

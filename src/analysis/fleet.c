#include "analysis/fleet.h"

#include "analysis/findings.h"
#include "analysis/slowdown.h"
#include "base/units.h"

#include "os/text.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// ECC and drivers change the size that one model reports by less than this.
static const double same_memory_within = 0.1;

// Each device's runs together, the newest first.
static int by_device_then_newest(const void *a, const void *b) {
    const Member *left = a;
    const Member *right = b;
    int order = compare_naturally(left->host, right->host);
    order = order ? order : strcmp(left->identity, right->identity);
    order = order ? order : strcmp(right->started, left->started);
    // Of two in one second, the one with a finding.
    order = order ? order : (int)right->findings.count - (int)left->findings.count;
    return order ? order : compare_naturally(right->path, left->path);
}

static void keep_newest(Fleet *fleet) {
    MemberList *members = &fleet->members;
    qsort(members->items, members->count, sizeof(Member), by_device_then_newest);
    size_t kept = 0;
    FOR_EACH (Member, member, *members) {
        const Member *last = kept ? &members->items[kept - 1] : NULL;
        if (last && strcmp(last->host, member->host) == 0 &&
            strcmp(last->identity, member->identity) == 0) {
            member_free(member);
        } else {
            members->items[kept++] = *member;
        }
    }
    members->count = kept;
}

static void take_census(Fleet *fleet, const FleetRules *rules) {
    const Member *members = fleet->members.items;
    for (size_t first = 0, end = 0; first < fleet->members.count; first = end) {
        for (; end < fleet->members.count && strcmp(members[end].host, members[first].host) == 0;
             end++) {
            if (end == 0 || strcmp(members[end].started, fleet->oldest) < 0) {
                TEXT_SET(fleet->oldest, "%s", members[end].started);
            }
            if (strcmp(members[end].started, fleet->newest) > 0) {
                TEXT_SET(fleet->newest, "%s", members[end].started);
            }
        }
        fleet->host_count++;
        if (end - first < rules->expected_devices_per_host) {
            *LIST_ADD(&fleet->shortfalls) =
                text_format("%s has %zu of %u devices", members[first].host, end - first,
                            rules->expected_devices_per_host);
        }
    }
    if (fleet->host_count < rules->expected_hosts) {
        text_list_add(&fleet->shortfalls, "%zu of %u hosts have no run",
                      rules->expected_hosts - fleet->host_count, rules->expected_hosts);
    }
}

static int by_name_and_memory(const void *a, const void *b) {
    const Member *left = a;
    const Member *right = b;
    const int order = strcmp(left->name, right->name);
    return order ? order
                 : (left->memory_bytes > right->memory_bytes) -
                       (left->memory_bytes < right->memory_bytes);
}

static int by_host_and_index(const void *a, const void *b) {
    const Member *left = a;
    const Member *right = b;
    const int order = compare_naturally(left->host, right->host);
    return order ? order : (left->index > right->index) - (left->index < right->index);
}

static bool same_model(const Member *first, const Member *other) {
    return strcmp(first->name, other->name) == 0 &&
           (double)other->memory_bytes <= (double)first->memory_bytes * (1 + same_memory_within);
}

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

// The peers are those measured as most of the model were. Their upper median is the reference, so
// that of two devices the slower is judged by the faster. Returns how many there are.
static size_t set_references(const Model *model, Op op) {
    LIST(FleetFigure *) figures = {0};
    for (size_t i = 0; i < model->count; i++) {
        if (!isnan(model->members[i].figures[op].gbps)) {
            *LIST_ADD(&figures) = &model->members[i].figures[op];
        }
    }
    if (!figures.items) {
        return 0;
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
    for (size_t i = 0; i < count; i++) {
        peers[i]->reference = peers[count / 2]->gbps;
    }
    free(figures.items);
    return count;
}

// A device is slow only if its fastest rounds are: something else running is not its fault.
static void judge_member(Member *member, const Model *model, const size_t peers[SWEEP_OP_COUNT]) {
    const bool has_trouble = member->findings.count > 0;
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        const FleetFigure *figure = &member->figures[op];
        const bool expected = !isnan(figure->gbps) || 2 * peers[op] > model->count;
        const Doubt doubt = {.threshold_percent = member->threshold_percent,
                             .disturbance = figure->disturbance};
        if (is_really_slower(log(figure->reference / figure->gbps), doubt)) {
            text_list_add(member->was_busy ? &member->obstacles : &member->findings,
                          "%s is slow: %s GB/s against %s (%s)%s", op_names[op],
                          format_figure(figure->gbps).text, format_figure(figure->reference).text,
                          format_change(100 * (figure->gbps / figure->reference - 1)).text,
                          member->was_busy ? ", but the device was busy with other work" : "");
        } else if (expected && isnan(figure->reference) && !has_trouble) {
            text_list_add(&member->findings, "not judged: a headline is missing, or has another "
                                             "size, pattern or timer than its peers'");
        }
    }
    if (model->count == 1 && (member->is_low || member->was_low)) {
        text_list_add(&member->findings, "it has no peer, and is low %s",
                      member->is_low ? "against its peak"
                                     : "by the floor that it was saved with; measure it again");
    }
}

static void judge_models(Fleet *fleet) {
    Member *members = fleet->members.items;
    qsort(members, fleet->members.count, sizeof *members, by_name_and_memory);
    for (size_t first = 0, end = 0; first < fleet->members.count; first = end) {
        while (end < fleet->members.count && same_model(&members[first], &members[end])) {
            end++;
        }
        const Model model = {members + first, end - first};
        qsort(model.members, model.count, sizeof *members, by_host_and_index);
        size_t peers[SWEEP_OP_COUNT];
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            peers[op] = set_references(&model, op);
        }
        for (size_t i = 0; i < model.count; i++) {
            judge_member(&model.members[i], &model, peers);
        }
        *LIST_ADD(&fleet->models) = model;
    }
}

void fleet_judge(Fleet *fleet, const FleetRules *rules) {
    if (fleet->members.count == 0) {
        take_census(fleet, rules);
        text_list_add(&fleet->obstacles, "there is no run to judge%s",
                      fleet->older_runs ? " since that date" : "");
        return;
    }
    keep_newest(fleet);
    take_census(fleet, rules);
    judge_models(fleet);
    FOR_EACH (const Member, member, fleet->members) {
        FOR_EACH (char *, obstacle, member->obstacles) {
            *LIST_ADD(&fleet->obstacles) =
                text_format("%s, device %u: %s", member->host, member->index, *obstacle);
        }
    }
}

size_t fleet_members_with_findings(const Fleet *fleet) {
    size_t count = 0;
    FOR_EACH (const Member, member, fleet->members) {
        count += member->findings.count > 0;
    }
    return count;
}

ExitStatus fleet_status(const Fleet *fleet) {
    const bool findings = fleet_members_with_findings(fleet) > 0 || fleet->shortfalls.count > 0;
    return fleet->obstacles.count ? EXIT_USAGE : findings ? EXIT_CHECK_FAILED : EXIT_FINE;
}

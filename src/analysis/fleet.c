#include "analysis/fleet.h"

#include "analysis/slowdown.h"
#include "os/text.h"

#include <stdlib.h>
#include <string.h>

// ECC and drivers change the size that one model reports by less than this.
constexpr double same_memory_within = 0.1;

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
        const Member *last = kept ? &members->items[kept - 1] : nullptr;
        if (last && strcmp(last->host, member->host) == 0 &&
            strcmp(last->identity, member->identity) == 0) {
            member_free(member);
        } else {
            members->items[kept++] = *member;
        }
    }
    members->count = kept;
}

static bool succeeds(const Member *newer, const Member *older) {
    return newer->owns_its_address && older->owns_its_address &&
           strcmp(newer->pci, older->pci) == 0 && strcmp(newer->started, older->started) > 0;
}

// The members are sorted by host.
static void drop_replaced(Fleet *fleet) {
    Member *members = fleet->members.items;
    const size_t count = fleet->members.count;
    bool *is_replaced = allocate_zeroed(count, sizeof *is_replaced);
    for (size_t i = 0; i < count; i++) {
        for (size_t other = i + 1;
             other < count && strcmp(members[other].host, members[i].host) == 0; other++) {
            is_replaced[i] |= succeeds(&members[other], &members[i]);
            is_replaced[other] |= succeeds(&members[i], &members[other]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (is_replaced[i]) {
            member_free(&members[i]);
            fleet->replaced++;
        } else {
            members[i - fleet->replaced] = members[i];
        }
    }
    fleet->members.count -= fleet->replaced;
    free(is_replaced);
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

// One name may stand for cards with different buses, but then their peaks differ too.
static bool same_model(const Member *first, const Member *other) {
    return strcmp(first->name, other->name) == 0 &&
           (first->peak_gbps == other->peak_gbps ||
            (double)other->memory_bytes <= (double)first->memory_bytes * (1 + same_memory_within));
}

static void judge_models(Fleet *fleet, const FleetRules *rules) {
    Member *members = fleet->members.items;
    qsort(members, fleet->members.count, sizeof *members, by_name_and_memory);
    for (size_t first = 0, end = 0; first < fleet->members.count; first = end) {
        while (end < fleet->members.count && same_model(&members[first], &members[end])) {
            end++;
        }
        const Model model = {members + first, end - first};
        qsort(model.members, model.count, sizeof *members, by_host_and_index);
        model_judge(&model, fleet->members.count, rules);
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
    drop_replaced(fleet);
    take_census(fleet, rules);
    judge_models(fleet, rules);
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

size_t fleet_members_in_doubt(const Fleet *fleet) {
    size_t count = 0;
    FOR_EACH (const Member, member, fleet->members) {
        count += member->doubts.count > 0 && member->findings.count == 0;
    }
    return count;
}

static Outcome outcome_of(const Fleet *fleet) {
    return fleet_members_with_findings(fleet) || fleet->shortfalls.count ? OUTCOME_REGRESSION
           : fleet_members_in_doubt(fleet)                               ? OUTCOME_INCONCLUSIVE
                                                                         : OUTCOME_PASS;
}

ExitStatus fleet_status(const Fleet *fleet) {
    return fleet->obstacles.count ? EXIT_USAGE : outcome_status(outcome_of(fleet));
}

const char *fleet_verdict(const Fleet *fleet) {
    const Outcome outcome = outcome_of(fleet);
    return fleet->obstacles.count          ? CANNOT_JUDGE
           : outcome == OUTCOME_REGRESSION ? "fail"
                                           : outcome_names[outcome];
}

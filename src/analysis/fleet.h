// Many devices against each other. Only headlines are kept, so memory stays small.
#pragma once

#include "analysis/requirement.h"

typedef struct {
    double gbps;        // NAN without a figure
    double disturbance; // as in noise.h

    uint64_t size;
    Timer timer;
    Pattern pattern;
    double reference; // the median of its peers; NAN without any
} FleetFigure;

typedef struct {
    const char *path;
    char *host;
    char *name;
    uint64_t memory_bytes; // 0 where it is the host's
    char *identity;        // among the devices of its host
    char pci[20];
    uint32_t index;
    char started[24];
    double threshold_percent;
    double peak_gbps;
    bool is_low;  // by its own verdict
    bool was_low; // by the verdict that it was saved with
    bool was_busy;
    bool maybe_cached;
    FleetFigure figures[SWEEP_OP_COUNT];
    TextList findings;
    TextList obstacles; // count only if this is the device's newest run
} Member;

typedef LIST(Member) MemberList;

// Devices of one name and memory size, which are each other's peers.
typedef struct {
    Member *members;
    size_t count;
} Model;

typedef struct {
    double threshold_percent; // NAN for the default
    Requirement requirement;
    uint32_t expected_hosts; // 0 if not given
    uint32_t expected_devices_per_host;
} FleetRules;

typedef struct {
    MemberList members; // after judging: the newest run of each device, sorted by model and host
    LIST(Model) models;
    size_t host_count;
    size_t older_runs; // ignored for --since
    char oldest[24];
    char newest[24];
    TextList shortfalls; // against --expect

    TextList obstacles; // unreadable files, and whatever else keeps the fleet from being judged
} Fleet;

// `path` must outlive the fleet.
void fleet_add(Fleet *fleet, const char *path, const Result *result, const FleetRules *rules);
// Moves all of `part` into `fleet`.
void fleet_merge(Fleet *fleet, Fleet *part);
void fleet_judge(Fleet *fleet, const FleetRules *rules);
void member_free(Member *member);
void fleet_free(Fleet *fleet);

size_t fleet_members_with_findings(const Fleet *fleet);
ExitStatus fleet_status(const Fleet *fleet);

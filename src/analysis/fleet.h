// Many devices against each other. Only headlines are kept, so memory stays small.
#pragma once

#include "analysis/requirement.h"

typedef struct {
    double gbps;     // NAN without a figure
    double lead;     // of its fast round, as in noise.h
    double variance; // of its difference from a like figure
    unsigned degrees;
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
    bool owns_its_address; // unlike a slice of a card
    uint32_t index;
    char started[24];
    double threshold_percent;
    double peak_gbps;
    Verdict verdict; // against its peak
    bool was_low;    // by the verdict that it was saved with
    bool was_busy;
    bool maybe_cached;
    FleetFigure figures[SWEEP_OP_COUNT];
    TextList findings;
    TextList doubts;    // why it cannot pass, though nothing was found
    TextList obstacles; // count only if this is the device's newest run
} Member;

typedef LIST(Member) MemberList;

// Devices of one name, and of one peak or memory size, which are each other's peers.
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
    size_t replaced;   // cards whose address a newer run shows with another card
    char oldest[24];
    char newest[24];
    TextList shortfalls; // against --expect
    TextList obstacles;  // unreadable files, and whatever else keeps the fleet from being judged
} Fleet;

// `path` must outlive the fleet.
void fleet_add(Fleet *fleet, const char *path, const Result *result, const FleetRules *rules);
// Moves the members of `part`, which has nothing else, into `fleet`.
void fleet_merge(Fleet *fleet, Fleet *part);
void fleet_judge(Fleet *fleet, const FleetRules *rules);
// Gives its members their findings and doubts.
void model_judge(const Model *model, size_t fleet_size, const FleetRules *rules);
void member_free(Member *member);
void fleet_free(Fleet *fleet);

size_t fleet_members_with_findings(const Fleet *fleet);
// Those without a finding that could not be judged.
size_t fleet_members_in_doubt(const Fleet *fleet);
ExitStatus fleet_status(const Fleet *fleet);
// "pass", "fail", "inconclusive" or "cannot judge".
const char *fleet_verdict(const Fleet *fleet);

#include "runner/paired_rounds.h"

#include "analysis/summary.h"
#include "os/clock.h"
#include "runner/candidates.h"
#include "runner/plan.h"
#include "runner/point_timing.h"
#include "runner/progress.h"
#include "runner/rounds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Pairs *pairs;
    Rounds sides[SIDE_COUNT];
    uint64_t random_state;
} Match;

static bool has_stopped(const Match *match) {
    return match->sides[SIDE_BASE].remote.stopped || match->sides[SIDE_NEW].remote.stopped;
}

// Each driver has its own name for the CPU.
static bool are_one_model(const DeviceInfo *a, const DeviceInfo *b) {
    return (a->type == DEVICE_CPU && b->type == DEVICE_CPU) ||
           strcmp(device_title(a), device_title(b)) == 0;
}

static void copy_plan(const DeviceRun *base, DeviceRun *run) {
    FOR_EACH (const Point, point, base->points) {
        Point *copy = LIST_ADD(&run->points);
        *copy = point_is_alive(point) ? plan_point_like(point, &run->info) : *point;
    }
}

// Left to itself, a second tuner would make equal sides differ by its choice.
static void choose_shapes(Match *match, Point *const points[SIDE_COUNT], bool thorough) {
    const DeviceInfo *device = &match->pairs->runs[SIDE_NEW]->info;
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        const Shape *of_base = &points[SIDE_BASE]->shape;
        if (!point_needs_tuning(points[side])) {
            continue;
        }
        Rounds *rounds = &match->sides[side];
        const bool follows = side == SIDE_NEW &&
                             are_one_model(&match->pairs->runs[SIDE_BASE]->info, device) &&
                             is_tuning_candidate(points[side]->key.op, device, of_base);
        points[side]->shape = follows ? *of_base
                                      : tuner_choose(&rounds->tuners[points[side]->key.op],
                                                     &rounds->remote, points[side], thorough);
    }
}

static void time_points(Match *match, uint32_t round) {
    DeviceRun *const *runs = match->pairs->runs;
    RemoteDevice *const remotes[] = {&match->sides[SIDE_BASE].remote,
                                     &match->sides[SIDE_NEW].remote};
    Schedule schedule =
        schedule_round(&runs[SIDE_BASE]->points, runs[SIDE_BASE], round, MAX_ROUNDS);
    for (size_t i = 0; i < schedule.count && !has_stopped(match); i++) {
        const Slot *slot = &schedule.items[i];
        Point *const points[] = {slot->point, runs[SIDE_NEW]->points.items +
                                                  (slot->point - runs[SIDE_BASE]->points.items)};
        choose_shapes(match, points, slot->is_featured);
        progress_show("round %u, point %zu of %zu: %s", round + 1, i + 1, schedule.count,
                      key_label(&slot->point->key).text);
        if (point_is_alive(points[SIDE_NEW])) {
            time_in_turns(remotes, points, slot, &match->random_state);
        }
        // One figure of the other side shows that this side has lost something.
        for (SideName side = 0; side < SIDE_COUNT && !has_stopped(match); side++) {
            if (points[side]->status == STATUS_PENDING && !point_is_alive(points[side ^ 1])) {
                Slot alone = *slot;
                alone.point = points[side];
                time_point(remotes[side], &alone, NAN);
            }
        }
    }
    free(schedule.items);
}

static void run_round(Match *match, uint32_t round) {
    DeviceRun *const *runs = match->pairs->runs;
    // So that the old workers have given their memory back before any new one asks.
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        shift_end(&match->sides[side].remote.shift);
    }
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        crew_spares(match->pairs->crews[side], 1);
        crew_settle(match->pairs->crews[side]);
    }
    round_open(&match->sides[SIDE_BASE], round);
    if (round == 0) {
        copy_plan(runs[SIDE_BASE], runs[SIDE_NEW]);
    }
    if (!has_stopped(match)) {
        round_open(&match->sides[SIDE_NEW], round);
    }
    time_points(match, round);
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        round_close(&match->sides[side], round);
    }
}

// Each headline has an outcome, and an interval that lies on one side of the threshold.
static bool is_settled(const Pairs *pairs) {
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        summarise(pairs->runs[side]);
    }
    DeviceComparison comparison =
        compare_runs(pairs->runs[SIDE_BASE], pairs->runs[SIDE_NEW], &pairs->tolerance);
    const double threshold = comparison.tolerance.threshold_percent;
    bool settled = true;
    FOR_EACH (const PointChange, change, comparison.changes) {
        const bool is_clear =
            change->low_percent > -threshold
                ? change->outcome == OUTCOME_PASS
                : change->high_percent < -threshold && change->outcome == OUTCOME_REGRESSION;
        settled &= !change->is_headline || is_clear;
    }
    device_comparison_free(&comparison);
    return settled;
}

uint32_t measure_in_pairs(const Pairs *pairs, bool complete[SIDE_COUNT]) {
    DeviceInfo *const devices[] = {&pairs->runs[SIDE_BASE]->info, &pairs->runs[SIDE_NEW]->info};
    const uint64_t memory[] = {devices[SIDE_BASE]->memory_bytes, devices[SIDE_NEW]->memory_bytes};
    const bool share_memory = place_of(devices[SIDE_BASE], devices[SIDE_NEW]) != PLACE_OTHER;
    Match match = {pairs, .random_state = (uint64_t)clock_ns()};
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        match.sides[side] =
            rounds_make(pairs->crews[side], pairs->settings, pairs->runs[side], pairs->runs[side]);
        match.sides[side].remote.shift.one_at_a_time = true;
        match.sides[side].remote.rival = &match.sides[side ^ 1].remote;
        // Some drivers move to the host what does not fit, and say nothing.
        devices[side]->memory_bytes =
            share_memory ? memory[side] / 2 : MIN(memory[SIDE_BASE], memory[SIDE_NEW]);
    }
    uint32_t rounds = 0;
    for (bool goes_on = true; goes_on;) {
        const double start = clock_ns();
        run_round(&match, rounds++);
        const double now = clock_ns();
        goes_on = !has_stopped(&match) && rounds < MAX_ROUNDS &&
                  now + (now - start) < pairs->until_ns &&
                  (rounds < pairs->settings->rounds || !is_settled(pairs));
    }
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        devices[side]->memory_bytes = memory[side];
        complete[side] = rounds_conclude(&match.sides[side]);
    }
    return rounds;
}

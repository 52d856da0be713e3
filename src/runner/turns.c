#include "runner/turns.h"

#include "base/units.h"
#include "runner/requests.h"

#include <math.h>
#include <stdlib.h>

constexpr int FEWEST_TURNS = 3;
constexpr int MOST_TURNS_OF_POINT = 128;

// A headline gets this many of a sweep's budgets, as its ratio must settle a far smaller drop.
constexpr double headline_budgets = 6;
constexpr double longest_turn_ns = MILLISECOND;

typedef struct {
    RemoteDevice *remote;
    Point *point;
    Prepared prepared;
    double expected_ns;
    double fastest_ns; // of its turns
    Problem problem;
} Player;

typedef struct {
    double ns[SIDE_COUNT];
} Turn;

typedef struct {
    Turn items[MOST_TURNS_OF_POINT];
    size_t count;
} Turns;

// The top bit of Knuth's linear congruential generator.
static SideName toss(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (SideName)(*state >> 63);
}

static bool prepare(Player *player, const Slot *slot) {
    RemoteDevice *remote = player->remote;
    const Point *point = player->point;
    Batch *batch = remote_begin(remote);
    PrepareRequest *request = request_point(remote, batch, &point->key, &point->shape);
    request->paced = point->status != STATUS_OK;
    request->buffer_size = point->pool_bytes;
    request_run(remote, batch, TIMER_HOST, fmax(slot->load_first_ns - remote->busy_ns, 0), 0)
        ->warm_launches = slot->warm_launches;
    if (!remote_ask(remote, &player->problem)) {
        return false;
    }
    player->prepared = batch->replies[0].prepared;
    player->expected_ns = batch->replies[1].samples.fastest_ns;
    player->fastest_ns = INFINITY;
    return true;
}

// The other side has had the caches, and on a GPU the driver must switch between the two.
static bool take_turn(Player *player, double turn_ns, bool together, double ns[TIMER_COUNT]) {
    RemoteDevice *remote = player->remote;
    Batch *batch = remote_begin(remote);
    const bool is_own_warm_up = player->expected_ns >= LONG_LAUNCH_NS;
    RunRequest *first =
        request_run(remote, batch, TIMER_HOST, is_own_warm_up ? 0 : turn_ns / 2, turn_ns);
    if (together) {
        first->way = WAY_PROFILED;
    } else {
        request_run(remote, batch, TIMER_PROFILER, 0, turn_ns)->most = MOST_QUEUED;
    }
    if (!remote_ask(remote, &player->problem)) {
        return false;
    }
    player->fastest_ns = fmin(player->fastest_ns, batch->replies[0].samples.fastest_ns);
    ns[TIMER_HOST] = median_sample(&batch->replies[0].samples, TIMER_HOST);
    ns[TIMER_PROFILER] = median_sample(&batch->replies[!together].samples, TIMER_PROFILER);
    return true;
}

static bool prove(Player *player, const Slot *slot) {
    batch_add(remote_begin(player->remote), REQUEST_PROVE)->prove =
        (ProveRequest){.for_ns = slot->proving_ns};
    return remote_ask(player->remote, &player->problem);
}

static int by_ratio(const void *a, const void *b) {
    const Turn *left = a;
    const Turn *right = b;
    const double difference =
        left->ns[SIDE_NEW] / left->ns[SIDE_BASE] - right->ns[SIDE_NEW] / right->ns[SIDE_BASE];
    return (difference > 0) - (difference < 0);
}

// Geometric means over the middle half of the turns, by their ratio. Both sides keep the same
// turns, or the ratio of their times would not be free of drift.
static void record_timer(Player *players, Timer timer, Turns *turns) {
    qsort(turns->items, turns->count, sizeof *turns->items, by_ratio);
    const size_t left_out = (turns->count + 1) / 4;
    for (SideName side = 0; side < SIDE_COUNT && turns->count; side++) {
        double sum = 0;
        for (size_t i = left_out; i < turns->count - left_out; i++) {
            sum += log(turns->items[i].ns[side]);
        }
        Timing *timing = &players[side].point->timings[timer];
        timing->round_ns[timing->round_count++] = exp(sum / (double)(turns->count - 2 * left_out));
    }
}

// Returns the side that stopped it, or nullptr.
static Player *play(Player *players, const Slot *slot, uint64_t *random_state,
                    Turns turns[TIMER_COUNT]) {
    const double longest_ns = fmax(players[SIDE_BASE].expected_ns, players[SIDE_NEW].expected_ns);
    const double turn_ns = fmin(slot->timing_ns / FEWEST_TURNS, longest_turn_ns);
    const double budget_ns =
        slot->is_featured ? headline_budgets * slot->timing_ns : slot->timing_ns;
    const double fewest = slot->is_featured || longest_ns < LONG_LAUNCH_NS ? FEWEST_TURNS : 1;
    const size_t count = (size_t)fmin(fmax(round(budget_ns / fmax(turn_ns, longest_ns)), fewest),
                                      MOST_TURNS_OF_POINT);
    bool together = true;
    for (const Player *player = players; player < players + SIDE_COUNT; player++) {
        together &= serves_both_timers(&player->remote->run->timers, player->expected_ns);
    }
    for (size_t i = 0; i < count; i++) {
        double ns[SIDE_COUNT][TIMER_COUNT];
        const SideName first = toss(random_state);
        for (SideName place = 0; place < SIDE_COUNT; place++) {
            if (!take_turn(&players[first ^ place], turn_ns, together, ns[first ^ place])) {
                return &players[first ^ place];
            }
        }
        for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
            bool usable = true;
            for (SideName side = 0; side < SIDE_COUNT; side++) {
                turns[timer].items[turns[timer].count].ns[side] = ns[side][timer];
                usable &= timer == TIMER_HOST ||
                          profiler_resolves(&players[side].remote->run->timers, ns[side][timer]);
            }
            turns[timer].count += usable;
        }
    }
    for (Player *player = players; player < players + SIDE_COUNT; player++) {
        if (!prove(player, slot)) {
            return player;
        }
    }
    return nullptr;
}

// Returns the side that could not be prepared, or nullptr.
static Player *prepare_both(Player *players, const Slot *slot, uint64_t *random_state) {
    // Whichever makes its buffers first may get the better memory.
    const SideName first =
        players[SIDE_BASE].point->status == STATUS_OK ? toss(random_state) : SIDE_BASE;
    for (SideName place = 0; place < SIDE_COUNT; place++) {
        Player *player = &players[first ^ place];
        if (!prepare(player, slot)) {
            return player;
        }
        // The same work in each launch, or the launch cost would weigh differently.
        players[first ^ place ^ 1].point->shape.repeats = player->prepared.shape.repeats;
    }
    return nullptr;
}

static Player *prepare_and_play(Player *players, const Slot *slot, uint64_t *random_state,
                                Turns turns[TIMER_COUNT]) {
    Player *base = &players[SIDE_BASE];
    for (uint32_t attempts = 1;; attempts++) {
        turns[TIMER_HOST].count = turns[TIMER_PROFILER].count = 0;
        Player *culprit = prepare_both(players, slot, random_state);
        culprit = culprit ? culprit : play(players, slot, random_state, turns);
        if (culprit || !should_choose_repeats_again(&base->prepared, base->fastest_ns, attempts)) {
            return culprit;
        }
        base->point->shape.repeats = 0;
    }
}

// Host memory that the other side took is no fault of this one, so then both go without.
static void give_up_point(const Player *culprit, Point *other) {
    const Problem *problem = &culprit->problem;
    if (problem->kind != PROBLEM_INTERRUPTED) {
        point_reject(culprit->point, problem_is_fault(problem) ? STATUS_FAILED : STATUS_SKIPPED,
                     problem->text);
    }
    if (problem->kind == PROBLEM_NO_ROOM && culprit->remote->policy.uses_host_memory) {
        point_reject(other, STATUS_SKIPPED, problem->text);
    }
}

void time_in_turns(RemoteDevice *const remotes[SIDE_COUNT], Point *const points[SIDE_COUNT],
                   const Slot *slot, uint64_t *random_state) {
    Player players[SIDE_COUNT] = {{remotes[SIDE_BASE], .point = points[SIDE_BASE]},
                                  {remotes[SIDE_NEW], .point = points[SIDE_NEW]}};
    Turns turns[TIMER_COUNT];
    const Player *culprit = prepare_and_play(players, slot, random_state, turns);
    if (culprit) {
        give_up_point(culprit, points[culprit == &players[SIDE_BASE]]);
        return;
    }
    for (Player *player = players; player < players + SIDE_COUNT; player++) {
        player->point->status = STATUS_OK;
        player->point->shape = player->prepared.shape;
        player->point->bytes = player->prepared.bytes;
    }
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        record_timer(players, timer, &turns[timer]);
    }
}

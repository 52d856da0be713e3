#include "analysis/pointers.h"

#include "analysis/slowdown.h"
#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>

// Few rounds say little alone, so each size borrows the scatter of those next to it.
enum { NEIGHBOURS = 2 };

static const double tail = 0.005;

typedef struct {
    uint32_t rounds;
    double squares; // of its ratios' logarithms, about their mean
    double least;
    double most;
} Scatter;

static const Point *rival_of(const DeviceRun *run, const Point *one) {
    PointKey key = one->key;
    key.pattern = PATTERN_MULTI;
    const Point *many = one->key.pattern == PATTERN_STRIDED && one->status == STATUS_OK
                            ? points_find(&run->points, &key)
                            : NULL;
    return many && many->status == STATUS_OK ? many : NULL;
}

uint32_t contest_streams(const DeviceRun *run) {
    uint32_t most = 0;
    FOR_EACH (const Point, point, run->points) {
        most =
            point->key.streams > MAX(most, 1) && rival_of(run, point) ? point->key.streams : most;
    }
    return most;
}

static Scatter pair_rounds(const Timing *one, const Timing *many, double *ratio) {
    Scatter scatter = {.rounds = MIN(one->round_count, many->round_count)};
    double gains[MAX_ROUNDS] = {0};
    double mean = 0;
    for (uint32_t i = 0; i < scatter.rounds; i++) {
        gains[i] = log(one->round_ns[i] / many->round_ns[i]);
        mean += gains[i] / scatter.rounds;
    }
    for (uint32_t i = 0; i < scatter.rounds; i++) {
        scatter.squares += pow(gains[i] - mean, 2);
    }
    *ratio =
        scatter.rounds ? exp(sort_for_median(gains, scatter.rounds)) : many->value / one->value;
    scatter.least = gains[0];
    scatter.most = gains[MAX(scatter.rounds, 1) - 1];
    return scatter;
}

// A side wins only if it is ahead in every round, too.
static void decide(Duel *duel, const Scatter *own, const Scatter *near, size_t count,
                   double threshold_percent) {
    double squares = 0;
    unsigned degrees = 0;
    for (const Scatter *other = near; other < near + count; other++) {
        squares += other->squares;
        degrees += MAX(other->rounds, 1) - 1;
    }
    if (own->rounds < 2 || degrees == 0) {
        return;
    }
    const Doubt doubt = {student_quantile(tail, degrees) * sqrt(squares / degrees / own->rounds),
                         .threshold_percent = threshold_percent};
    const double gain = log(duel->ratio);
    duel->low = exp(gain - doubt.noise);
    duel->high = exp(gain + doubt.noise);
    duel->winner = is_really_slower(gain, doubt) && own->least > 0   ? WINNER_MANY
                   : is_really_slower(-gain, doubt) && own->most < 0 ? WINNER_ONE
                                                                     : WINNER_NEITHER;
}

DuelList duels_of(const DeviceRun *run, Op op, uint32_t streams, Timer timer) {
    DuelList duels = {0};
    Scatter *scatters = allocate_zeroed(run->points.count, sizeof *scatters);
    FOR_EACH (const Point, one, run->points) {
        const Point *many =
            one->key.op == op && one->key.streams == streams ? rival_of(run, one) : NULL;
        if (many && one->timings[timer].value > 0 && many->timings[timer].value > 0) {
            Duel *duel = LIST_ADD(&duels);
            *duel = (Duel){one, .low = NAN, .high = NAN, .winner = WINNER_UNKNOWN};
            scatters[duels.count - 1] =
                pair_rounds(&one->timings[timer], &many->timings[timer], &duel->ratio);
        }
    }
    for (size_t i = 0; i < duels.count; i++) {
        const size_t first = i - MIN(i, NEIGHBOURS);
        decide(&duels.items[i], &scatters[i], scatters + first,
               MIN(i + NEIGHBOURS + 1, duels.count) - first,
               policy_of(&run->info).threshold_percent);
    }
    free(scatters);
    return duels;
}

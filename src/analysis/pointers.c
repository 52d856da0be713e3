#include "analysis/pointers.h"

#include "analysis/noise.h"
#include "analysis/slowdown.h"

#include <math.h>
#include <stdlib.h>

static const Point *rival_of(const DeviceRun *run, const Point *one) {
    PointKey key = one->key;
    key.pattern = PATTERN_MULTI;
    const Point *many = one->key.pattern == PATTERN_STRIDED && one->status == STATUS_OK
                            ? points_find(&run->points, &key)
                            : nullptr;
    return many && many->status == STATUS_OK ? many : nullptr;
}

uint32_t contest_streams(const DeviceRun *run) {
    uint32_t most = 0;
    FOR_EACH (const Point, point, run->points) {
        most =
            point->key.streams > MAX(most, 1) && rival_of(run, point) ? point->key.streams : most;
    }
    return most;
}

static void decide(Duel *duel, const Pairing *pairing, const Noise *noise,
                   double threshold_percent) {
    const double variance = pairing_variance(pairing, noise);
    const Allowance allowance = {chance_bound(variance, noise->degrees, FALSE_ALARM_RATE),
                                 threshold_percent};
    const double margin = interval_bound(variance, noise->degrees);
    duel->ratio = exp(pairing->gain);
    duel->low = exp(pairing->gain - margin);
    duel->high = exp(pairing->gain + margin);
    duel->winner = !noise->degrees                      ? WINNER_UNKNOWN
                   : exceeds(pairing->gain, allowance)  ? WINNER_MANY
                   : exceeds(-pairing->gain, allowance) ? WINNER_ONE
                                                        : WINNER_NEITHER;
}

DuelList duels_of(const DeviceRun *run, Op op, uint32_t streams, Timer timer) {
    DuelList duels = {};
    Pairing *pairings = allocate_zeroed(run->points.count, sizeof *pairings);
    Noise *noises = allocate_zeroed(run->points.count, sizeof *noises);
    for (size_t i = 0; i < run->points.count; i++) {
        const Point *one = &run->points.items[i];
        const Point *many = one->key.streams == streams ? rival_of(run, one) : nullptr;
        const bool has_both =
            many && one->timings[timer].value > 0 && many->timings[timer].value > 0;
        pairings[i] =
            has_both ? pair_rounds(run, one, many, timer, &noises[i]) : (Pairing){.gain = NAN};
    }
    noises_share(noises, run->points.count);
    for (size_t i = 0; i < run->points.count; i++) {
        if (run->points.items[i].key.op == op && !isnan(pairings[i].gain)) {
            Duel *duel = LIST_ADD(&duels);
            duel->one = &run->points.items[i];
            decide(duel, &pairings[i], &noises[i], policy_of(&run->info).threshold_percent);
        }
    }
    free(pairings);
    free(noises);
    return duels;
}

#include "analysis/trend.h"

#include "analysis/noise.h"
#include "analysis/point_changes.h"
#include "analysis/summary.h"

#include <math.h>
#include <stdlib.h>

// Many runs settle a far smaller change than two do.
constexpr double part_of_threshold = 1.0 / 3;
// In standard deviations: how far one night may stand out and still count in full.
constexpr double outlier_reach = 3;

// One point by one timer, in the runs that have it.
typedef struct {
    const PointKey *key;
    Timer timer;
    bool is_headline;
    size_t count;
    double *speeds;
    size_t *positions;
} Track;

static KeyList keys_of(const History *sound) {
    KeyList keys = {};
    FOR_EACH (const Entry *, entry, *sound) {
        const size_t known = keys.count;
        FOR_EACH (const Figure, figure, (*entry)->figures) {
            if (!known || !bsearch(&figure->key, keys.items, known, sizeof(PointKey), by_key)) {
                *LIST_ADD(&keys) = figure->key;
            }
        }
        if (keys.count > known) {
            qsort(keys.items, keys.count, sizeof(PointKey), by_key);
        }
    }
    return keys;
}

static bool is_headline(const History *sound, const PointKey *key, Timer timer) {
    const Headline *headline =
        key_is_swept(key) ? judged_headline(entry_run(history_newest(sound)), key->op) : nullptr;
    return headline && headline->size == key->size && headline->pattern == key->pattern &&
           headline->timer == timer;
}

// `noise` receives the track's own.
static Track track_of(const History *sound, const PointKey *key, Timer timer, Noise *noise) {
    Track track = {key,
                   timer,
                   is_headline(sound, key, timer),
                   0,
                   allocate_zeroed(sound->count, sizeof(double)),
                   allocate_zeroed(sound->count, sizeof(size_t))};
    double launch_ns = NAN;
    for (size_t i = 0; i < sound->count; i++) {
        const Figure *figure = entry_figure(sound->items[i], key);
        if (figure && isfinite(figure->speed[timer])) {
            track.speeds[track.count] = figure->speed[timer];
            track.positions[track.count++] = i;
            launch_ns = figure->launch_ns[timer];
        }
    }
    if (track.count >= FEWEST_RUNS_FOR_TREND) {
        *noise = noise_blank(entry_run(history_newest(sound)), key, timer, launch_ns);
        noise->scatter = series_scatter(track.speeds, track.count);
        // A median of differences makes about a third of the use of the values that a variance
        // would.
        noise->degrees = (unsigned)track.count / 3;
    }
    return track;
}

static void add_move(MoveList *moves, const Track *track, const Stretch *stretch, bool is_slide,
                     double change, double scatter) {
    *LIST_ADD(moves) = (Move){*track->key,
                              track->timer,
                              is_slide,
                              track->positions[stretch->first],
                              track->positions[is_slide ? stretch->end - 1 : stretch->first],
                              change,
                              .clarity = fabs(change) / sqrt(scatter)};
}

// Of where a stretch's fit starts or ends, as a multiple of one value's.
static double variance_of_end(const Stretch *stretch) {
    return (stretch->slides ? 4.0 : 1.0) / (double)(stretch->end - stretch->first);
}

static void find_moves(Track *track, const Noise *noise, double tail, DeviceTrend *trend,
                       MoveList *moves) {
    const double threshold_percent = trend->threshold_percent;
    const double newest = track->speeds[track->count - 1];
    const double scatter = fmax(noise->scatter, noise->drift);
    // Each run is a place where a step may seem to begin, in either direction.
    const double chance = chance_bound(scatter, noise->degrees, tail / (2 * (double)track->count));
    series_tame(track->speeds, track->count, outlier_reach * sqrt(scatter));
    StretchList stretches = stretches_of(track->speeds, track->count, chance * chance);
    FOR_EACH (const Stretch, stretch, stretches) {
        if (stretch > stretches.items) {
            const double step = stretch->from - stretch[-1].to;
            const Allowance allowance = {
                chance * sqrt(variance_of_end(stretch) + variance_of_end(stretch - 1)),
                threshold_percent};
            if (exceeds(fabs(step), allowance)) {
                add_move(moves, track, stretch, false, step, scatter);
            }
        }
        if (exceeds(fabs(stretch->to - stretch->from), (Allowance){0, threshold_percent})) {
            add_move(moves, track, stretch, true, stretch->to - stretch->from, scatter);
        }
    }
    if (track->is_headline) {
        const double drop = stretches.items[stretches.count - 1].to - newest;
        const Allowance of_step = {chance * sqrt(4 / (double)track->count), threshold_percent};
        trend->visible_percent = fmax(trend->visible_percent, visible_drop_percent(of_step));
        if (exceeds(drop, (Allowance){chance, threshold_percent})) {
            trend->newest_percent = fmin(trend->newest_percent, 100 * expm1(-drop));
        }
    }
    free(stretches.items);
}

static void find_events(DeviceTrend *trend, const History *sound, size_t devices) {
    KeyList keys = keys_of(sound);
    MoveList moves = {};
    const double tail = FALSE_ALARM_RATE / (double)(devices * TIMER_COUNT * MAX(keys.count, 1));
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        Noise *noises = allocate_zeroed(keys.count, sizeof *noises);
        Track *tracks = allocate_zeroed(keys.count, sizeof *tracks);
        for (size_t i = 0; i < keys.count; i++) {
            tracks[i] = track_of(sound, &keys.items[i], timer, &noises[i]);
        }
        noises_share(noises, keys.count);
        for (size_t i = 0; i < keys.count; i++) {
            if (noises[i].degrees) {
                find_moves(&tracks[i], &noises[i], tail, trend, &moves);
            }
            free(tracks[i].speeds);
            free(tracks[i].positions);
        }
        free(tracks);
        free(noises);
    }
    events_from_moves(trend, sound, &keys, &moves);
    free(moves.items);
    free(keys.items);
}

Trend trend_of(EntryList *entries, double threshold_percent) {
    Trend trend = {.histories = histories_of(entries, false)};
    FOR_EACH (const History, history, trend.histories) {
        History sound = {};
        FOR_EACH (const Entry *, entry, *history) {
            if (entry_is_sound(*entry)) {
                *LIST_ADD(&sound) = *entry;
            }
        }
        const double usual = policy_of(&entry_run(history->items[0])->info).threshold_percent;
        DeviceTrend *device = LIST_ADD(&trend.devices);
        *device =
            (DeviceTrend){history, sound.count, .visible_percent = NAN, .newest_percent = NAN,
                          .threshold_percent = isnan(threshold_percent) ? part_of_threshold * usual
                                                                        : threshold_percent};
        if (sound.count >= FEWEST_RUNS_FOR_TREND) {
            find_events(device, &sound, trend.histories.count);
        }
        free(sound.items);
    }
    return trend;
}

void trend_free(Trend *trend) {
    FOR_EACH (DeviceTrend, device, trend->devices) {
        FOR_EACH (Event, event, device->events) {
            free(event->parts.items);
            text_list_free(&event->differences);
        }
        free(device->events.items);
    }
    free(trend->devices.items);
    histories_free(&trend->histories);
}

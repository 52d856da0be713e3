// What changed, and when, in a device's saved runs. docs/regressions.md explains the method.
#pragma once

#include "analysis/history.h"
#include "analysis/stretches.h"

// Too few runs for a step to last on both sides of it.
constexpr int FEWEST_RUNS_FOR_TREND = 2 * SHORTEST_STRETCH;

typedef struct {
    Label points;   // "copy, all patterns, from 64 MiB"
    double percent; // their median change in speed
    size_t count;
} EventPart;

// A step, or a slide, that some points made together.
typedef struct {
    bool is_slide;
    const Entry *before;   // the last run at the old level
    const Entry *first;    // the first run of the step or slide
    const Entry *last;     // of a slide; else the same
    LIST(EventPart) parts; // one for each operation
    TextList differences;  // between `before` and `last`
} Event;

typedef struct {
    const History *history;
    size_t sound_runs;
    double threshold_percent;
    double visible_percent; // the smallest step, halfway through, that every headline could show
    double
        newest_percent; // the worst drop of a headline in the newest run alone, if real; else NAN
    LIST(Event) events; // by date
} DeviceTrend;

typedef struct {
    HistoryList histories;
    LIST(DeviceTrend) devices;
} Trend;

// The entries must outlive it. A threshold of NAN is the default.
Trend trend_of(EntryList *entries, double threshold_percent);
void trend_free(Trend *trend);

// What one point did by one timer. Positions count the history's sound runs.
typedef struct {
    PointKey key;
    Timer timer;
    bool is_slide;
    size_t first;
    size_t last;
    double change;  // the logarithm
    double clarity; // the change, in standard deviations of one run
    bool is_taken;
} Move;

typedef LIST(Move) MoveList;

// Gathers the moves that happened together.
void events_from_moves(DeviceTrend *trend, const History *sound, const KeyList *keys,
                       MoveList *moves);

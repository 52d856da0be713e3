// Many saved runs, reduced to their figures and sorted by device and date.
#pragma once

#include "model/result.h"

typedef struct {
    PointKey key;
    double speed[TIMER_COUNT]; // the logarithm, higher being faster; NAN without a figure
    float launch_ns[TIMER_COUNT];
} Figure;

// One device in one file. Its points are dropped, so that memory stays small.
typedef struct {
    const char *path;
    size_t position; // among the file's devices
    Result result;   // with that device alone
    bool has_fault;
    bool is_last_of_host;
    LIST(Figure) figures; // sorted by key
} Entry;

typedef LIST(Entry) EntryList;

// One device's runs under one platform, the oldest first.
typedef LIST(const Entry *) History;
typedef LIST(History) HistoryList;

// Takes the result apart, and leaves it to be freed. `path` must outlive the entries.
void entries_add(EntryList *entries, const char *path, Result *result);
void entries_free(EntryList *entries);

const DeviceRun *entry_run(const Entry *entry);
// Neither incomplete nor beside other work.
bool entry_is_sound(const Entry *entry);
// nullptr if it has none.
const Figure *entry_figure(const Entry *entry, const PointKey *key);

// Sorts the entries by date. With `by_model`, like cards of different hosts are one device.
HistoryList histories_of(EntryList *entries, bool by_model);
const Entry *history_newest(const History *history);
void histories_free(HistoryList *histories);

// Makes `run`, which is one of the history's, stand for all: each sound run becomes a round.
void history_merge_into(const History *history, DeviceRun *run);

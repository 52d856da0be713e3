// A comparison in a few sentences.
#pragma once

#include "analysis/point_changes.h"

typedef struct {
    Change change;
    bool regression;
    size_t points;
    char text[400];
} Finding;

typedef LIST(Finding) FindingList;

// Regressions first.
FindingList findings_of(const DeviceComparison *comparison);

// None if the comparison can pass. Each names what would help.
TextList doubts_of(const DeviceComparison *comparison);

// What else differs between two runs of a device: driver, OS, ECC, settings, kernel source.
TextList differences_of(const Result *base, const DeviceRun *base_run, const Result *now,
                        const DeviceRun *new_run);

// "−12%", "+0.3%"
Label format_change(double percent);
// "+2.5% ±0.3%", or with both ends where they are far apart.
Label format_change_within(double percent, double low_percent, double high_percent);

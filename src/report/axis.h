// One axis of a chart: its range and its ticks.
#pragma once

#include "base/text.h"

constexpr int MOST_TICKS = 16;

typedef struct {
    double min;
    double max;
    bool is_logarithmic;
    bool is_size;
    bool is_date; // in seconds since 1970
    size_t tick_count;
    double ticks[MOST_TICKS];
} Axis;

// Each is for data from `least` to `most`, and leaves room around them.
Axis axis_of_doublings(double least, double most, bool is_size);
Axis axis_from_zero(double most);
Axis axis_around_zero(double least, double most);
Axis axis_close_around(double least, double most);
Axis axis_of_dates(double least, double most);
Axis axis_of_decades(double least, double most);
Axis axis_of_ratios(double least, double most);

// 0 at its start and 1 at its end.
double axis_fraction(const Axis *axis, double value);
Label axis_tick_name(const Axis *axis, size_t tick);

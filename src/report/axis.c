#include "report/axis.h"

#include "base/units.h"
#include "os/dates.h"

#include <math.h>

constexpr int MOST_SIZE_TICKS = 8;

static void add_tick(Axis *axis, double value) {
    if (value >= axis->min && value <= axis->max && axis->tick_count < MOST_TICKS) {
        axis->ticks[axis->tick_count++] = value;
    }
}

Axis axis_of_doublings(double least, double most, bool is_size) {
    Axis axis = {least / 1.25, most * 1.25, true, .is_size = is_size};
    const int first = (int)ceil(log2(least));
    const int last = (int)floor(log2(most));
    const int step = MAX(last - first, 0) / MOST_SIZE_TICKS + 1;
    for (int power = last; last > first && power >= first; power -= step) {
        add_tick(&axis, ldexp(1, power));
    }
    // Without two powers of two in the range, its ends are labelled.
    if (last <= first) {
        add_tick(&axis, most);
        add_tick(&axis, most > 1.1 * least ? least : NAN);
    }
    return axis;
}

// 1, 2 or 5 times a power of ten, in at most eight steps.
static Axis with_even_ticks(Axis axis) {
    const double rough = (axis.max - axis.min) / 8;
    const double decade = pow(10, floor(log10(rough)));
    const double step = decade * (rough <= decade       ? 1
                                  : rough <= 2 * decade ? 2
                                  : rough <= 5 * decade ? 5
                                                        : 10);
    for (int i = 0; i < MOST_TICKS; i++) {
        add_tick(&axis, (ceil(axis.min / step) + i) * step + 0.0);
    }
    return axis;
}

Axis axis_from_zero(double most) {
    return with_even_ticks((Axis){.max = most > 0 ? 1.12 * most : 1});
}

Axis axis_around_zero(double least, double most) {
    const double reach = fmax(1.15 * fmax(-least, most), 5);
    return with_even_ticks((Axis){-reach, .max = reach});
}

// At least 2% each way, so that the noise of a steady figure does not look like a change.
Axis axis_close_around(double least, double most) {
    const double room = fmax(0.15 * (most - least), 0.02 * most);
    return with_even_ticks((Axis){fmax(least - room, 0), .max = most + room});
}

// Ticks are at midnights.
Axis axis_of_dates(double least, double most) {
    constexpr int DAY = 86400;
    constexpr int STEPS = 3;
    const double first = floor(least / DAY) * DAY;
    const double step = fmax(floor((most - first) / DAY / STEPS), 1) * DAY;
    const double room = 0.03 * fmax(most - first, DAY);
    Axis axis = {first - room, most + room, .is_date = true};
    for (int i = 0; i < MOST_TICKS; i++) {
        add_tick(&axis, first + i * step);
    }
    return axis;
}

Axis axis_of_decades(double least, double most) {
    const double min = pow(10, floor(log10(fmax(least, 1e-12) / 1.1)));
    Axis axis = {min, fmax(1.5 * most, 10 * min), .is_logarithmic = true};
    for (int power = 0; power < MOST_TICKS; power++) {
        const double decade = min * pow(10, power);
        add_tick(&axis, decade);
        add_tick(&axis, axis.max < 1e4 * min ? 2 * decade : NAN);
        add_tick(&axis, axis.max < 1e4 * min ? 5 * decade : NAN);
    }
    return axis;
}

// Twice as fast and half as fast are equally far from the middle.
Axis axis_of_ratios(double least, double most) {
    const double reach = 1.1 * fmax(fmax(most, 1 / least), 1.1);
    Axis axis = {1 / reach, reach, .is_logarithmic = true};
    if (reach < 2.5) {
        return with_even_ticks(axis);
    }
    const double step = ceil(log2(reach) / 4);
    for (int i = -4; i <= 4; i++) {
        add_tick(&axis, exp2(i * step));
    }
    return axis;
}

double axis_fraction(const Axis *axis, double value) {
    return axis->is_logarithmic ? log(value / axis->min) / log(axis->max / axis->min)
                                : (value - axis->min) / (axis->max - axis->min);
}

Label axis_tick_name(const Axis *axis, size_t tick) {
    const double value = axis->ticks[tick];
    if (axis->is_date) {
        char stamp[DATE_BYTES];
        date_from_seconds(value, stamp);
        return label("%.10s", stamp);
    }
    return axis->is_size ? format_size_short((uint64_t)value) : label("%.6g", value);
}

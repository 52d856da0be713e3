// Cutting a series of figures into stretches that are level or slide. Values are logarithms.
#pragma once

#include "base/memory.h"

// A change that is over sooner does not last.
constexpr int SHORTEST_STRETCH = 3;

typedef struct {
    size_t first;
    size_t end;
    bool slides;
    double from; // as fitted, at its first value
    double to;   // and at its last
} Stretch;

typedef LIST(Stretch) StretchList;

// The variance of one value, by the differences of neighbours, so that steps do not count. Where
// values stay high or low together, it is raised to what averages of them show.
double series_scatter(const double *values, size_t count);

// Moves the values that stand alone, more than `reach` from those around them, to within that.
void series_tame(double *values, size_t count, double reach);

// A cut or a slope must lower the sum of squared residuals by more than `price`.
StretchList stretches_of(const double *values, size_t count, double price);

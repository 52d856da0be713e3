#pragma once

#include <stddef.h>

// Leaves `values` sorted. NAN for none.
double sort_for_median(double *values, size_t count);

// The t with P(T > t) = `tail`, for Student's distribution.
double student_quantile(double tail, unsigned degrees);

// Of at least two values, estimated without bias.
double variance_of(const double *values, size_t count);

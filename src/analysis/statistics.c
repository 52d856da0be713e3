#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>

constexpr double right_angle = 1.5707963267948966;

static int ascending(const void *a, const void *b) {
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

double sort_for_median(double *values, size_t count) {
    if (count == 0) {
        return NAN;
    }
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double variance_of(const double *values, size_t count) {
    double mean = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const double step = values[i] - mean;
        mean += step / (double)(i + 1);
        squares += step * (values[i] - mean);
    }
    return squares / (double)(count - 1);
}

// P(|T| < t) as a function of the angle atan(t / sqrt(degrees)): Abramowitz and Stegun, 26.7.3-4.
static double student_central(double angle, unsigned degrees) {
    const double cosine = cos(angle);
    const unsigned odd = degrees % 2;
    double sum = 0;
    double term = odd ? cosine : 1;
    for (unsigned power = odd; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / right_angle : sin(angle) * sum;
}

static double search_quantile(double tail, unsigned degrees) {
    double low = 0;
    double high = right_angle;
    for (int halving = 0; halving < 40; halving++) {
        const double middle = (low + high) / 2;
        *(student_central(middle, degrees) < 1 - 2 * tail ? &low : &high) = middle;
    }
    return sqrt(degrees) * tan(low);
}

// A comparison asks for the same few, hundreds of times.
double student_quantile(double tail, unsigned degrees) {
    constexpr int KEPT = 256;
    static thread_local struct {
        double tail;
        unsigned degrees;
        double quantile;
    } kept[KEPT];
    const size_t slot = (size_t)(16 * degrees - log2(tail)) % KEPT;
    if (kept[slot].tail != tail || kept[slot].degrees != degrees) {
        kept[slot].tail = tail;
        kept[slot].degrees = degrees;
        kept[slot].quantile = search_quantile(tail, degrees);
    }
    return kept[slot].quantile;
}

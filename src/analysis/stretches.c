#include "analysis/stretches.h"

#include "analysis/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Fewer cannot be told from a step.
constexpr int SHORTEST_SLIDE = 2 * SHORTEST_STRETCH;

// The median absolute value of a standard normal variable.
constexpr double normal_median = 0.6745;

static double scatter_of_blocks(const double *values, size_t count, size_t block) {
    const size_t differences = count / block - 1;
    double *steps = allocate_zeroed(differences, sizeof *steps);
    for (size_t i = 0; i < differences * block; i++) {
        steps[i / block] += values[i + block] - values[i];
    }
    // A slide adds the same to each. Too few of them do not show that.
    const double usual = differences >= SHORTEST_SLIDE ? sort_for_median(steps, differences) : 0;
    for (size_t i = 0; i < differences; i++) {
        steps[i] = fabs(steps[i] - usual);
    }
    const double deviation = sort_for_median(steps, differences) / normal_median;
    free(steps);
    return deviation * deviation / (2 * (double)block);
}

double series_scatter(const double *values, size_t count) {
    const size_t block = (size_t)sqrt((double)count / 3);
    return fmax(scatter_of_blocks(values, count, 1),
                block > 1 ? scatter_of_blocks(values, count, block) : 0);
}

void series_tame(double *values, size_t count, double reach) {
    constexpr int WINDOW = 2 * SHORTEST_STRETCH - 1;
    double *seen = allocate_zeroed(count, sizeof *seen);
    memcpy(seen, values, count * sizeof *seen);
    for (size_t i = 0; i < count && count >= WINDOW; i++) {
        double near[WINDOW];
        memcpy(near, seen + MIN(i - MIN(i, WINDOW / 2), count - WINDOW), sizeof near);
        const double middle = sort_for_median(near, WINDOW);
        values[i] = fmin(fmax(values[i], middle - reach), middle + reach);
    }
    free(seen);
}

// Up to each index, so that any stretch is fitted in constant time.
typedef struct {
    double values;
    double squares;
    double moments; // index × value
} Sums;

typedef struct {
    Sums *sums;
    double price;
    LIST(size_t) cuts; // ascending
} Cutter;

static double fit(const Cutter *cutter, size_t first, size_t end, Stretch *stretch) {
    const Sums *before = &cutter->sums[first];
    const Sums *after = &cutter->sums[end];
    const double count = (double)(end - first);
    const double sum = after->values - before->values;
    const double half = (count - 1) / 2;
    const double moment = after->moments - before->moments - ((double)first + half) * sum;
    const double slope =
        end - first >= SHORTEST_SLIDE ? 12 * moment / (count * (count * count - 1)) : 0;
    const bool slides = slope * moment > cutter->price;
    const double rise = slides ? slope * half : 0;
    *stretch = (Stretch){first, end, slides, sum / count - rise, sum / count + rise};
    return after->squares - before->squares - sum * sum / count +
           (slides ? cutter->price - slope * moment : 0);
}

// 0 if none pays.
static size_t best_cut(const Cutter *cutter, size_t first, size_t end) {
    Stretch unused;
    double least = fit(cutter, first, end, &unused) - cutter->price;
    size_t best = 0;
    for (size_t cut = first + SHORTEST_STRETCH; cut + SHORTEST_STRETCH <= end; cut++) {
        const double cost = fit(cutter, first, cut, &unused) + fit(cutter, cut, end, &unused);
        best = cost < least ? cut : best;
        least = fmin(cost, least);
    }
    return best;
}

static void cut_up(Cutter *cutter, size_t first, size_t end) {
    const size_t cut = best_cut(cutter, first, end);
    if (cut) {
        cut_up(cutter, first, cut);
        *LIST_ADD(&cutter->cuts) = cut;
        cut_up(cutter, cut, end);
    }
}

StretchList stretches_of(const double *values, size_t count, double price) {
    Cutter cutter = {allocate_zeroed(count + 1, sizeof(Sums)), .price = price};
    for (size_t i = 0; i < count; i++) {
        const double value = values[i] - values[0];
        const Sums *so_far = &cutter.sums[i];
        cutter.sums[i + 1] = (Sums){so_far->values + value, so_far->squares + value * value,
                                    so_far->moments + (double)i * value};
    }
    cut_up(&cutter, 0, count);
    *LIST_ADD(&cutter.cuts) = count;
    // An early cut was placed before its neighbours were known, so each is placed again.
    StretchList stretches = {};
    for (size_t i = 0, first = 0; i < cutter.cuts.count; i++) {
        const size_t end =
            i + 1 < cutter.cuts.count ? best_cut(&cutter, first, cutter.cuts.items[i + 1]) : count;
        if (end) {
            fit(&cutter, first, end, LIST_ADD(&stretches));
            stretches.items[stretches.count - 1].from += values[0];
            stretches.items[stretches.count - 1].to += values[0];
            first = end;
        }
    }
    free(cutter.sums);
    free(cutter.cuts.items);
    return stretches;
}

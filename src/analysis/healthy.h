// What healthy devices of a kind reach, from the published results in healthy.csv.
#pragma once

#include "model/result.h"

// Shares of the peak, in whole percent.
typedef struct {
    const char *kind; // "Hopper with HBM3"; without a family, the kind of memory
    bool is_own_family;
    bool is_thin; // too few results, or none of its own family
    size_t results;
    double lowest; // without a family, the lower quartile
    double highest;
    double normal_from;
    double low_under; // between the two, the evidence does not decide
} HealthyRange;

// For a device's best operation.
HealthyRange healthy_range(const DeviceRun *run);
// The same with the lower floors of its other operations.
HealthyRange range_of_others(HealthyRange range, const DeviceInfo *device);

typedef struct {
    const char *family;
    const char *memory;
    const char *card;
    double percent;
    const char *source;
} HealthyResult;

typedef LIST(HealthyResult) HealthyResultList;

const HealthyResultList *healthy_results(void);
// The floors that follow from a family's shares, which it sorts.
HealthyRange range_of_family(double *shares, size_t count);

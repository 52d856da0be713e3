// The memory clock under load against the stock one, and the peak that follows from it.
#pragma once

#include "model/result.h"

typedef struct {
    uint32_t mhz;           // 0 if unknown
    double stock_mhz;       // NAN if unknown
    double advertised_gbps; // the run's peak, unless that follows a changed clock
    double peak_gbps;       // at this clock; NAN unless it is known to differ from the stock one
    bool only_dipped;       // the figures are too high to have been made at this clock
} MemoryClock;

MemoryClock memory_clock_of(const DeviceRun *run);

#include "analysis/memory_clock.h"

#include "analysis/identity.h"
#include "analysis/peak.h"
#include "analysis/summary.h"

#include <math.h>

// The table's data rates are rounded.
constexpr double same_within = 0.01;

// The driver's highest clock may follow an overclock, so the table is asked first: of the rows that
// the card may be, the one with the nearest clock.
static void look_up_stock(const DeviceRun *run, MemoryClock *clock, double *stock_gbps) {
    const Hardware *hardware = &run->info.hardware;
    const double highest = hardware->memory_clock_mhz ? hardware->memory_clock_mhz : clock->mhz;
    Identity identity = identify(&run->info);
    double nearest = INFINITY;
    FOR_EACH (const PeakRow, row, identity.rows) {
        const double mhz =
            1000 * row->data_rate_gtps / clock_multiplier(&run->info, row->memory_type);
        const double distance = fabs(log(mhz / highest));
        const bool has_its_bus = !hardware->bus_bits || hardware->bus_bits >= 0.9 * row->bus_bits;
        if (identity.fit == FIT_WHOLE && has_its_bus && distance < nearest &&
            !is_misapplied_multiplier(mhz / highest)) {
            nearest = distance;
            clock->stock_mhz = distance > same_within ? round(mhz) : highest;
            *stock_gbps = row->gbps;
        }
    }
    identity_free(&identity);
}

MemoryClock memory_clock_of(const DeviceRun *run) {
    const uint32_t highest = run->info.hardware.memory_clock_mhz;
    MemoryClock clock = {run->throttling.lowest_memory_clock_mhz, highest ? (double)highest : NAN,
                         run->peak.gbps, .peak_gbps = NAN};
    if (!clock.mhz || policy_of(&run->info).uses_host_memory) {
        return clock;
    }
    double stock_gbps = run->peak.gbps;
    look_up_stock(run, &clock, &stock_gbps);
    const bool is_overruled =
        run->peak.source == PEAK_USER && fabs(run->peak.gbps / stock_gbps - 1) > same_within;
    if (isnan(run->peak.gbps) || is_overruled ||
        !(fabs(clock.mhz / clock.stock_mhz - 1) > same_within)) {
        return clock;
    }
    const double peak_gbps = stock_gbps * clock.mhz / clock.stock_mhz;
    for (Op op = 0; op < SWEEP_OP_COUNT && clock.mhz < clock.stock_mhz; op++) {
        clock.only_dipped |= judged_headline(run, op)->gbps > peak_gbps;
    }
    clock.advertised_gbps = run->peak.source == PEAK_CLOCK ? stock_gbps : run->peak.gbps;
    clock.peak_gbps = clock.only_dipped ? NAN : peak_gbps;
    return clock;
}

#include "analysis/healthy.h"

#include "analysis/data_file.h"
#include "analysis/identity.h"
#include "analysis/statistics.h"

#include "os/threads.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int ENOUGH_RESULTS = 5;

// In points under the lowest published result.
constexpr double usual_margin = 5;
constexpr double thin_margin = 15;
// Most healthy devices' operations are this close to their best.
constexpr double usual_part_of_best = 0.9;
// No healthy device is known to be near it.
constexpr double always_low_under = 50;

static HealthyResultList results;

static void add_result(char *line) {
    HealthyResult *result = LIST_ADD(&results);
    result->family = next_cell(&line);
    result->memory = next_cell(&line);
    result->card = next_cell(&line);
    const double gbps = next_number(&line);
    result->percent = 100 * gbps / next_number(&line);
    next_cell(&line);
    result->source = next_cell(&line);
}

static void read_table(void) {
    data_file_read("healthy.csv", add_result);
}

const HealthyResultList *healthy_results(void) {
    static bool done;
    run_once(&done, read_table);
    return &results;
}

// The more the results scatter, the further below them another healthy card may lie.
HealthyRange range_of_family(double *shares, size_t count) {
    sort_for_median(shares, count);
    HealthyRange range = {.is_own_family = true,
                          .is_thin = count < ENOUGH_RESULTS,
                          .results = count,
                          .lowest = floor(shares[0]),
                          .highest = floor(shares[count - 1])};
    const double margin =
        fmax(range.is_thin ? thin_margin : usual_margin, floor((range.highest - range.lowest) / 2));
    range.normal_from = range.lowest - usual_margin;
    range.low_under = fmax(range.lowest - margin, always_low_under);
    return range;
}

// A card of an unknown family is not normal just because the weakest family would be.
static HealthyRange range_of_memory(double *shares, size_t count) {
    HealthyRange range = range_of_family(shares, count);
    range.is_own_family = false;
    range.is_thin = true;
    range.low_under = range.lowest - usual_margin;
    range.lowest = floor(shares[count / 4]);
    range.normal_from = range.lowest - usual_margin;
    return range;
}

static bool has_chip(const Identity *identity, const PeakRow *row) {
    return identity->chips.count == 1 && strcmp(identity->chips.items->key, row->chip) == 0;
}

// The row of a card like this one; an unlisted card is like the others with its chip.
static PeakRow likest_row(const DeviceInfo *device) {
    Identity identity = identify(device);
    PeakRow likest = {.family = "", .memory_type = ""};
    FOR_EACH (const PeakRow, row, *peak_table()) {
        likest = has_chip(&identity, row) ? *row : likest;
    }
    likest = identity.rows.count ? identity.rows.items[0] : likest;
    identity_free(&identity);
    return likest;
}

// ECC takes some of GDDR's bandwidth; HBM has room of its own for it.
static const char *family_of(const DeviceInfo *device, const char *listed, const char *memory) {
    if (!listed[0] && strcmp(memory, "host") == 0) {
        return "CPUs and integrated GPUs";
    }
    const bool pays_for_ecc = device->hardware.ecc == ANSWER_YES && strcmp(memory, "graphics") == 0;
    return pays_for_ecc && !strstr(listed, "ECC") ? "GDDR with ECC" : listed;
}

HealthyRange healthy_range(const DeviceRun *run) {
    const PeakRow row = likest_row(&run->info);
    const bool stacked =
        starts_with(row.memory_type, "HBM") || starts_with(run->peak.memory_type, "HBM");
    const char *memory = stacked                                  ? "HBM"
                         : policy_of(&run->info).uses_host_memory ? "host"
                                                                  : "graphics";
    const char *family = family_of(&run->info, row.family, memory);
    double *shares = allocate_zeroed(healthy_results()->count, sizeof *shares);
    size_t count = 0;
    FOR_EACH (const HealthyResult, result, *healthy_results()) {
        if (family[0] ? strcmp(result->family, family) == 0 : strcmp(result->memory, memory) == 0) {
            shares[count++] = result->percent;
        }
    }
    HealthyRange range = (family[0] ? range_of_family : range_of_memory)(shares, count);
    range.kind = family[0] ? family : stacked ? "HBM" : "graphics memory";
    free(shares);
    return range;
}

HealthyRange range_of_others(HealthyRange range, const DeviceInfo *device) {
    const Policy policy = policy_of(device);
    const double low_under = fmax(floor(range.low_under * policy.weakest_operation),
                                  policy.uses_host_memory ? 0 : always_low_under);
    range.normal_from = floor(range.normal_from * usual_part_of_best);
    range.low_under = fmin(low_under, range.normal_from);
    return range;
}

#include "analysis/peak.h"

#include "analysis/identity.h"
#include "base/units.h"

#include <math.h>
#include <string.h>

constexpr double candidates_agree_within = 0.02;
// An advertised figure can sit 2.4% under width times rate.
constexpr double clock_agrees_within = 0.035;

// Some drivers overstate the bus: the B200's by 7%.
constexpr double well_above_advertised = 1.08;

double clock_multiplier(const DeviceInfo *device, const char *memory_type) {
    static const struct {
        const char *type;
        double multiplier;
    } amd[] = {{"GDDR5", 4}, {"GDDR6", 16}, {"HBM", 2},  {"HBM2", 2},
               {"HBM2e", 2}, {"HBM3", 4},   {"DDR2", 2}, {"DDR3", 2}};
    for (size_t i = 0; i < COUNT_OF(amd) && device->vendor_id == VENDOR_AMD; i++) {
        if (strcmp(memory_type, amd[i].type) == 0) {
            return amd[i].multiplier;
        }
    }
    return device->vendor_id == VENDOR_NVIDIA ? 2 : 0;
}

// NAN if it cannot be worked out. `row` supplies what the driver does not say.
static double peak_by_clock(const DeviceInfo *device, const PeakRow *row) {
    const Hardware *hardware = &device->hardware;
    const uint32_t bits = hardware->bus_bits ? hardware->bus_bits : row->bus_bits;
    const double gbps =
        bits / 8.0 * hardware->memory_clock_mhz * clock_multiplier(device, row->memory_type) / 1000;
    return gbps > 0 && !policy_of(device).uses_host_memory ? gbps : NAN;
}

// sysfs has no memory type, but some generations have only one for a bus of this width.
static const char *memory_type_of_unlisted(const DeviceInfo *device) {
    const bool stacked = device->hardware.bus_bits >= 1024;
    if (device->vendor_id != VENDOR_AMD) {
        return stacked ? "HBM" : "";
    }
    if (starts_with(device->name, "gfx10") || starts_with(device->name, "gfx11") ||
        starts_with(device->name, "gfx120")) {
        return stacked ? "HBM2" : "GDDR6";
    }
    return stacked && starts_with(device->name, "gfx90") ? "HBM2" : "";
}

static bool has_clock_of(const DeviceInfo *device, const PeakRow *row) {
    return fabs(peak_by_clock(device, row) / row->gbps - 1) <= clock_agrees_within;
}

static bool rows_agree(const PeakRowList *rows) {
    double lowest = INFINITY;
    double highest = 0;
    FOR_EACH (const PeakRow, row, *rows) {
        lowest = fmin(lowest, row->gbps);
        highest = fmax(highest, row->gbps);
    }
    return highest <= lowest * (1 + candidates_agree_within);
}

bool is_misapplied_multiplier(double ratio) {
    const double doublings = fabs(log2(ratio));
    return doublings > 0.5 && fabs(doublings - round(doublings)) < 0.08;
}

static void use_clock(DeviceRun *run, const PeakRow *row) {
    const Hardware *hardware = &run->info.hardware;
    run->peak = (Peak){.gbps = peak_by_clock(&run->info, row), .source = PEAK_CLOCK};
    TEXT_SET(run->peak.memory_type, "%s", row->memory_type);
    TEXT_SET(run->peak_note, "bus width × data rate, from the driver: %u bits, %u MHz × %g",
             hardware->bus_bits ? hardware->bus_bits : row->bus_bits, hardware->memory_clock_mhz,
             clock_multiplier(&run->info, row->memory_type));
}

static void use_rows(DeviceRun *run, const PeakRowList *rows) {
    const PeakRow *row = rows->items;
    const bool one_model = strcmp(row->model, rows->items[rows->count - 1].model) == 0;
    run->peak = (Peak){.gbps = row->gbps, .source = PEAK_TABLE};
    TEXT_SET(run->peak.model, "%s", row->model);
    TEXT_SET(run->peak.memory_type, "%s", row->memory_type);
    TEXT_SET(run->peak_note, "advertised, from the table's row for the %s %s%s", row->vendor,
             row->model, one_model ? "" : ", which agrees with the others that it may be");
    const double by_clock = peak_by_clock(&run->info, row);
    if (!isnan(by_clock) && !is_misapplied_multiplier(by_clock / row->gbps)) {
        TEXT_APPEND(run->peak_note, "; bus width × data rate is %.0f", by_clock);
    }
}

// One for each figure, as a chip may have many cards.
static void list_candidates(DeviceRun *run, const PeakRowList *rows) {
    constexpr int MOST_LISTED = 6;
    TEXT_SET(run->peak_note, "it may be the");
    size_t listed = 0;
    FOR_EACH (const PeakRow, row, *rows) {
        const PeakRow *first = rows->items;
        while (first->gbps != row->gbps) {
            first++;
        }
        if (first == row && listed++ < MOST_LISTED) {
            TEXT_APPEND(run->peak_note, "%s %s (%g GB/s)", row == rows->items ? "" : ",",
                        row->model, row->gbps);
        }
    }
    TEXT_APPEND(run->peak_note, "%s. Give yours, as in --peak %g",
                listed > MOST_LISTED ? " or another" : "", rows->items[0].gbps);
}

static void explain_other_memory(DeviceRun *run, const PeakRow *row) {
    TEXT_SET(run->peak_note,
             "the table's %s has %g GiB and this device %s, so it is a slice or another variant. "
             "Give its peak with --peak",
             row->model, row->memory_gib, format_size(run->info.memory_bytes).text);
}

static void choose_among(DeviceRun *run, PeakRowList *rows) {
    const DeviceInfo *device = &run->info;
    const bool clock_fits = narrow_rows(rows, device, has_clock_of);
    const double ratio = peak_by_clock(device, rows->items) / rows->items[0].gbps;
    const bool clock_differs = !clock_fits && !isnan(ratio) && !is_misapplied_multiplier(ratio);
    const double bus_share = (double)device->hardware.bus_bits / rows->items[0].bus_bits;
    const bool other_bus =
        !clock_fits && !isnan(ratio) && device->hardware.bus_bits && bus_share < 0.9;
    // A board that is set slower than its model is a finding, so the advertised figure stays; one
    // with a narrower bus is another model.
    if (other_bus || (clock_differs && (ratio > well_above_advertised || !rows_agree(rows)))) {
        use_clock(run, rows->items);
    } else if (rows_agree(rows)) {
        use_rows(run, rows);
    } else {
        list_candidates(run, rows);
    }
}

static void explain_unlisted(DeviceRun *run, const char *modules) {
    const PeakRow unlisted = {.memory_type = memory_type_of_unlisted(&run->info)};
    if (!isnan(peak_by_clock(&run->info, &unlisted))) {
        use_clock(run, &unlisted);
    } else if (!policy_of(&run->info).uses_host_memory) {
        TEXT_SET(run->peak_note, "the table lacks this name. Search it with bwsweep specs, or give "
                                 "the figure in GB/s, as in --peak 448");
    } else if (modules[0]) {
        TEXT_SET(run->peak_note,
                 "the installed memory sets it. The firmware's list suggests --peak %s, an "
                 "estimate that is too high if two modules share a channel",
                 modules);
    } else {
        TEXT_SET(run->peak_note, "the installed memory sets it. Give it as in --peak 2xDDR5-5600");
    }
}

void peak_look_up(DeviceRun *run, const char *modules) {
    run->peak = (Peak){.gbps = NAN};
    Identity identity = identify(&run->info);
    switch (identity.fit) {
    case FIT_UNLISTED:
        explain_unlisted(run, modules);
        break;
    case FIT_WHOLE:
        choose_among(run, &identity.rows);
        break;
    case FIT_OTHER_MEMORY:
        explain_other_memory(run, identity.rows.items);
        break;
    case FIT_SLICE:
        TEXT_SET(run->peak_note, "this is a slice of a card. Give its share with --peak");
        break;
    }
    if (identity.fit == FIT_WHOLE && memory_is_only_a_window(&run->info)) {
        TEXT_APPEND(run->peak_note,
                    ". The driver shows only %s of its memory: turn on Resizable BAR in the "
                    "firmware's settings",
                    format_size(run->info.memory_bytes).text);
    }
    identity_free(&identity);
}

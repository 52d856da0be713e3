#include "analysis/identity.h"

#include "analysis/data_file.h"
#include "base/units.h"

#include <stdlib.h>
#include <string.h>

// As the tables write it. Apple's and PoCL's drivers give vendor ids of their own.
static const char *vendor_of(const DeviceInfo *device) {
    static const struct {
        uint32_t id;
        const char *name;
        const char *long_name;
    } vendors[] = {{VENDOR_AMD, "AMD", "Advanced Micro"},
                   {VENDOR_INTEL, "Intel", "Intel"},
                   {VENDOR_NVIDIA, "NVIDIA", "NVIDIA"}};
    for (size_t i = 0; i < COUNT_OF(vendors); i++) {
        if (device->vendor_id == vendors[i].id || starts_with(device->name, vendors[i].name) ||
            starts_with(device->vendor, vendors[i].name) ||
            starts_with(device->vendor, vendors[i].long_name)) {
            return vendors[i].name;
        }
    }
    return starts_with(device->name, "gfx") ? "AMD" : "";
}

// A driver that has no name for a card writes "Intel(R) Graphics [0x56a0]" or "Device 738c".
static uint32_t pci_id_of(const DeviceInfo *device) {
    const char *title = device_title(device);
    const char *bracket = strstr(title, "[0x");
    const char *digits = bracket                         ? bracket + strlen("[0x")
                         : starts_with(title, "Device ") ? title + strlen("Device ")
                                                         : "";
    return device->hardware.pci_device_id                  ? device->hardware.pci_device_id
           : strspn(digits, "0123456789abcdefABCDEF") == 4 ? (uint32_t)strtoul(digits, nullptr, 16)
                                                           : 0;
}

// A virtual GPU's name ends in its GiB, as in "A10-4Q". Returns where that part starts, or nullptr.
static const char *virtual_profile(const char *name) {
    const char *dash = strrchr(name, '-');
    const size_t digits = dash ? strspn(dash + 1, "0123456789") : 0;
    return digits > 0 && dash[digits + 1] && strchr("QCAB", dash[digits + 1]) && !dash[digits + 2]
               ? dash
               : nullptr;
}

static bool title_has_word(const DeviceInfo *device, const char *word) {
    return strstr(all_words_of(device_title(device)).text, word) != nullptr;
}

static bool is_virtual(const DeviceInfo *device) {
    return virtual_profile(device_title(device)) || title_has_word(device, " grid ") ||
           title_has_word(device, " vf ") || title_has_word(device, " mxgpu ");
}

bool memory_is_only_a_window(const DeviceInfo *device) {
    return strcmp(vendor_of(device), "Intel") == 0 && device->memory_bytes &&
           device->memory_bytes <= 256 * MIB;
}

static bool has_id_of(const DeviceInfo *device, const PeakRow *row) {
    return strcmp(row->vendor, vendor_of(device)) == 0 &&
           cell_has_id(row->pci_ids, pci_id_of(device));
}

// Drivers report less than the nominal size.
static bool has_memory_of(const DeviceInfo *device, const PeakRow *row) {
    const char *profile = virtual_profile(device_title(device));
    const double gib = profile ? strtod(profile + 1, nullptr) : (double)device->memory_bytes / GIB;
    return (!profile && gib == 0) || row->memory_gib == 0 || memory_is_only_a_window(device) ||
           (gib >= 0.86 * row->memory_gib && gib <= 1.05 * row->memory_gib);
}

static bool has_units_of(const DeviceInfo *device, const PeakRow *row) {
    const Chip *chip = chip_with_key(row->chip);
    return !device->compute_units || !row->compute_units ||
           device->compute_units == row->compute_units ||
           (chip && chip->paired_units && 2 * device->compute_units == row->compute_units);
}

// An accelerator is divided into as many as eight equal parts, which all bear its name.
static bool is_partition_of(const DeviceInfo *device, const PeakRow *row) {
    return starts_with(row->memory_type, "HBM") && !has_units_of(device, row) &&
           row->compute_units % device->compute_units == 0 &&
           row->compute_units / device->compute_units <= 8;
}

bool narrow_rows(PeakRowList *rows, const DeviceInfo *device,
                 bool (*passes)(const DeviceInfo *, const PeakRow *)) {
    size_t kept = 0;
    FOR_EACH (const PeakRow, row, *rows) {
        if (passes(device, row)) {
            rows->items[kept++] = *row;
        }
    }
    rows->count = kept ? kept : rows->count;
    return kept > 0;
}

static bool lists_chip(const ChipList *chips, const char *key) {
    bool listed = false;
    FOR_EACH (const Chip, chip, *chips) {
        listed |= strcmp(chip->key, key) == 0;
    }
    return listed;
}

static PeakRowList rows_by_name(const DeviceInfo *device) {
    const char *title = device_title(device);
    const char *profile = virtual_profile(title);
    const Words name =
        words_of(profile ? label("%.*s", (int)(profile - title), title).text : title);
    PeakRowList rows = {};
    FOR_EACH (const PeakRow, row, *peak_table()) {
        if (peak_row_has_name(row, &name)) {
            *LIST_ADD(&rows) = *row;
        }
    }
    return rows;
}

// An id that no row has may be a newer card's, so then its chip gives no rows.
static PeakRowList rows_by_id_or_chip(const DeviceInfo *device, const ChipList *chips) {
    bool complete = true;
    FOR_EACH (const Chip, chip, *chips) {
        complete &= chip->complete;
    }
    const bool by_id = pci_id_of(device) != 0;
    PeakRowList rows = {};
    FOR_EACH (const PeakRow, row, *peak_table()) {
        if (by_id ? has_id_of(device, row) : complete && lists_chip(chips, row->chip)) {
            *LIST_ADD(&rows) = *row;
        }
    }
    return rows;
}

static bool is_on_host_memory(const PeakRow *row) {
    const Chip *chip = chip_with_key(row->chip);
    return chip && chip->on_host_memory;
}

static Fit fit_rows(PeakRowList *rows, const DeviceInfo *device, bool by_name) {
    if (rows->count == 0) {
        return FIT_UNLISTED;
    }
    narrow_rows(rows, device, has_id_of);
    // A chip that shares the host's memory may report any part of it.
    const bool memory_fits =
        narrow_rows(rows, device, has_memory_of) || is_on_host_memory(rows->items);
    const bool units_fit = narrow_rows(rows, device, has_units_of);
    if (narrow_rows(rows, device, is_partition_of)) {
        return FIT_SLICE;
    }
    if (by_name) {
        return memory_fits ? FIT_WHOLE : FIT_OTHER_MEMORY;
    }
    // With no name to go by, the units must bear the rows out, or else the id and the memory size.
    if (memory_fits && (units_fit || (pci_id_of(device) && !is_on_host_memory(rows->items)))) {
        return FIT_WHOLE;
    }
    rows->count = 0;
    return FIT_UNLISTED;
}

static ChipList chips_of_rows(const PeakRowList *rows) {
    ChipList chips = {};
    FOR_EACH (const PeakRow, row, *rows) {
        const Chip *chip = chip_with_key(row->chip);
        if (chip && !lists_chip(&chips, chip->key)) {
            *LIST_ADD(&chips) = *chip;
        }
    }
    return chips;
}

Identity identify(const DeviceInfo *device) {
    Identity identity = {.fit = FIT_UNLISTED};
    if (device->type == DEVICE_CPU) {
        return identity;
    }
    const Chip *by_id = chip_with_id(vendor_of(device), pci_id_of(device));
    if (by_id) {
        *LIST_ADD(&identity.chips) = *by_id;
    }
    identity.rows = rows_by_name(device);
    const bool by_name = identity.rows.count > 0;
    if (!by_name) {
        identity.chips = by_id ? identity.chips : chips_named(device);
        identity.rows = rows_by_id_or_chip(device, &identity.chips);
    }
    identity.chips_may_be_overridden = !by_id && !by_name;
    identity.fit = fit_rows(&identity.rows, device, by_name);
    if (!by_id && (by_name || (identity.fit == FIT_WHOLE && identity.chips.count != 1))) {
        free(identity.chips.items);
        identity.chips = chips_of_rows(&identity.rows);
    }
    if (device->hardware.sliced == ANSWER_YES || title_has_word(device, " mig ") ||
        (is_virtual(device) && identity.fit != FIT_WHOLE)) {
        identity.fit = FIT_SLICE;
    }
    return identity;
}

static bool share_a_row(const PeakRowList *a, const PeakRowList *b) {
    bool shared = false;
    FOR_EACH (const PeakRow, left, *a) {
        FOR_EACH (const PeakRow, right, *b) {
            shared |= left->model == right->model;
        }
    }
    return shared;
}

// Then the tables need not be searched.
static bool are_described_alike(const DeviceInfo *a, const DeviceInfo *b) {
    return strcmp(a->name, b->name) == 0 && strcmp(a->board, b->board) == 0 &&
           a->memory_bytes == b->memory_bytes && a->compute_units == b->compute_units &&
           a->hardware.pci_device_id == b->hardware.pci_device_id &&
           a->hardware.sliced == b->hardware.sliced &&
           a->hardware.memory_clock_mhz == b->hardware.memory_clock_mhz;
}

bool are_different_models(const DeviceInfo *a, const DeviceInfo *b) {
    if (are_described_alike(a, b)) {
        return false;
    }
    Identity left = identify(a);
    Identity right = identify(b);
    bool chips_differ = left.chips.count && right.chips.count;
    FOR_EACH (const Chip, chip, left.chips) {
        chips_differ &= !lists_chip(&right.chips, chip->key);
    }
    const bool differ =
        chips_differ || (left.fit == FIT_SLICE) != (right.fit == FIT_SLICE) ||
        (left.fit == FIT_WHOLE && right.fit == FIT_WHOLE && !share_a_row(&left.rows, &right.rows));
    identity_free(&left);
    identity_free(&right);
    return differ;
}

void identity_free(Identity *identity) {
    free(identity->rows.items);
    free(identity->chips.items);
}

// What AMD calls its integrated graphics, but also any card that libdrm does not know.
static bool is_bare_radeon(const DeviceInfo *device) {
    return strcmp(all_words_of(device_title(device)).text, " amd radeon graphics ") == 0 &&
           !starts_with(device->name, "gfx") && !strstr(device->name, " (");
}

void correct_class(DeviceInfo *device) {
    Identity identity = identify(device);
    const Chip *first = identity.chips.items;
    bool agree = identity.chips.count > 0;
    FOR_EACH (const Chip, chip, identity.chips) {
        agree &= chip->on_host_memory == first->on_host_memory;
    }
    if (agree) {
        device->shares_host_memory = first->on_host_memory || (device->shares_host_memory &&
                                                               identity.chips_may_be_overridden);
    } else if (identity.chips.count == 0) {
        device->shares_host_memory |= is_bare_radeon(device);
    }
    device->link = device->shares_host_memory ? LINK_NOT_PCIE : agree ? first->link : LINK_DIRECT;
    identity_free(&identity);
}

void complete_cache(DeviceInfo *device) {
    Identity identity = identify(device);
    uint64_t *cache = &device->hardware.last_cache_bytes;
    const bool listed = device_has_infinity_cache(device);
    FOR_EACH (const Chip, chip, identity.chips) {
        *cache = listed ? *cache : MAX(*cache, chip->infinity_cache_bytes);
    }
    identity_free(&identity);
}

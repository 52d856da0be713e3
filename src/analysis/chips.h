// The embedded table of GPU chips, and which of them a driver's answers point to.
#pragma once

#include "model/device_info.h"

// chips.csv explains the fields.
typedef struct {
    const char *vendor;
    const char *key;
    bool on_host_memory;
    LinkKind link;
    uint64_t infinity_cache_bytes;
    bool paired_units;
    bool complete;
    const char *names;
    const char *pci_ids;
} Chip;

typedef LIST(Chip) ChipList;

const ChipList *chip_table(void);
// nullptr if there is no such row.
const Chip *chip_with_key(const char *key);
const Chip *chip_with_id(const char *vendor, uint32_t pci_device_id);

// Those that the device's names speak of; several may share a name. Free `items`.
ChipList chips_named(const DeviceInfo *device);

#include "model/device_info.h"

#include "base/units.h"

#include <string.h>

const char *const device_type_names[] = {"gpu", "cpu", "accelerator", "other", nullptr};

const char *device_title(const DeviceInfo *device) {
    return device->board[0] ? device->board : device->name;
}

bool device_has_full_pci_address(const DeviceInfo *device) {
    return strchr(device->pci, ':') != strrchr(device->pci, ':');
}

bool pci_addresses_match(const char *a, const char *b) {
    const size_t shared = MIN(strlen(a), strlen(b));
    return shared >= strlen("00:00.0") &&
           equal_in_any_case(a + strlen(a) - shared, b + strlen(b) - shared);
}

Place place_of(const DeviceInfo *a, const DeviceInfo *b) {
    if (a->uuid[0] && strcmp(a->uuid, b->uuid) == 0) {
        return PLACE_SAME_UUID;
    }
    if (a->pci[0] && b->pci[0]) {
        return pci_addresses_match(a->pci, b->pci) ? PLACE_SAME_ADDRESS : PLACE_OTHER;
    }
    return a->type != DEVICE_CPU && a->uuid[0] && b->uuid[0] ? PLACE_OTHER : PLACE_UNKNOWN;
}

Label device_identity(const DeviceInfo *device) {
    if (device->uuid[0]) {
        return label("%s", device->uuid);
    }
    return device_has_full_pci_address(device) ? label("%s", device->pci)
                                               : label("device %u", device->index);
}

const char *device_kind(const DeviceInfo *device) {
    return device->type == DEVICE_GPU && device->shares_host_memory
               ? "integrated gpu"
               : device_type_names[device->type];
}

bool device_has_infinity_cache(const DeviceInfo *device) {
    const uint64_t largest_amd_l2 = 8 * MIB;
    return device->type != DEVICE_CPU && device->vendor_id == VENDOR_AMD &&
           device->hardware.last_cache_bytes > largest_amd_l2;
}

#include "telemetry/hardware.h"

#include "base/small_file.h"
#include "base/units.h"
#include "telemetry/pci.h"

#include "os/folders.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Summed over its instances: a machine has one for each socket or die.
static uint64_t cpu_last_cache(const char *root) {
    TextList caches = find_paths(root, "sys/devices/system/cpu/cpu[0-9]*/cache/index[0-9]*");
    uint64_t last_level = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < caches.count; i++) {
        const char *folder = caches.items[i];
        const uint64_t level = read_number(folder, "level");
        const uint64_t cpu = strtoull(strstr(folder + strlen(root), "/cpu/cpu") + 8, nullptr, 10);
        total = level > last_level ? 0 : total;
        last_level = MAX(level, last_level);
        if (level == last_level && read_number(folder, "shared_cpu_list") == cpu) {
            total += read_number(folder, "size") * KIB;
        }
    }
    text_list_free(&caches);
    return total;
}

void hardware_locate(const char *root, DeviceList *devices) {
    amd_complete_addresses(root, devices);
    FOR_EACH (DeviceInfo, device, *devices) {
        const Folder card = pci_find_card(root, device);
        if (!card.path[0]) {
            continue;
        }
        const char *address = strrchr(card.path, '/') + 1;
        if (!device->hardware.pci_device_id) {
            device->hardware.pci_device_id = (uint32_t)read_number(card.path, "device");
        }
        if (!device_has_full_pci_address(device)) {
            TEXT_SET(device->pci, "%.*s:%s", (int)strcspn(address, ":"), address, device->pci);
        }
    }
}

void hardware_describe(const char *root, DeviceInfo *device) {
    Hardware *hardware = &device->hardware;
    if (device->type == DEVICE_CPU) {
        hardware->last_cache_bytes = cpu_last_cache(root);
        return;
    }
    const Folder card = pci_find_card(root, device);
    const Link link = pci_read_link(&card, device->link, "max");
    hardware->link_max_gtps = link.gtps;
    hardware->link_max_width = link.width;
    if (device->vendor_id == VENDOR_AMD && card.path[0]) {
        amd_describe(root, card.path, device);
    }
    if (device->vendor_id == VENDOR_NVIDIA) {
        nvidia_describe(device);
    }
}

LoadState hardware_under_load(const char *root, const DeviceInfo *device) {
    const Folder card = pci_find_card(root, device);
    const Link link = pci_read_link(&card, device->link, "current");
    LoadState state = {.link_gtps = link.gtps, .link_width = link.width};
    if (card.path[0]) {
        state.memory_clock_mhz = amd_current_memory_clock(card.path);
    }
    if (device->vendor_id == VENDOR_NVIDIA) {
        nvidia_under_load(device, &state);
    }
    return state;
}

void hardware_start_watching(const DeviceInfo *device) {
    if (device->vendor_id == VENDOR_NVIDIA) {
        nvidia_under_load(device, &(LoadState){});
    }
}

OtherUsers hardware_other_users(const char *root, const DeviceInfo *device) {
    OtherUsers users = {.busy_percent = NAN};
    const Folder card = pci_find_card(root, device);
    // What is known of a sliced card is about all of its slices.
    if (device->type == DEVICE_CPU || device->hardware.sliced == ANSWER_YES) {
        return users;
    }
    if (device->vendor_id == VENDOR_AMD && card.path[0]) {
        amd_other_users(root, card.path, device, &users);
    }
    if (device->vendor_id == VENDOR_NVIDIA) {
        nvidia_other_users(device, &users);
    }
    return users;
}

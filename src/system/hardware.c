#include "system/hardware.h"

#include "base/units.h"
#include "system/sysfs.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// An address without a domain counts only if a single card has it.
static bool find_card(const char *root, const DeviceInfo *device, char folder[static PATH_MAX]) {
    glob_t found =
        find_paths(root, label("sys/bus/pci/devices/%s%s",
                               device_has_full_pci_address(device) ? "" : "*:", device->pci)
                             .text);
    const bool unique = device->pci[0] && found.gl_pathc == 1;
    snprintf(folder, PATH_MAX, "%s", unique ? found.gl_pathv[0] : "");
    globfree(&found);
    return unique;
}

// "32.0 GT/s PCIe", or "Unknown".
static double read_link_speed(const char *folder, const char *name) {
    const double speed = strtod(read_small_file("%s/%s", folder, name).text, NULL);
    return speed > 0 ? speed : NAN;
}

// The kernel shows 255 or 63 lanes for a link that it cannot read.
static uint32_t read_link_width(const char *folder, const char *name) {
    const uint64_t width = read_number(folder, name);
    return width <= 32 ? (uint32_t)width : 0;
}

// Summed over its instances: a machine has one for each socket or die.
static uint64_t cpu_last_cache(const char *root) {
    glob_t caches = find_paths(root, "sys/devices/system/cpu/cpu[0-9]*/cache/index[0-9]*");
    uint64_t last_level = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < caches.gl_pathc; i++) {
        const char *folder = caches.gl_pathv[i];
        const uint64_t level = read_number(folder, "level");
        const uint64_t cpu = strtoull(strstr(folder + strlen(root), "/cpu/cpu") + 8, NULL, 10);
        total = level > last_level ? 0 : total;
        last_level = MAX(level, last_level);
        if (level == last_level && read_number(folder, "shared_cpu_list") == cpu) {
            total += read_number(folder, "size") * KIB;
        }
    }
    globfree(&caches);
    return total;
}

void hardware_describe(const char *root, DeviceInfo *device) {
    Hardware *hardware = &device->hardware;
    *hardware = (Hardware){.link_gtps = NAN, .link_max_gtps = NAN};
    char folder[PATH_MAX];
    if (device->type == DEVICE_CPU) {
        hardware->last_cache_bytes = cpu_last_cache(root);
        return;
    }
    if (find_card(root, device, folder)) {
        TEXT_SET(device->pci, "%s", strrchr(folder, '/') + 1);
        hardware->pci_device_id = (uint32_t)read_number(folder, "device");
        hardware->link_max_gtps = read_link_speed(folder, "max_link_speed");
        hardware->link_max_width = read_link_width(folder, "max_link_width");
        if (device->vendor_id == VENDOR_AMD) {
            amd_describe(root, folder, device);
        }
    }
    if (device->vendor_id == VENDOR_NVIDIA) {
        nvidia_describe(device);
    }
}

LoadState hardware_under_load(const char *root, const DeviceInfo *device) {
    LoadState state = {.link_gtps = NAN};
    char folder[PATH_MAX];
    if (find_card(root, device, folder)) {
        state.link_gtps = read_link_speed(folder, "current_link_speed");
        state.link_width = read_link_width(folder, "current_link_width");
        state.memory_clock_mhz = amd_current_memory_clock(folder);
    }
    if (device->vendor_id == VENDOR_NVIDIA) {
        nvidia_under_load(device, &state);
    }
    return state;
}

void hardware_note_load(const LoadState *state, DeviceRun *run) {
    Hardware *hardware = &run->info.hardware;
    hardware->link_gtps = fmax(hardware->link_gtps, state->link_gtps);
    hardware->link_width = MAX(hardware->link_width, state->link_width);
    uint32_t *lowest = &run->throttling.lowest_memory_clock_mhz;
    if (state->memory_clock_mhz && (!*lowest || state->memory_clock_mhz < *lowest)) {
        *lowest = state->memory_clock_mhz;
    }
    nvidia_name_throttling(state->throttle_reasons, &run->throttling);
}

// AMD cards on Linux: the amdgpu driver's files, and the compute topology of KFD.
#include "base/units.h"
#include "system/hardware.h"
#include "system/sysfs.h"

#include <stdlib.h>
#include <string.h>

// Levels look like "3: 1249Mhz *". The star marks the current one, and may stand twice.
static uint32_t highest_level(const char *folder, bool only_starred) {
    SmallFile levels = read_small_file("%s/pp_dpm_mclk", folder);
    uint32_t highest = 0;
    for (char *rest = levels.text; rest;) {
        const char *colon = strchr(strsep(&rest, "\n"), ':');
        if (colon && (!only_starred || strchr(colon, '*'))) {
            const uint32_t mhz = (uint32_t)strtoul(colon + 1, NULL, 10);
            highest = MAX(highest, mhz);
        }
    }
    return highest;
}

uint32_t amd_current_memory_clock(const char *folder) {
    return highest_level(folder, true);
}

static bool node_is_card(const char *node, const char *pci) {
    const SmallFile properties = read_small_file("%s/properties", node);
    const uint32_t place = (uint32_t)find_number(properties.text, "location_id");
    const Label address =
        label("%04x:%02x:%02x.%x", (uint32_t)find_number(properties.text, "domain"), place >> 8,
              (place >> 3) & 0x1f, place & 7);
    return find_number(properties.text, "simd_count") > 0 && strcmp(address.text, pci) == 0;
}

static void read_video_memory(const char *node, Hardware *hardware) {
    glob_t banks = find_paths(node, "mem_banks/*/properties");
    for (size_t i = 0; i < banks.gl_pathc; i++) {
        const SmallFile bank = read_small_file("%s", banks.gl_pathv[i]);
        const uint64_t heap = find_number(bank.text, "heap_type");
        if (heap == 1 || heap == 2) {
            hardware->bus_bits = (uint32_t)find_number(bank.text, "width");
            hardware->memory_clock_mhz = (uint32_t)find_number(bank.text, "mem_clk_max");
        }
    }
    globfree(&banks);
}

// Older kernels list only the first level, which says nothing about the last.
static uint64_t largest_shared_cache(const char *node) {
    glob_t caches = find_paths(node, "caches/*/properties");
    uint64_t largest = 0;
    for (size_t i = 0; i < caches.gl_pathc; i++) {
        const SmallFile cache = read_small_file("%s", caches.gl_pathv[i]);
        const uint64_t bytes = find_number(cache.text, "size") * KIB;
        largest = find_number(cache.text, "level") >= 2 ? MAX(largest, bytes) : largest;
    }
    globfree(&caches);
    return largest;
}

void amd_describe(const char *root, const char *folder, DeviceInfo *device) {
    Hardware *hardware = &device->hardware;
    glob_t nodes = find_paths(root, "sys/devices/virtual/kfd/kfd/topology/nodes/*");
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        if (node_is_card(nodes.gl_pathv[i], device->pci)) {
            read_video_memory(nodes.gl_pathv[i], hardware);
            hardware->last_cache_bytes = largest_shared_cache(nodes.gl_pathv[i]);
        }
    }
    globfree(&nodes);
    const uint32_t highest = highest_level(folder, false);
    hardware->memory_clock_mhz = highest ? highest : hardware->memory_clock_mhz;

    // Bit 0 of the mask of protected blocks is the memory controller.
    const SmallFile features = read_small_file("%s/ras/features", folder);
    const char *mask = find_value(features.text, "feature mask");
    if (mask) {
        hardware->ecc = strtoul(mask, NULL, 16) & 1 ? ANSWER_YES : ANSWER_NO;
    }
    const SmallFile partition = read_small_file("%s/current_compute_partition", folder);
    if (strstr(partition.text, "PX")) {
        hardware->sliced = strncmp(partition.text, "SPX", 3) == 0 ? ANSWER_NO : ANSWER_YES;
    }
}

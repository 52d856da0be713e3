// AMD cards on Linux: the amdgpu driver's files, and the compute topology of KFD.
#include "base/small_file.h"
#include "base/units.h"
#include "telemetry/hardware.h"

#include "os/folders.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Levels look like "3: 1249Mhz *". The star marks the current one, and may stand twice.
static uint32_t highest_level(const char *folder, bool only_starred) {
    SmallFile levels = read_small_file("%s/pp_dpm_mclk", folder);
    uint32_t highest = 0;
    for (char *rest = levels.text; rest;) {
        const char *colon = strchr(take_until(&rest, "\n"), ':');
        if (colon && (!only_starred || strchr(colon, '*'))) {
            const uint32_t mhz = (uint32_t)strtoul(colon + 1, nullptr, 10);
            highest = MAX(highest, mhz);
        }
    }
    return highest;
}

uint32_t amd_current_memory_clock(const char *folder) {
    return highest_level(folder, true);
}

typedef struct {
    uint32_t number;
    Label address;
} Node;

typedef LIST(Node) NodeList;

#define NODES "sys/devices/virtual/kfd/kfd/topology/nodes"

static char *node_folder(const char *root, uint32_t number) {
    return text_format("%s/" NODES "/%u", root, number);
}

static int by_number(const void *a, const void *b) {
    return (int)((const Node *)a)->number - (int)((const Node *)b)->number;
}

// The GPUs that this process may use: the others' properties cannot be read.
static NodeList gpu_nodes(const char *root) {
    NodeList nodes = {};
    TextList found = find_paths(root, NODES "/*");
    for (size_t i = 0; i < found.count; i++) {
        const SmallFile properties = read_small_file("%s/properties", found.items[i]);
        const uint32_t place = (uint32_t)find_number(properties.text, "location_id");
        if (find_number(properties.text, "simd_count") > 0) {
            *LIST_ADD(&nodes) =
                (Node){(uint32_t)strtoul(strrchr(found.items[i], '/') + 1, nullptr, 10),
                       label("%04x:%02x:%02x.%x", (uint32_t)find_number(properties.text, "domain"),
                             place >> 8, (place >> 3) & 0x1f, place & 7)};
        }
    }
    text_list_free(&found);
    if (nodes.items) {
        qsort(nodes.items, nodes.count, sizeof *nodes.items, by_number);
    }
    return nodes;
}

// Such a variable lists the GPUs to show, in their new order. A list of UUIDs leaves none.
static void keep_visible(NodeList *nodes, const char *variable) {
    const char *list = getenv(variable);
    if (!list || !*list) {
        return;
    }
    NodeList visible = {};
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): isdigit takes any unsigned char
    for (char *end = nullptr; isdigit((unsigned char)*list); list = end + (*end == ',')) {
        const unsigned long index = strtoul(list, &end, 10);
        if (index < nodes->count) {
            *LIST_ADD(&visible) = nodes->items[index];
        }
    }
    free(nodes->items);
    *nodes = visible;
}

static void complete_platform(const NodeList *nodes, DeviceInfo *devices, size_t count) {
    bool same_order = count == nodes->count;
    for (size_t i = 0; same_order && i < count; i++) {
        same_order = devices[i].vendor_id == VENDOR_AMD &&
                     !device_has_full_pci_address(&devices[i]) &&
                     pci_addresses_match(devices[i].pci, nodes->items[i].address.text);
    }
    for (size_t i = 0; same_order && i < count; i++) {
        TEXT_SET(devices[i].pci, "%s", nodes->items[i].address.text);
    }
}

// ROCm gives no PCI domain, in which alone the cards of some nodes differ. It lists them as KFD
// does.
void amd_complete_addresses(const char *root, DeviceList *devices) {
    NodeList nodes = gpu_nodes(root);
    keep_visible(&nodes, "ROCR_VISIBLE_DEVICES");
    keep_visible(&nodes, "GPU_DEVICE_ORDINAL");
    for (size_t first = 0, end = 0; first < devices->count; first = end) {
        while (end < devices->count &&
               devices->items[end].platform_slot == devices->items[first].platform_slot) {
            end++;
        }
        complete_platform(&nodes, devices->items + first, end - first);
    }
    free(nodes.items);
}

static void read_video_memory(const char *node, Hardware *hardware) {
    TextList banks = find_paths(node, "mem_banks/*/properties");
    for (size_t i = 0; i < banks.count; i++) {
        const SmallFile bank = read_small_file("%s", banks.items[i]);
        const uint64_t heap = find_number(bank.text, "heap_type");
        if (heap == 1 || heap == 2) {
            hardware->bus_bits = (uint32_t)find_number(bank.text, "width");
            hardware->memory_clock_mhz = (uint32_t)find_number(bank.text, "mem_clk_max");
        }
    }
    text_list_free(&banks);
}

// Older kernels list only the first level, which says nothing about the last.
static uint64_t largest_shared_cache(const char *node) {
    TextList caches = find_paths(node, "caches/*/properties");
    uint64_t largest = 0;
    for (size_t i = 0; i < caches.count; i++) {
        const SmallFile cache = read_small_file("%s", caches.items[i]);
        const uint64_t bytes = find_number(cache.text, "size") * KIB;
        largest = find_number(cache.text, "level") >= 2 ? MAX(largest, bytes) : largest;
    }
    text_list_free(&caches);
    return largest;
}

void amd_describe(const char *root, const char *folder, DeviceInfo *device) {
    Hardware *hardware = &device->hardware;
    NodeList nodes = gpu_nodes(root);
    FOR_EACH (const Node, node, nodes) {
        if (strcmp(node->address.text, device->pci) == 0) {
            char *place = node_folder(root, node->number);
            read_video_memory(place, hardware);
            hardware->last_cache_bytes = largest_shared_cache(place);
            free(place);
        }
    }
    free(nodes.items);
    const uint32_t highest = highest_level(folder, false);
    hardware->memory_clock_mhz = highest ? highest : hardware->memory_clock_mhz;

    // Bit 0 of the mask of protected blocks is the memory controller.
    const SmallFile features = read_small_file("%s/ras/features", folder);
    const char *mask = find_value(features.text, "feature mask");
    if (mask) {
        hardware->ecc = strtoul(mask, nullptr, 16) & 1 ? ANSWER_YES : ANSWER_NO;
    }
    const SmallFile partition = read_small_file("%s/current_compute_partition", folder);
    if (strstr(partition.text, "PX")) {
        hardware->sliced = strncmp(partition.text, "SPX", 3) == 0 ? ANSWER_NO : ANSWER_YES;
    }
}

// KFD lists each process's queues, and the GPU of each.
static void count_processes(const char *root, uint64_t gpu_id, OtherUsers *users) {
    TextList processes = find_paths(root, "sys/devices/virtual/kfd/kfd/proc/*");
    FOR_EACH (char *, process, processes) {
        TextList queues = find_paths(*process, "queues/*");
        bool uses_it = false;
        FOR_EACH (char *, queue, queues) {
            uses_it |= read_number(*queue, "gpuid") == gpu_id;
        }
        if (uses_it && users->computing++ == 0) {
            users->first_process = (uint32_t)strtoul(strrchr(*process, '/') + 1, nullptr, 10);
        }
        text_list_free(&queues);
    }
    text_list_free(&processes);
}

void amd_other_users(const char *root, const char *folder, const DeviceInfo *device,
                     OtherUsers *users) {
    const SmallFile busy = read_small_file("%s/gpu_busy_percent", folder);
    if (isdigit((unsigned char)busy.text[0])) {
        users->busy_percent = strtod(busy.text, nullptr);
    }
    NodeList nodes = gpu_nodes(root);
    FOR_EACH (const Node, node, nodes) {
        if (strcmp(node->address.text, device->pci) == 0) {
            char *place = node_folder(root, node->number);
            count_processes(root, read_number(place, "gpu_id"), users);
            free(place);
        }
    }
    free(nodes.items);
}

#include "opencl/discovery.h"

#include "opencl/call.h"

#include <CL/cl_ext.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int MOST_PLATFORMS = 64;
constexpr int MOST_DEVICES = 256;
constexpr int LONGEST_TEXT = 1 << 24;

// Vendor queries that not every copy of the headers has.
constexpr int NV_INTEGRATED_MEMORY = 0x4006;
constexpr int NV_PCI_BUS = 0x4008;
constexpr int NV_PCI_SLOT = 0x4009;
constexpr int NV_PCI_DOMAIN = 0x400A;
constexpr int AMD_LARGEST_GROUP = 0x4031;
constexpr int AMD_PCI_DEVICE_ID = 0x4034;
constexpr int AMD_TOPOLOGY = 0x4037;
constexpr int AMD_BOARD_NAME = 0x4038;
constexpr int INTEL_PCI_DEVICE_ID = 0x4251;
constexpr int KHR_UUID = 0x106A;
constexpr int KHR_PCI_BUS_INFO = 0x410F;

static bool query(cl_device_id device, cl_device_info property, void *value, size_t bytes) {
    return CL_CALL(clGetDeviceInfo, device, property, bytes, value, nullptr) == CL_SUCCESS;
}

uint64_t device_number(cl_device_id device, cl_device_info property, size_t bytes) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    return query(device, property, bytes == sizeof wide ? (void *)&wide : &narrow, bytes)
               ? wide + narrow
               : 0;
}

static cl_int query_text(cl_platform_id platform, cl_device_id device, cl_uint property,
                         size_t room, char *text, size_t *length) {
    return device ? CL_CALL(clGetDeviceInfo, device, property, room, text, length)
                  : CL_CALL(clGetPlatformInfo, platform, property, room, text, length);
}

// A string property of the device or, without one, of the platform. Allocated; "" on failure.
static char *raw_text(cl_platform_id platform, cl_device_id device, cl_uint property) {
    size_t length = 0;
    if (query_text(platform, device, property, 0, nullptr, &length) != CL_SUCCESS ||
        length > LONGEST_TEXT) {
        length = 0;
    }
    char *text = allocate_zeroed(length + 1, 1);
    if (length && query_text(platform, device, property, length, text, nullptr) != CL_SUCCESS) {
        text[0] = '\0';
    }
    return text;
}

#define READ_TEXT(array, ...) keep_text(array, sizeof(array), raw_text(__VA_ARGS__))

static void keep_text(char *out, size_t capacity, char *raw) {
    text_clean(out, capacity, raw);
    free(raw);
}

static void read_uuid(cl_device_id device, DeviceInfo *info) {
    uint8_t uuid[16] = {};
    if (!query(device, KHR_UUID, uuid, sizeof uuid) ||
        memcmp(uuid, (uint8_t[16]){}, sizeof uuid) == 0) {
        return;
    }
    for (size_t i = 0; i < sizeof uuid; i++) {
        TEXT_APPEND(info->uuid, "%s%02x", i == 4 || i == 6 || i == 8 || i == 10 ? "-" : "",
                    uuid[i]);
    }
}

static void read_pci_address(cl_device_id device, const char *extensions, DeviceInfo *info) {
    cl_uint part[4] = {};
    union {
        cl_uint kind; // 1 for PCIe
        uint8_t bytes[24];
    } topology = {};
    if (strstr(extensions, "cl_khr_pci_bus_info") &&
        query(device, KHR_PCI_BUS_INFO, part, sizeof part)) {
        TEXT_SET(info->pci, "%04x:%02x:%02x.%x", part[0], part[1], part[2], part[3]);
    } else if (strstr(extensions, "cl_nv_device_attribute_query") &&
               query(device, NV_PCI_BUS, &part[1], sizeof *part) &&
               query(device, NV_PCI_SLOT, &part[2], sizeof *part)) {
        if (query(device, NV_PCI_DOMAIN, &part[0], sizeof *part)) {
            TEXT_SET(info->pci, "%04x:", part[0]);
        }
        // The slot is the device, or 8 times that plus the function, which for a GPU is 0.
        TEXT_APPEND(info->pci, "%02x:%02x.0", part[1], part[2] % 8 ? part[2] : part[2] / 8);
    } else if (strstr(extensions, "cl_amd_device_attribute_query") &&
               query(device, AMD_TOPOLOGY, &topology, sizeof topology) && topology.kind == 1) {
        TEXT_SET(info->pci, "%02x:%02x.%x", topology.bytes[21], topology.bytes[22],
                 topology.bytes[23]);
    }
}

// A one-dimensional group is also bound by the limit of the first dimension.
static uint32_t largest_group(cl_device_id device, cl_device_info property) {
    const uint64_t group = device_number(device, property, sizeof(size_t));
    size_t dimensions[16] = {};
    query(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, dimensions, sizeof dimensions);
    return (uint32_t)MIN(dimensions[0] ? MIN(group, dimensions[0]) : group, UINT32_MAX);
}

static void read_amd_attributes(cl_device_id device, DeviceInfo *info) {
    READ_TEXT(info->board, nullptr, device, AMD_BOARD_NAME);
    info->hardware.pci_device_id =
        (uint16_t)device_number(device, AMD_PCI_DEVICE_ID, sizeof(cl_uint));
    // OpenCL's own query gives 256, the limit of a kernel that is not compiled for more.
    const uint32_t compiled_for_more = largest_group(device, AMD_LARGEST_GROUP);
    info->max_group = MAX(info->max_group, compiled_for_more);
}

static void read_extensions(cl_device_id device, DeviceInfo *info) {
    char *extensions = raw_text(nullptr, device, CL_DEVICE_EXTENSIONS);
    if (strstr(extensions, "cl_khr_device_uuid")) {
        read_uuid(device, info);
    }
    if (info->type != DEVICE_CPU) {
        read_pci_address(device, extensions, info);
    }
    if (strstr(extensions, "cl_amd_device_attribute_query")) {
        read_amd_attributes(device, info);
    }
    if (strstr(extensions, "cl_intel_device_attribute_query") && info->type != DEVICE_CPU) {
        info->hardware.pci_device_id =
            (uint16_t)device_number(device, INTEL_PCI_DEVICE_ID, sizeof(cl_uint));
    }
    if (strstr(extensions, "cl_nv_device_attribute_query")) {
        info->shares_host_memory |=
            device_number(device, NV_INTEGRATED_MEMORY, sizeof(cl_bool)) != 0;
    }
    free(extensions);
}

static DeviceType read_type(cl_device_id device) {
    const uint64_t type = device_number(device, CL_DEVICE_TYPE, sizeof(cl_device_type));
    return type & CL_DEVICE_TYPE_CPU           ? DEVICE_CPU
           : type & CL_DEVICE_TYPE_GPU         ? DEVICE_GPU
           : type & CL_DEVICE_TYPE_ACCELERATOR ? DEVICE_ACCELERATOR
                                               : DEVICE_OTHER;
}

// No failed query stops the rest.
static DeviceInfo describe(cl_platform_id platform, cl_device_id device) {
    DeviceInfo info = {
        .type = read_type(device),
        .vendor_id = (uint32_t)device_number(device, CL_DEVICE_VENDOR_ID, sizeof(cl_uint)),
        .memory_bytes = device_number(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong)),
        .max_buffer_bytes = device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong)),
        .local_bytes = device_number(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof(cl_ulong)),
        .cache_hint_bytes =
            device_number(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, sizeof(cl_ulong)),
        .compute_units =
            (uint32_t)device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint)),
        .clock_mhz =
            (uint32_t)device_number(device, CL_DEVICE_MAX_CLOCK_FREQUENCY, sizeof(cl_uint)),
        .max_group = largest_group(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
        .hardware = {.link_gtps = NAN, .link_max_gtps = NAN},
    };
    info.shares_host_memory = info.type == DEVICE_CPU ||
                              device_number(device, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof(cl_bool));
    READ_TEXT(info.name, nullptr, device, CL_DEVICE_NAME);
    READ_TEXT(info.vendor, nullptr, device, CL_DEVICE_VENDOR);
    READ_TEXT(info.driver, nullptr, device, CL_DRIVER_VERSION);
    READ_TEXT(info.version, nullptr, device, CL_DEVICE_VERSION);
    READ_TEXT(info.platform, platform, nullptr, CL_PLATFORM_NAME);
    if (!info.name[0]) {
        TEXT_SET(info.name, "unnamed device");
    }
    read_extensions(device, &info);
    return info;
}

// Loaders say CL_PLATFORM_NOT_FOUND_KHR when no driver is installed.
static bool list_platforms(cl_platform_id *platforms, cl_uint *count, Problem *problem) {
    const cl_int status = CL_CALL(clGetPlatformIDs, MOST_PLATFORMS, platforms, count);
    *count = status == CL_SUCCESS ? MIN(*count, MOST_PLATFORMS) : 0;
    return status == CL_PLATFORM_NOT_FOUND_KHR || cl_succeeded(status, "clGetPlatformIDs", problem);
}

void load_drivers(void) {
    cl_uint count = 0;
    CL_CALL(clGetPlatformIDs, 0, nullptr, &count);
}

static bool list_devices(cl_platform_id platform, cl_device_id *devices, cl_uint *count,
                         Problem *problem) {
    const cl_int status =
        CL_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES, devices, count);
    *count = status == CL_SUCCESS ? MIN(*count, MOST_DEVICES) : 0;
    return status == CL_DEVICE_NOT_FOUND || cl_succeeded(status, "clGetDeviceIDs", problem);
}

// Some drivers give all cards of a model one UUID, which then identifies none of them.
static void drop_shared_uuids(DeviceInfo *devices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Label uuid = label("%s", devices[i].uuid);
        for (size_t other = i + 1; uuid.text[0] && other < count; other++) {
            if (strcmp(uuid.text, devices[other].uuid) == 0) {
                devices[i].uuid[0] = devices[other].uuid[0] = '\0';
            }
        }
    }
}

static bool is_listed_before(const cl_platform_id *platforms, cl_uint platform) {
    bool listed = false;
    for (cl_uint earlier = 0; earlier < platform; earlier++) {
        listed |= platforms[earlier] == platforms[platform];
    }
    return listed;
}

void discover_devices(DeviceList *devices, TextList *notes) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0;
    Problem problem;
    if (!list_platforms(platforms, &platform_count, &problem)) {
        text_list_add(notes, "%s; reinstall the OpenCL loader", problem.text);
    }
    for (cl_uint platform = 0; platform < platform_count; platform++) {
        cl_device_id found[MOST_DEVICES];
        cl_uint count = 0;
        if (!list_devices(platforms[platform], found, &count, &problem)) {
            Label name;
            READ_TEXT(name.text, platforms[platform], nullptr, CL_PLATFORM_NAME);
            text_list_add(notes, "skipped the platform '%s': %s; reinstall or remove that driver",
                          name.text, problem.text);
        }
        for (cl_uint slot = 0; slot < count; slot++) {
            DeviceInfo info = describe(platforms[platform], found[slot]);
            info.index = (uint32_t)devices->count;
            info.platform_slot = platform;
            info.device_slot = slot;
            info.listed_before = is_listed_before(platforms, platform);
            *LIST_ADD(devices) = info;
        }
        if (count > 1) {
            drop_shared_uuids(devices->items + devices->count - count, count);
        }
    }
}

bool locate_device(const DeviceInfo *wanted, cl_platform_id *platform, cl_device_id *device,
                   Problem *problem) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_device_id devices[MOST_DEVICES];
    cl_uint platform_count = 0;
    cl_uint count = 0;
    if (!list_platforms(platforms, &platform_count, problem) ||
        (wanted->platform_slot < platform_count &&
         !list_devices(platforms[wanted->platform_slot], devices, &count, problem))) {
        return false;
    }
    const Place least_place = wanted->uuid[0]  ? PLACE_SAME_UUID
                              : wanted->pci[0] ? PLACE_SAME_ADDRESS
                                               : PLACE_UNKNOWN;
    // Its old place first, but a driver may list its cards in another order each time.
    for (cl_uint tried = 0; tried < count; tried++) {
        *platform = platforms[wanted->platform_slot];
        *device = devices[(wanted->device_slot + tried) % count];
        const DeviceInfo found = describe(*platform, *device);
        if (strcmp(found.name, wanted->name) == 0 &&
            strcmp(found.platform, wanted->platform) == 0 &&
            place_of(&found, wanted) >= least_place) {
            return true;
        }
    }
    return fail(problem, PROBLEM_DRIVER, "clGetDeviceIDs has stopped listing the device");
}

// What a device says about itself.
#include "fake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int MIB = 1 << 20;
constexpr int AMD_LARGEST_GROUP = 0x4031;
constexpr int AMD_PCI_DEVICE_ID = 0x4034;
constexpr int AMD_TOPOLOGY = 0x4037;
constexpr int AMD_BOARD_NAME = 0x4038;
constexpr int INTEL_PCI_DEVICE_ID = 0x4251;

static const struct {
    cl_device_info name;
    const char *key;
    size_t bytes;
    double otherwise;
    double unit;
} numbers[] = {
    {CL_DEVICE_VENDOR_ID, "vendor_id", 4, 0x1234, 1},
    {CL_DEVICE_GLOBAL_MEM_SIZE, "memory_mib", 8, 8192, MIB},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, "buffer_mib", 8, 2048, MIB},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, "cache_mib", 8, 0, MIB},
    {CL_DEVICE_LOCAL_MEM_SIZE, "local_kib", 8, 48, 1024},
    {CL_DEVICE_MAX_COMPUTE_UNITS, "units", 4, 2, 1},
    {CL_DEVICE_MAX_CLOCK_FREQUENCY, "mhz", 4, 1000, 1},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, "group", sizeof(size_t), 256, 1},
    {CL_DEVICE_MAX_PARAMETER_SIZE, "parameter_bytes", sizeof(size_t), 1024, 1},
    {CL_DEVICE_HOST_UNIFIED_MEMORY, "integrated", 4, 0, 1},
    {AMD_LARGEST_GROUP, "compiled_group", sizeof(size_t), 0, 1},
    {AMD_PCI_DEVICE_ID, "pci_id", 4, 0, 1},
    {INTEL_PCI_DEVICE_ID, "pci_id", 4, 0, 1},
};

static const struct {
    cl_device_info name;
    const char *key;
    const char *otherwise;
} texts[] = {
    {CL_DEVICE_NAME, "name", "Fake GPU"}, {CL_DEVICE_VENDOR, "vendor", "Fake"},
    {CL_DRIVER_VERSION, "driver", "1.0"}, {CL_DEVICE_VERSION, "version", "OpenCL 3.0"},
    {AMD_BOARD_NAME, "board", ""},
};

static cl_int give_text(const char *text, size_t room, void *out, size_t *length) {
    return give(text, strlen(text) + 1, room, out, length);
}

static cl_int give_identity(const FakeDevice *device, cl_device_info name, size_t room, void *out,
                            size_t *length) {
    const cl_uint bus = (cl_uint)number_in(device->script, "bus", 0) + device->index;
    const uint8_t uuid[16] = {0xab, 0xcd, 0xef, (uint8_t)bus, 1, 2, 3, 4};
    const cl_uint address[4] = {0, bus, 0, 0};
    const uint8_t topology[24] = {1, [21] = (uint8_t)bus};
    return name == CL_DEVICE_UUID_KHR ? give(uuid, sizeof uuid, room, out, length)
           : name == AMD_TOPOLOGY     ? give(topology, sizeof topology, room, out, length)
                                      : give(address, sizeof address, room, out, length);
}

cl_int fake_device_info(cl_device_id id, cl_device_info name, size_t room, void *out,
                        size_t *length) {
    const FakeDevice *device = (const FakeDevice *)id;
    const json_t *entry = device->script;
    if (name == CL_DEVICE_HOST_UNIFIED_MEMORY &&
        strstr(text_in(entry, "version", ""), "OpenCL 1.0")) {
        return CL_INVALID_VALUE;
    }
    // JSON cannot hold every byte.
    const char *raw_name = getenv("FAKE_CL_NAME");
    if (name == CL_DEVICE_NAME && raw_name) {
        return give_text(raw_name, room, out, length);
    }
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (numbers[i].name == name) {
            const uint64_t wide =
                (uint64_t)(number_in(entry, numbers[i].key, numbers[i].otherwise) *
                           numbers[i].unit);
            const uint32_t narrow = (uint32_t)wide;
            return give(numbers[i].bytes == 4 ? (const void *)&narrow : &wide, numbers[i].bytes,
                        room, out, length);
        }
    }
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (texts[i].name == name) {
            return give_text(text_in(entry, texts[i].key, texts[i].otherwise), room, out, length);
        }
    }
    const char *type = text_in(entry, "type", "gpu");
    const cl_device_type kind = *type == 'c'   ? CL_DEVICE_TYPE_CPU
                                : *type == 'a' ? CL_DEVICE_TYPE_ACCELERATOR
                                               : CL_DEVICE_TYPE_GPU;
    switch (name) {
    case CL_DEVICE_TYPE:
        return give(&kind, sizeof kind, room, out, length);
    case CL_DEVICE_EXTENSIONS:
        return give_text(json_object_get(entry, "board")    ? "cl_amd_device_attribute_query"
                         : json_object_get(entry, "pci_id") ? "cl_intel_device_attribute_query"
                         : json_object_get(entry, "bus") ? "cl_khr_pci_bus_info cl_khr_device_uuid"
                                                         : "",
                         room, out, length);
    case CL_DEVICE_UUID_KHR:
    case CL_DEVICE_PCI_BUS_INFO_KHR:
    case AMD_TOPOLOGY:
        return give_identity(device, name, room, out, length);
    default:
        return pocl.clGetDeviceInfo(pocl_device, name, room, out, length);
    }
}

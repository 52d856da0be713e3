#include "telemetry/missing_drivers.h"

#include "base/small_file.h"

#include "os/files.h"
#include "os/folders.h"
#include <stdlib.h>

constexpr int PCI_CLASS_DISPLAY = 0x03;
constexpr int PCI_CLASS_ACCELERATOR = 0x12;

typedef struct {
    uint32_t id;
    const char *name;
    const char *driver_file; // there when the kernel driver runs
    const char *with_driver;
    const char *remedy;
} Vendor;

static const Vendor vendors[] = {
    {VENDOR_NVIDIA, "NVIDIA", "proc/driver/nvidia/version",
     "Its driver is loaded, so the ICD file may be missing, as in containers: write "
     "libnvidia-opencl.so.1 into /etc/OpenCL/vendors/nvidia.icd, and check CUDA_VISIBLE_DEVICES. "
     "Otherwise install",
     "nvidia-opencl-icd (Debian has it in non-free)"},
    {VENDOR_AMD, "AMD", nullptr, nullptr,
     "mesa-opencl-icd and set RUSTICL_ENABLE=radeonsi, or install the OpenCL runtime of AMD's "
     "ROCm"},
    {VENDOR_INTEL, "Intel", nullptr, nullptr,
     "intel-opencl-icd, or mesa-opencl-icd and set RUSTICL_ENABLE=iris"},
};

static bool bus_has_gpu(const char *root, uint32_t vendor) {
    TextList cards = find_paths(root, "sys/bus/pci/devices/*");
    bool found = false;
    for (size_t i = 0; i < cards.count && !found; i++) {
        const uint64_t kind = read_number(cards.items[i], "class") >> 16;
        // AMD's Instinct cards are accelerators; Intel's accelerators are not GPUs.
        found = (kind == PCI_CLASS_DISPLAY ||
                 (kind == PCI_CLASS_ACCELERATOR && vendor == VENDOR_AMD)) &&
                read_number(cards.items[i], "vendor") == vendor;
    }
    text_list_free(&cards);
    return found;
}

static bool opencl_has_gpu(const DeviceList *devices, uint32_t vendor) {
    FOR_EACH (const DeviceInfo, device, *devices) {
        if (device->type != DEVICE_CPU && device->vendor_id == vendor) {
            return true;
        }
    }
    return false;
}

static bool render_node_is_locked(const char *root) {
    TextList nodes = find_paths(root, "dev/dri/renderD*");
    bool locked = false;
    for (size_t i = 0; i < nodes.count; i++) {
        locked |= !file_is_open_to_us(nodes.items[i]);
    }
    text_list_free(&nodes);
    return locked;
}

void missing_drivers_advise(const char *root, const DeviceList *devices, TextList *advice) {
    for (const Vendor *vendor = vendors; vendor < vendors + COUNT_OF(vendors); vendor++) {
        if (opencl_has_gpu(devices, vendor->id) || !bus_has_gpu(root, vendor->id)) {
            continue;
        }
        const bool loaded =
            vendor->driver_file && read_small_file("%s/%s", root, vendor->driver_file).text[0];
        const bool locked = !vendor->driver_file && render_node_is_locked(root);
        text_list_add(advice, "this machine has an %s GPU that OpenCL does not show. %s %s.",
                      vendor->name,
                      loaded   ? vendor->with_driver
                      : locked ? "You may not open /dev/dri/renderD*: join the group 'render' and "
                                 "log in again. If that is not enough, install"
                               : "Install",
                      vendor->remedy);
    }
}

#include "telemetry/pci.h"

#include "base/small_file.h"

#include "os/folders.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Vega 10's switch bears the id that AMD uses for its CPUs and chipsets.
constexpr int VENDOR_AMD_CHIPSETS = 0x1022;

// Under a hypervisor, the driver may give the card's address on the host.
static Folder find_by_address(const char *root, const DeviceInfo *device, const char *address) {
    Folder folder = {""};
    TextList found =
        find_paths(root, label("sys/bus/pci/devices/%s%s",
                               device_has_full_pci_address(device) ? "" : "*:", address)
                             .text);
    size_t count = 0;
    for (size_t i = 0; i < found.count; i++) {
        const uint64_t vendor = read_number(found.items[i], "vendor");
        if (!vendor || vendor == device->vendor_id) {
            snprintf(folder.path, sizeof folder.path, "%s", count++ ? "" : found.items[i]);
        }
    }
    text_list_free(&found);
    return folder;
}

Folder pci_find_card(const char *root, const DeviceInfo *device) {
    if (!device->pci[0]) {
        return (Folder){""};
    }
    const Folder exact = find_by_address(root, device, device->pci);
    // AMD numbers a card's partitions as functions, of which only the first is on the bus.
    return exact.path[0] || device->vendor_id != VENDOR_AMD
               ? exact
               : find_by_address(root, device,
                                 label("%.*s.0", (int)strcspn(device->pci, "."), device->pci).text);
}

// The card's folder is a link into a tree in which each bridge holds what lies behind it.
static uint64_t vendor_above(const Folder *card, const char *steps) {
    return read_number(card->path, label("%s/vendor", steps).text);
}

// Two bridges lead to such a card: the switch's downstream port, and before it the upstream port,
// which is no root port.
static bool sits_behind_own_switch(const Folder *card, LinkKind kind) {
    const uint64_t maker = vendor_above(card, ".");
    const uint64_t downstream = vendor_above(card, "..");
    const bool makers_bridge = maker != VENDOR_NVIDIA && downstream == maker;
    return vendor_above(card, "../../..") != 0 &&
           (makers_bridge || (kind == LINK_BY_SWITCH && downstream == VENDOR_AMD_CHIPSETS));
}

Link pci_read_link(const Folder *card, LinkKind kind, const char *which) {
    const bool switched = card->path[0] && sits_behind_own_switch(card, kind);
    // A virtual machine is given the card without its switch.
    if (!card->path[0] || kind == LINK_NOT_PCIE || (kind == LINK_BY_SWITCH && !switched)) {
        return (Link){NAN, 0};
    }
    const char *port = switched ? "../.." : ".";
    // "32.0 GT/s PCIe", or "Unknown".
    const double gtps =
        strtod(read_small_file("%s/%s/%s_link_speed", card->path, port, which).text, nullptr);
    // The kernel shows 255 or 63 lanes for a link that it cannot read.
    const uint64_t width = read_number(card->path, label("%s/%s_link_width", port, which).text);
    return (Link){gtps > 0 ? gtps : NAN, width <= 32 ? (uint32_t)width : 0};
}

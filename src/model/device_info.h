// What is known about a device without measuring it. Unknown is 0, NAN, "" or ANSWER_UNKNOWN.
#pragma once

#include "base/text.h"

#include <stdint.h>

typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } Answer;

typedef enum { DEVICE_GPU, DEVICE_CPU, DEVICE_ACCELERATOR, DEVICE_OTHER } DeviceType;
extern const char *const device_type_names[];

constexpr int VENDOR_AMD = 0x1002;
constexpr int VENDOR_INTEL = 0x8086;
constexpr int VENDOR_NVIDIA = 0x10de;

// How a device is joined to the host.
typedef enum {
    LINK_DIRECT,    // by its own PCIe link
    LINK_BY_SWITCH, // by that of a PCIe switch on its board
    LINK_NOT_PCIE,
} LinkKind;

// From outside OpenCL: the vendor's management library, or sysfs.
typedef struct {
    uint32_t bus_bits;
    uint32_t memory_clock_mhz; // the highest, as the vendor's driver counts it
    uint32_t pci_device_id;
    Answer ecc;
    Answer sliced;             // a MIG slice or another partition of a card
    uint64_t last_cache_bytes; // the whole last-level cache, where it is really known
    double link_gtps;          // PCIe, per lane, under load
    double link_max_gtps;
    uint32_t link_width;
    uint32_t link_max_width;
} Hardware;

typedef struct {
    uint32_t index;
    char name[256];
    char board[128]; // AMD's product name, where `name` is a chip
    char vendor[128];
    uint32_t vendor_id;
    DeviceType type;
    char platform[128];
    char driver[128];
    char version[128]; // "OpenCL 3.0 CUDA"
    char uuid[40];     // lower case, 8-4-4-4-12
    char pci[20];      // "0000:3b:00.0"; "3b:00.0" where the driver gives no domain
    bool shares_host_memory;
    uint64_t memory_bytes;
    uint64_t max_buffer_bytes;
    uint64_t local_bytes;
    uint64_t cache_hint_bytes; // OpenCL's answer, which is often some other cache
    uint32_t compute_units;
    uint32_t clock_mhz;
    uint32_t max_group;
    Hardware hardware;

    // Not saved.
    uint32_t platform_slot; // where the loader lists it
    uint32_t device_slot;
    bool listed_before; // by a loader that found two files for one driver
    LinkKind link;
} DeviceInfo;

typedef LIST(DeviceInfo) DeviceList;

// The name that people know: the board's if there is one.
const char *device_title(const DeviceInfo *device);
// Whether two listings are of one card, by UUID and PCI address.
// From the weakest evidence to the strongest.
typedef enum { PLACE_OTHER, PLACE_UNKNOWN, PLACE_SAME_ADDRESS, PLACE_SAME_UUID } Place;
Place place_of(const DeviceInfo *a, const DeviceInfo *b);
// The same as a key. Among the devices of one host: the UUID, else the full PCI address, else the
// index.
Label device_identity(const DeviceInfo *device);
bool device_has_full_pci_address(const DeviceInfo *device);
// In any case; where one lacks the domain, the rest decides. False if either is "".
bool pci_addresses_match(const char *a, const char *b);
// "gpu", "integrated gpu", "cpu", ...
const char *device_kind(const DeviceInfo *device);
// Whether its known last-level cache is the large one that AMD puts before the memory.
bool device_has_infinity_cache(const DeviceInfo *device);

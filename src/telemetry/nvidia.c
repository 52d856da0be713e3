// NVML and the CUDA driver, opened at run time. Every symbol is optional, and 0 means success.
#include "telemetry/hardware.h"

#include "os/library.h"
#include <string.h>

constexpr int NVML_CLOCK_MEMORY = 2;
constexpr int CUDA_L2_BYTES = 38;

typedef struct NvmlDevice *Card;
typedef int Start(void);
typedef int FindCard(const char *name, Card *card);
typedef int ReadNumber(Card card, unsigned *value);
typedef int ReadMode(Card card, unsigned *current, unsigned *pending);
typedef int ReadClock(Card card, unsigned clock, unsigned *mhz);
typedef int ReadReasons(Card card, unsigned long long *mask);
typedef struct {
    unsigned id;
    unsigned long long memory_bytes;
    unsigned instances[2];
} Process;
typedef int ListProcesses(Card card, unsigned *count, Process *processes);
typedef struct {
    unsigned cores;
    unsigned memory;
} Utilisation;
typedef int ReadUtilisation(Card card, Utilisation *percent);
typedef int CudaStart(unsigned flags);
typedef int CudaFind(int *device, const char *pci);
typedef int CudaAttribute(int *value, int attribute, int device);

#define SYMBOL(library, Type, name) ((Type *)library_function(library, name))

static void *nvml(void) {
    static void *library;
    static bool tried;
    if (!tried) {
        tried = true;
        library = library_open("libnvidia-ml.so.1");
        Start *start = SYMBOL(library, Start, "nvmlInit_v2");
        library = start && start() == 0 ? library : nullptr;
    }
    return library;
}

// Never by index: NVML and OpenCL number cards differently.
static bool find_card(const DeviceInfo *device, Card *card) {
    FindCard *by_uuid = SYMBOL(nvml(), FindCard, "nvmlDeviceGetHandleByUUID");
    FindCard *by_address = SYMBOL(nvml(), FindCard, "nvmlDeviceGetHandleByPciBusId_v2");
    return (by_uuid && device->uuid[0] && by_uuid(label("GPU-%s", device->uuid).text, card) == 0) ||
           (by_address && device_has_full_pci_address(device) &&
            by_address(device->pci, card) == 0);
}

static uint32_t read_memory_clock(Card card, const char *function) {
    ReadClock *read = SYMBOL(nvml(), ReadClock, function);
    unsigned mhz = 0;
    return read && read(card, NVML_CLOCK_MEMORY, &mhz) == 0 ? mhz : 0;
}

static Answer read_mode(Card card, const char *function) {
    ReadMode *read = SYMBOL(nvml(), ReadMode, function);
    unsigned current = 0;
    unsigned pending = 0;
    if (!read || read(card, &current, &pending) != 0) {
        return ANSWER_UNKNOWN;
    }
    return current ? ANSWER_YES : ANSWER_NO;
}

// NVML has no cache size; the CUDA driver, on which NVIDIA's OpenCL runs, has.
static uint64_t l2_bytes(const DeviceInfo *device) {
    void *cuda = library_open("libcuda.so.1");
    CudaStart *start = SYMBOL(cuda, CudaStart, "cuInit");
    CudaFind *find = SYMBOL(cuda, CudaFind, "cuDeviceGetByPCIBusId");
    CudaAttribute *read = SYMBOL(cuda, CudaAttribute, "cuDeviceGetAttribute");
    int handle = 0;
    int bytes = 0;
    const bool known = start && find && read && device_has_full_pci_address(device) &&
                       start(0) == 0 && find(&handle, device->pci) == 0 &&
                       read(&bytes, CUDA_L2_BYTES, handle) == 0 && bytes > 0;
    return known ? (uint64_t)bytes : 0;
}

void nvidia_describe(DeviceInfo *device) {
    // Integrated parts give widths and clocks that are wrong, and share the CPU's caches.
    if (policy_of(device).uses_host_memory) {
        return;
    }
    Hardware *hardware = &device->hardware;
    hardware->last_cache_bytes = l2_bytes(device);
    Card card = nullptr;
    if (!find_card(device, &card)) {
        return;
    }
    ReadNumber *read_width = SYMBOL(nvml(), ReadNumber, "nvmlDeviceGetMemoryBusWidth");
    unsigned bits = 0;
    hardware->bus_bits = read_width && read_width(card, &bits) == 0 ? bits : 0;
    hardware->memory_clock_mhz = read_memory_clock(card, "nvmlDeviceGetMaxClockInfo");
    hardware->ecc = read_mode(card, "nvmlDeviceGetEccMode");
    hardware->sliced = read_mode(card, "nvmlDeviceGetMigMode");
}

void nvidia_under_load(const DeviceInfo *device, LoadState *state) {
    Card card = nullptr;
    if (!find_card(device, &card)) {
        return;
    }
    state->memory_clock_mhz = read_memory_clock(card, "nvmlDeviceGetClockInfo");
    ReadReasons *read = SYMBOL(nvml(), ReadReasons, "nvmlDeviceGetCurrentClocksEventReasons");
    if (!read) {
        read = SYMBOL(nvml(), ReadReasons, "nvmlDeviceGetCurrentClocksThrottleReasons");
    }
    unsigned long long mask = 0;
    // The reasons that slow a busy card, in NVML's mask.
    static const unsigned long long bits[THROTTLE_COUNT] = {[THROTTLE_POWER_CAP] = 0x4,
                                                            [THROTTLE_HARDWARE] = 0x8,
                                                            [THROTTLE_HEAT] = 0x20 | 0x40,
                                                            [THROTTLE_POWER_BRAKE] = 0x80};
    const bool known = read && read(card, &mask) == 0;
    for (Throttle cause = 0; known && cause < THROTTLE_COUNT; cause++) {
        state->throttles |= mask & bits[cause] ? BIT(cause) : 0;
    }
}

constexpr int MOST_PROCESSES = 512;

typedef struct {
    unsigned count;
    Process items[MOST_PROCESSES];
} Processes;

// Both versions have the same entries. The first version's are shorter.
static void list_processes(Card card, const char *kind, Processes *processes) {
    ListProcesses *list = nullptr;
    for (int version = 3; version >= 2 && !list; version--) {
        list = SYMBOL(nvml(), ListProcesses,
                      label("nvmlDeviceGet%sRunningProcesses_v%d", kind, version).text);
    }
    processes->count = MOST_PROCESSES;
    if (!list || list(card, &processes->count, processes->items) != 0) {
        processes->count = 0;
    }
}

void nvidia_other_users(const DeviceInfo *device, OtherUsers *users) {
    Card card = nullptr;
    if (!find_card(device, &card)) {
        return;
    }
    Processes computing;
    Processes drawing;
    list_processes(card, "Compute", &computing);
    list_processes(card, "Graphics", &drawing);
    for (unsigned i = 0; i < computing.count; i++) {
        bool draws = false;
        for (unsigned j = 0; j < drawing.count; j++) {
            draws |= drawing.items[j].id == computing.items[i].id;
        }
        if (!draws && users->computing++ == 0) {
            users->first_process = computing.items[i].id;
        }
    }
    ReadUtilisation *read = SYMBOL(nvml(), ReadUtilisation, "nvmlDeviceGetUtilizationRates");
    Utilisation percent = {};
    if (read && read(card, &percent) == 0) {
        users->busy_percent = percent.cores;
    }
}

// NVIDIA's management library for tests: one H100 at bus 0x3b, throttled if FAKE_THROTTLE is set,
// or while the file that FAKE_THROTTLE_WHILE names keeps growing. FAKE_CLOCK is its memory's clock
// under load, FAKE_BUSY its load in percent, and FAKE_COMPUTING and FAKE_DRAWING a process's id.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

// Named as the caller names them, as UBSan compares the types of the functions.
typedef struct NvmlDevice {
    int unused;
} *Card;
typedef struct {
    unsigned id;
} Process;
typedef struct {
    unsigned cores;
} Utilisation;

constexpr int SUCCESS = 0;
constexpr int NOT_SUPPORTED = 3;
constexpr int NOT_FOUND = 6;
constexpr int CLOCK_MEMORY = 2;

int nvmlInit_v2(void) {
    return SUCCESS;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *address, Card *card) {
    static struct NvmlDevice the_card;
    *card = &the_card;
    return strcmp(address, "0000:3b:00.0") == 0 ? SUCCESS : NOT_FOUND;
}

int nvmlDeviceGetMemoryBusWidth(Card card, unsigned *bits) {
    *bits = 5120;
    return card ? SUCCESS : NOT_FOUND;
}

int nvmlDeviceGetMaxClockInfo(Card card, unsigned clock, unsigned *mhz) {
    *mhz = clock == CLOCK_MEMORY ? 2619 : 1980;
    return card ? SUCCESS : NOT_FOUND;
}

int nvmlDeviceGetEccMode(Card card, unsigned *current, unsigned *pending) {
    *current = 1;
    *pending = 0;
    return card ? SUCCESS : NOT_FOUND;
}

static bool keeps_growing(const char *path) {
    struct stat before = {};
    struct stat after = {};
    usleep(20000);
    stat(path, &before);
    usleep(150000);
    stat(path, &after);
    return after.st_size > before.st_size;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(Card card, unsigned long long *mask) {
    const char *log = getenv("FAKE_THROTTLE_WHILE");
    *mask = getenv("FAKE_THROTTLE") || (log && keeps_growing(log)) ? 0x44 : 0x1;
    return card ? SUCCESS : NOT_FOUND;
}

static int give_setting(const char *name, unsigned *value) {
    const char *text = getenv(name);
    *value = text ? (unsigned)strtoul(text, nullptr, 10) : 0;
    return text ? SUCCESS : NOT_SUPPORTED;
}

int nvmlDeviceGetClockInfo(Card card, unsigned clock, unsigned *mhz) {
    return card && clock == CLOCK_MEMORY ? give_setting("FAKE_CLOCK", mhz) : NOT_FOUND;
}

int nvmlDeviceGetUtilizationRates(Card card, Utilisation *percent) {
    return card ? give_setting("FAKE_BUSY", &percent->cores) : NOT_FOUND;
}

int nvmlDeviceGetComputeRunningProcesses_v3(Card card, unsigned *count, Process *first) {
    *count = give_setting("FAKE_COMPUTING", &first->id) == SUCCESS;
    return card ? SUCCESS : NOT_FOUND;
}

int nvmlDeviceGetGraphicsRunningProcesses_v3(Card card, unsigned *count, Process *first) {
    *count = give_setting("FAKE_DRAWING", &first->id) == SUCCESS;
    return card ? SUCCESS : NOT_FOUND;
}

// NVIDIA's management library for tests: one H100 at bus 0x3b, throttled if FAKE_THROTTLE is set.
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

enum { SUCCESS = 0, NOT_FOUND = 6, CLOCK_MEMORY = 2 };

int nvmlInit_v2(void) {
    return SUCCESS;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *address, void **card) {
    static int the_card;
    *card = &the_card;
    return strcmp(address, "0000:3b:00.0") == 0 ? SUCCESS : NOT_FOUND;
}

int nvmlDeviceGetMemoryBusWidth(const void *card, unsigned *bits) {
    *bits = 5120;
    return card ? SUCCESS : NOT_FOUND;
}

int nvmlDeviceGetMaxClockInfo(const void *card, unsigned clock, unsigned *mhz) {
    *mhz = clock == CLOCK_MEMORY ? 2619 : 1980;
    return card ? SUCCESS : NOT_FOUND;
}

int nvmlDeviceGetEccMode(const void *card, unsigned *current, unsigned *pending) {
    *current = 1;
    *pending = 0;
    return card ? SUCCESS : NOT_FOUND;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(const void *card, unsigned long long *mask) {
    *mask = getenv("FAKE_THROTTLE") ? 0x44 : 0x1;
    return card ? SUCCESS : NOT_FOUND;
}

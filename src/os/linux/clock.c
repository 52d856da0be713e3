#include "os/clock.h"

#include <math.h>
#include <time.h>

double clock_ns(void) {
    // Counted from boot, a double would lose whole nanoseconds after 104 days.
    static time_t origin = -1;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    origin = origin < 0 ? now.tv_sec : origin;
    return (double)(now.tv_sec - origin) * 1e9 + (double)now.tv_nsec;
}

void sleep_ns(double ns) {
    nanosleep(&(struct timespec){(time_t)(ns / 1e9), (long)fmod(ns, 1e9)}, nullptr);
}

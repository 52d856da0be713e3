#include "system/host.h"

#include "system/sysfs.h"
#include "system/threads.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

// A fixed list, since the rest of the environment may hold secrets.
static const char *const driver_settings[] = {
    "CL_CONFIG_CPU_TARGET_ARCH",
    "CL_CONFIG_USE_VECTORIZER",
    "CUDA_CACHE_DISABLE",
    "CUDA_VISIBLE_DEVICES",
    "DPCPP_CPU_NUM_CUS",
    "GPU_DEVICE_ORDINAL",
    "GPU_MAX_ALLOC_PERCENT",
    "GPU_MAX_HEAP_SIZE",
    "HSA_ENABLE_SDMA",
    "HSA_OVERRIDE_GFX_VERSION",
    "HSA_XNACK",
    "POCL_AFFINITY",
    "POCL_CPU_MAX_CU_COUNT",
    "POCL_DEVICES",
    "POCL_MAX_PTHREAD_COUNT",
    "POCL_MEMORY_LIMIT",
    "POCL_WORK_GROUP_METHOD",
    "ROCR_VISIBLE_DEVICES",
    "RUSTICL_ENABLE",
    "RUSTICL_FEATURES",
    "ZE_AFFINITY_MASK",
    "ZE_FLAT_DEVICE_HIERARCHY",
};

void host_describe(Host *host) {
    struct utsname system = {0};
    uname(&system);
    TEXT_SET(host->name, "%s", system.nodename);
    TEXT_SET(host->kernel, "%s %s %s", system.sysname, system.release, system.machine);
    const SmallFile release = read_small_file("/etc/os-release");
    const char *name = find_value(release.text, "PRETTY_NAME");
    if (name) {
        name += *name == '"';
        TEXT_SET(host->os, "%.*s", (int)strcspn(name, "\"\n"), name);
    }
    for (size_t i = 0; i < COUNT_OF(driver_settings); i++) {
        const char *value = getenv(driver_settings[i]);
        if (value) {
            Variable *variable = LIST_ADD(&host->environment);
            TEXT_SET(variable->name, "%s", driver_settings[i]);
            TEXT_SET(variable->value, "%s", value);
        }
    }
}

// Linux often wakes two of PoCL's threads on one core, which halves a figure. PoCL pins thread i to
// CPU i whatever this process is allowed, so it is asked to only where all CPUs are.
void host_prepare_drivers(void) {
    if (usable_cores() == (size_t)sysconf(_SC_NPROCESSORS_ONLN)) {
        setenv("POCL_AFFINITY", "1", 0);
    }
}

void host_time_now(char stamp[static 24]) {
    const time_t now = time(NULL);
    struct tm parts;
    strftime(stamp, 24, "%FT%TZ", gmtime_r(&now, &parts));
}

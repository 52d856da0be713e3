#include "telemetry/host.h"

#include "os/system.h"

#include <stdlib.h>

// A fixed list, since the rest of the environment may hold secrets.
static const char *const driver_settings[] = {
    "CL_CONFIG_CPU_TARGET_ARCH",
    "CL_CONFIG_USE_VECTORIZER",
    "CUDA_CACHE_DISABLE",
    "CUDA_DEVICE_MAX_CONNECTIONS",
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
    const SystemNames names = system_names();
    TEXT_SET(host->name, "%s", names.host);
    TEXT_SET(host->os, "%s", names.release);
    TEXT_SET(host->kernel, "%s", names.kernel);
    for (size_t i = 0; i < COUNT_OF(driver_settings); i++) {
        const char *value = getenv(driver_settings[i]);
        if (value) {
            host_set_variable(host, driver_settings[i], value);
        }
    }
}

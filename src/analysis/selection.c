#include "analysis/selection.h"

#include "base/units.h"

#include "model/policy.h"
#include <stdlib.h>
#include <string.h>

bool device_is_on_platform(const DeviceInfo *device, const char *platform) {
    if (!platform) {
        return true;
    }
    // People know PoCL by that name, which its platform does not bear.
    const Label wanted = label("%s", platform);
    return contains_in_any_case(device->platform, wanted.text) ||
           contains_in_any_case(device->version, wanted.text);
}

// With or without the domain, which nvidia-smi gives eight digits, and the function.
static bool has_pci_address(const DeviceInfo *device, const char *text) {
    if (!device->pci[0] || !strchr(text, ':')) {
        return false;
    }
    text += strncmp(text, "0000", 4) == 0 && strcspn(text, ":") == 8 ? 4 : 0;
    const Label wanted = label("%s%s", text, strchr(text, '.') ? "" : ".0");
    return pci_addresses_match(wanted.text, device->pci);
}

static bool has_uuid(const DeviceInfo *device, const char *text) {
    text += starts_with(text, "GPU-") ? 4 : 0;
    return strlen(text) >= 8 && starts_with(device->uuid, text);
}

static bool fits(const DeviceInfo *device, const char *selector) {
    if (equal_in_any_case(selector, "all")) {
        return true;
    }
    const char *type_name = equal_in_any_case(selector, "all-gpus") ? "gpu" : selector;
    for (DeviceType type = 0; type < DEVICE_OTHER; type++) {
        if (equal_in_any_case(type_name, device_type_names[type])) {
            return device->type == type;
        }
    }
    return has_pci_address(device, selector) || has_uuid(device, selector) ||
           contains_in_any_case(device->name, selector) ||
           contains_in_any_case(device->board, selector);
}

// Clock times units would put a laptop's CPU above its GPU.
static int rank(const DeviceInfo *device) {
    static const int ranks[] = {
        [DEVICE_GPU] = 3, [DEVICE_ACCELERATOR] = 2, [DEVICE_CPU] = 1, [DEVICE_OTHER] = 0};
    return ranks[device->type] +
           (device->type == DEVICE_GPU && !policy_of(device).uses_host_memory);
}

// Of two of one kind, the first, unless the other has clearly more memory.
static void keep_only_best(DeviceList *devices) {
    FOR_EACH (const DeviceInfo, device, *devices) {
        const int lead = rank(device) - rank(devices->items);
        if (lead > 0 ||
            (lead == 0 && device->memory_bytes > devices->items->memory_bytes / 4 * 5)) {
            devices->items[0] = *device;
        }
    }
    devices->count = MIN(devices->count, 1);
}

bool refuse_with_list(const DeviceList *devices, Problem *problem) {
    FOR_EACH (const DeviceInfo, device, *devices) {
        if (!device->listed_before) {
            fail(problem, PROBLEM_USAGE, "%s\n  %u: %s (%s%s%s, %s)", problem->text, device->index,
                 device_title(device), device_kind(device), device->pci[0] ? " at " : "",
                 device->pci, device->platform);
        }
    }
    return false;
}

bool select_devices(const DeviceList *devices, const char *selector, const char *platform,
                    bool several_will_do, DeviceList *chosen, Problem *problem) {
    char wanted[sizeof devices->items->name];
    TEXT_SET(wanted, "%s", selector ? selector : "all");
    // One or two digits are an index; more, as in "4090", are part of a name.
    const size_t digits = strspn(wanted, "0123456789");
    const bool by_index = digits > 0 && digits <= 2 && !wanted[digits];
    FOR_EACH (const DeviceInfo, device, *devices) {
        if (device_is_on_platform(device, platform) &&
            (by_index ? device->index == strtoul(wanted, nullptr, 10)
                      : !device->listed_before && fits(device, wanted))) {
            *LIST_ADD(chosen) = *device;
        }
    }
    if (!selector && !several_will_do) {
        keep_only_best(chosen);
    }
    if (chosen->count == 0) {
        fail(problem, PROBLEM_USAGE,
             "no device fits%s%s%s%s. These are there:", selector ? " --device " : "",
             selector ? wanted : "", platform ? " --platform " : "", platform ? platform : "");
        return refuse_with_list(devices, problem);
    }
    if (chosen->count > 1 && !several_will_do && !equal_in_any_case(wanted, "all") &&
        !equal_in_any_case(wanted, "all-gpus")) {
        fail(problem, PROBLEM_USAGE,
             "--device %s fits several devices. Choose by index or --platform:", wanted);
        return refuse_with_list(chosen, problem);
    }
    return true;
}

bool select_one_device(const DeviceList *devices, const char *selector, const char *platform,
                       DeviceInfo *device, Problem *problem) {
    DeviceList chosen = {};
    const bool selected =
        select_devices(devices, selector, platform, false, &chosen, problem) &&
        (chosen.count == 1 || fail(problem, PROBLEM_USAGE, "this command is for one device"));
    FOR_EACH (const DeviceInfo, one, chosen) {
        *device = *one;
    }
    free(chosen.items);
    return selected;
}

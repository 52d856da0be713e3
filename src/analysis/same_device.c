#include "analysis/same_device.h"

#include "analysis/identity.h"
#include "analysis/selection.h"

#include "model/policy.h"
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Drivers differ by less than this in the size that they report for one card, and so does ECC.
constexpr double memory_moves_by_driver = 0.07;
constexpr double memory_moves_by_ecc = 0.13;

static bool differ(uint64_t a, uint64_t b) {
    return a && b && a != b;
}

// Mesa's names end in version numbers, which their words leave out.
static bool have_same_names(const DeviceInfo *a, const DeviceInfo *b) {
    return strcmp(words_of(a->name).text, words_of(b->name).text) == 0 &&
           strcmp(words_of(a->board).text, words_of(b->board).text) == 0;
}

static bool memory_agrees(const DeviceInfo *a, const DeviceInfo *b, double within) {
    return fabs((double)a->memory_bytes - (double)b->memory_bytes) <=
           within * (double)MAX(a->memory_bytes, b->memory_bytes);
}

// Each driver counts compute units in its own way.
static bool units_agree(const DeviceInfo *a, const DeviceInfo *b) {
    return strcmp(a->platform, b->platform) != 0 || !differ(a->compute_units, b->compute_units);
}

// The maker's name for a CPU, without the "pthread-znver3-" that PoCL puts first; "" if none.
static const char *brand_of(const DeviceInfo *cpu) {
    size_t start = strspn(cpu->name, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    while (start > 0 && cpu->name[start - 1] != '-') {
        start--;
    }
    return islower((unsigned char)cpu->name[start]) ? "" : cpu->name + start;
}

static bool are_same_cpu(const DeviceInfo *a, const DeviceInfo *b) {
    if (*brand_of(a) && *brand_of(b)) {
        return starts_with(brand_of(a), brand_of(b)) || starts_with(brand_of(b), brand_of(a));
    }
    return have_same_names(a, b) || (units_agree(a, b) && !differ(a->hardware.last_cache_bytes,
                                                                  b->hardware.last_cache_bytes));
}

// Some drivers make the UUID from the address, so neither shows that a card was swapped.
static bool are_same_hardware(const DeviceInfo *now, const DeviceInfo *before, Place place) {
    const uint32_t id = now->hardware.pci_device_id;
    if (now->type != before->type || differ(id, before->hardware.pci_device_id) ||
        are_different_models(now, before)) {
        return false;
    }
    if (now->type == DEVICE_CPU) {
        return are_same_cpu(now, before);
    }
    const bool in_place = place != PLACE_UNKNOWN;
    // The share of the host's memory that a driver offers changes with its version.
    if (have_same_names(now, before) || (id && id == before->hardware.pci_device_id)) {
        return in_place || policy_of(now).uses_host_memory ||
               memory_agrees(now, before, memory_moves_by_ecc);
    }
    return now->vendor_id == before->vendor_id && units_agree(now, before) &&
           ((in_place && policy_of(now).uses_host_memory) ||
            memory_agrees(now, before, memory_moves_by_driver));
}

int device_likeness(const DeviceInfo *device, const DeviceInfo *wanted) {
    const Place place = place_of(device, wanted);
    const bool possible = place != PLACE_OTHER && are_same_hardware(device, wanted, place) &&
                          (!device->listed_before || device->index == wanted->index);
    return possible ? 2 * (int)place + have_same_names(device, wanted) : 0;
}

static DeviceList most_alike(const DeviceList *devices, const DeviceInfo *wanted,
                             const char *platform) {
    DeviceList alike = {};
    int best = 1;
    FOR_EACH (const DeviceInfo, device, *devices) {
        const bool allowed = platform ? device_is_on_platform(device, platform)
                                      : strcmp(device->platform, wanted->platform) == 0;
        const int score = allowed ? device_likeness(device, wanted) : 0;
        if (score >= best) {
            alike.count = score > best ? 0 : alike.count;
            best = score;
            *LIST_ADD(&alike) = *device;
        }
    }
    return alike;
}

// The index decides among cards that nothing else tells apart. It must not decide between two
// versions of the driver, or the old one might pass for the new.
static const DeviceInfo *choose_among(const DeviceList *alike, const DeviceInfo *wanted) {
    const DeviceInfo *first = alike->items;
    const DeviceInfo *at_old_index = nullptr;
    bool one_card = true;
    bool one_driver = true;
    FOR_EACH (const DeviceInfo, device, *alike) {
        at_old_index = device->index == wanted->index ? device : at_old_index;
        one_card &= device->type == DEVICE_CPU ||
                    strcmp(device_identity(device).text, device_identity(first).text) == 0;
        one_driver &= strcmp(device->driver, first->driver) == 0;
    }
    return !one_driver ? nullptr : at_old_index ? at_old_index : one_card ? first : nullptr;
}

bool find_same_device(const DeviceList *devices, const DeviceInfo *wanted, const char *platform,
                      DeviceInfo *found, Problem *problem) {
    DeviceList alike = most_alike(devices, wanted, platform);
    const DeviceInfo *chosen = choose_among(&alike, wanted);
    const bool there = chosen != nullptr;
    if (there) {
        *found = *chosen;
    }
    free(alike.items);
    if (there) {
        return true;
    }
    fail(problem, PROBLEM_USAGE,
         "the baseline's device, %s on %s, %s. To compare another, name it with --device or "
         "--platform:",
         device_title(wanted), wanted->platform,
         alike.count ? "cannot be told from others" : "is not there");
    return refuse_with_list(devices, problem);
}

// Sizes, rates, dates, selectors and name patterns, from one string.
#include "cli/values.h"
#include "analysis/peak.h"
#include "analysis/selection.h"
#include "base/units.h"
#include "cli/name_pattern.h"

#include "os/text.h"
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_numbers(const char *text) {
    Problem problem;
    uint64_t bytes = 0;
    Peak peak;
    NumberList sizes = {};
    double percent = 0;
    char stamp[24];
    assert(!parse_size(text, &bytes, &problem) ||
           (bytes >= KIB && bytes <= MAX_SIZE && bytes % KIB == 0));
    assert(!parse_sizes(text, &sizes, &problem) || sizes.count > 0);
    assert(!parse_peak(text, &peak, &problem) || (isfinite(peak.gbps) && peak.gbps > 0));
    assert(!parse_percent(text, &percent, &problem) || (percent >= 0 && percent <= 100));
    assert(!parse_utc_time(text, stamp, &problem) || strlen(stamp) == 20);
}

static void try_selector(const char *text) {
    DeviceInfo machine[] = {{0, "CPU", .type = DEVICE_CPU},
                            {1, "GPU", .pci = "0000:3b:00.0", .uuid = "c86d8e9e-cc92"}};
    DeviceList chosen = {};
    Problem problem;
    assert(!select_devices(&(DeviceList){machine, 2, 2}, text, nullptr, false, &chosen, &problem) ||
           chosen.count > 0);
    free(chosen.items);
}

// As a pattern, and as the names that fill one.
static void try_names(const char *text) {
    Result result = {};
    DeviceRun *run = result_add_device(&result, &(DeviceInfo){});
    TEXT_SET(result.host.name, "%s", text);
    TEXT_SET(run->info.name, "%s", text);
    peak_look_up(run, "");
    Problem problem;
    name_pattern_check(text, &problem);
    free(name_pattern_fill(text, &result));
    char *path = name_pattern_fill("{host}{device}", &result);
    assert(!strchr(path, '/') && path[0] != '.' && path[0] != '-' && strlen(path) < 200);
    free(path);
    result_free(&result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = require_memory(strndup((const char *)data, size));
    text_init();
    try_numbers(text);
    try_selector(text);
    try_names(text);
    free(text);
    return 0;
}

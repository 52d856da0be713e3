#include "model/suites.h"

#include "base/units.h"
#include "model/policy.h"
#include "model/settings.h"

constexpr int PLAIN_GROUP = 256;
constexpr int LOCAL_BANKS = 32;

const char *const unit_names[] = {[UNIT_RATE] = "GB/s", [UNIT_LATENCY] = "ns"};

#define SERIES(...)                                                                                \
    .series = (const SeriesRow[]){__VA_ARGS__},                                                    \
    .series_count = sizeof((const SeriesRow[]){__VA_ARGS__}) / sizeof(SeriesRow)
#define PANEL(...)                                                                                 \
    .panel = &(const PanelRow) {                                                                   \
        .title = __VA_ARGS__                                                                       \
    }
#define OVER_LINK(op, name)                                                                        \
    {op, VARIANT_PAGEABLE, LINK_PANEL(name), .line = "pageable"},                                  \
        {op, VARIANT_PINNED, LINK_PANEL(name), .line = "pinned", .gives_link_rate = true},         \
        {op, VARIANT_MAPPED, LINK_PANEL(name), .line = "mapped"}
#define LINK_PANEL(name) PANEL("host transfer: " name, .x_name = "buffer size", .y_name = "GB/s")

static const PanelRow without_a_kernel = {"without a kernel", "buffer size", "GB/s",
                                          .logarithmic = true};

// clang-format off
static const SuiteRow sweep = {.sizes = {64 * KIB, GIB, 1}};

static const SuiteRow cache = {
    .sizes = {4 * KIB, GIB, 2},
    .heading = "cache: reading one working set over and over",
    .shows_levels = true,
    SERIES({OP_READ, VARIANT_REPEATED,
            .shape = {LAYOUT_LAPS, 4, 8, .group = PLAIN_GROUP},
            .cpu_shape = {LAYOUT_LAPS, 16, 16, .group = 1},
            PANEL("cache bandwidth", "working set", "GB/s", .logarithmic = true, .with_peak = true),
            .line = "read"}),
};

static const SuiteRow latency = {
    .unit = UNIT_LATENCY,
    .sizes = {4 * KIB, GIB, 2},
    .drift = 0.0012,
    .heading = "latency of a dependent load",
    .shows_levels = true,
    SERIES({OP_READ, VARIANT_DEPENDENT,
            .shape = {LAYOUT_CHAIN, 1, 1, .group = 1},
            .cpu_shape = {LAYOUT_CHAIN, 1, 1, .group = 1},
            PANEL("latency", "working set", "ns a load", .logarithmic = true),
            .line = "dependent loads"}),
};

// The driver's copy and fill stay on the device, and are there to be set beside the sweep.
static const SuiteRow transfer = {
    .sizes = {64 * KIB, 128 * MIB, 1},
    .trial = TRIAL_TRANSFER,
    .heading = "the driver's own fill and copy, and memcpy on the host",
    .through_host = true,
    SERIES(OVER_LINK(OP_UPLOAD, "upload"),
           OVER_LINK(OP_DOWNLOAD, "download"),
           OVER_LINK(OP_BIDIRECTIONAL, "bidirectional"),
           {OP_COPY, VARIANT_MEMCPY, .panel = &without_a_kernel, .line = "memcpy on the host"},
           {OP_COPY, VARIANT_DRIVER, .sizes = &sweep.sizes,
            .panel = &without_a_kernel, .line = "the driver's copy"},
           {OP_WRITE, VARIANT_DRIVER, .sizes = &sweep.sizes,
            .panel = &without_a_kernel, .line = "the driver's fill"}),
};

static const SuiteRow local = {
    .sizes = {4 * KIB, 16 * KIB, 1},
    .drift = 0.0008,
    .heading = "local memory",
    .in_local_memory = true,
    SERIES({OP_READ, VARIANT_VECTOR,
            .shape = {LAYOUT_LOCAL, 4, 16, .group = PLAIN_GROUP},
            .cpu_shape = {LAYOUT_LOCAL, 16, 16, .group = 64},
            PANEL("local memory", .x_name = "size", .y_name = "GB/s"), .line = "vector loads"},
           {OP_READ, VARIANT_SCALAR, .last_stride = LOCAL_BANKS,
            .shape = {LAYOUT_LOCAL, 1, 16, .group = PLAIN_GROUP},
            .cpu_shape = {LAYOUT_LOCAL, 1, 16, .group = 64},
            PANEL("local memory: bank conflicts", .x_name = "stride in words", .y_name = "GB/s"),
            .line = "4-byte loads"}),
};
// clang-format on

#define SUITE_ROW(constant, name) &(name),
const SuiteRow *const suite_rows[SUITE_COUNT] = {&sweep, OTHER_SUITES(SUITE_ROW)};
const char *const suite_names[] = {"sweep", OTHER_SUITES(SUITE_NAME) nullptr};

const SeriesRow *series_row_of(const PointKey *key) {
    const SuiteRow *suite = suite_rows[key->suite];
    for (size_t i = 0; i < suite->series_count; i++) {
        if (suite->series[i].op == key->op && suite->series[i].variant == key->variant) {
            return &suite->series[i];
        }
    }
    return nullptr;
}

Unit unit_of(const PointKey *key) {
    return suite_rows[key->suite]->unit;
}

bool suite_is_swept(Suite suite) {
    return suite == SUITE_SWEEP;
}

bool suites_have_sweep(uint32_t suites) {
    return (suites & BIT(SUITE_SWEEP)) != 0;
}

bool key_goes_through_host(const PointKey *key) {
    return suite_rows[key->suite]->through_host && key->variant != VARIANT_DRIVER;
}

bool key_is_copied_by_host(const PointKey *key) {
    return key->variant == VARIANT_PAGEABLE || key->variant == VARIANT_MEMCPY;
}

bool key_has_repeats(const PointKey *key) {
    return !key_is_swept(key) && suite_rows[key->suite]->trial == TRIAL_KERNEL;
}

bool key_is_valid(const PointKey *key) {
    const SeriesRow *series = series_row_of(key);
    const bool planned =
        key_is_swept(key)
            ? key->op < SWEEP_OP_COUNT && key->pattern != PATTERN_NONE &&
                  (key->variant == VARIANT_NONE || key->variant == VARIANT_BASELINE_SHAPE ||
                   (key_is_cold(key) && key->pattern == PATTERN_TUNED))
            : series && key->pattern == PATTERN_NONE;
    const bool has_stride = key->pattern == PATTERN_SPARSE || (series && series->last_stride);
    return planned && key->size % KIB == 0 && key->size <= MAX_SIZE &&
           key->streams <= (key_has_streams(key) ? MAX_STREAMS : 1) &&
           key->stride <= (has_stride ? MAX_STRIDE : 1);
}

Shape fixed_shape(const PointKey *key, const DeviceInfo *device) {
    const SeriesRow *series = series_row_of(key);
    if (!series) {
        return (Shape){key->pattern == PATTERN_RANDOM ? LAYOUT_SHUFFLE : LAYOUT_GRID, 4,
                       key->streams, .group = PLAIN_GROUP};
    }
    return policy_of(device).is_cpu || device->max_group < 64 ? series->cpu_shape : series->shape;
}

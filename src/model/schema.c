#include "model/schema.h"

#include "model/result.h"

#define REQUIRED .required = true

const Field result_fields[] = {
    FIELD(Result, complete, FIELD_BOOL, REQUIRED),
    FIELD(Result, started, FIELD_TEXT),
    FIELD(Result, seconds, FIELD_REAL),
    {},
};

const Field tool_fields[] = {
    FIELD(Tool, version, FIELD_TEXT),
    FIELD(Tool, kernel_hash, FIELD_TEXT),
    {},
};

const Field host_fields[] = {
    FIELD(Host, name, FIELD_TEXT),
    FIELD(Host, os, FIELD_TEXT),
    FIELD(Host, kernel, FIELD_TEXT),
    {},
};

const Field settings_fields[] = {
    FIELD_AS("min", Settings, min_size, FIELD_COUNT),
    FIELD_AS("max", Settings, max_size, FIELD_COUNT),
    FIELD(Settings, steps, FIELD_COUNT),
    FIELD(Settings, sizes, FIELD_NUMBERS),
    FIELD(Settings, suites, FIELD_FLAGS, .names = suite_names),
    FIELD(Settings, ops, FIELD_FLAGS, .names = op_names),
    FIELD(Settings, patterns, FIELD_FLAGS, .names = pattern_names),
    FIELD(Settings, data, FIELD_FLAGS, .names = data_names),
    FIELD(Settings, streams, FIELD_NUMBERS),
    FIELD(Settings, strides, FIELD_NUMBERS),
    FIELD(Settings, quick, FIELD_BOOL),
    FIELD(Settings, rounds, FIELD_COUNT),
    FIELD_AS("timeout", Settings, timeout_seconds, FIELD_REAL),
    {},
};

const Field device_fields[] = {
    FIELD(DeviceInfo, index, FIELD_INDEX),
    FIELD(DeviceInfo, name, FIELD_TEXT, REQUIRED),
    FIELD(DeviceInfo, board, FIELD_TEXT),
    FIELD(DeviceInfo, type, FIELD_ENUM, .names = device_type_names, REQUIRED),
    FIELD(DeviceInfo, vendor, FIELD_TEXT),
    FIELD(DeviceInfo, vendor_id, FIELD_COUNT),
    FIELD(DeviceInfo, platform, FIELD_TEXT),
    FIELD(DeviceInfo, driver, FIELD_TEXT),
    FIELD(DeviceInfo, version, FIELD_TEXT),
    FIELD(DeviceInfo, uuid, FIELD_TEXT),
    FIELD(DeviceInfo, pci, FIELD_TEXT),
    FIELD(DeviceInfo, shares_host_memory, FIELD_BOOL),
    FIELD(DeviceInfo, memory_bytes, FIELD_COUNT),
    FIELD(DeviceInfo, max_buffer_bytes, FIELD_COUNT),
    FIELD(DeviceInfo, local_bytes, FIELD_COUNT),
    FIELD(DeviceInfo, cache_hint_bytes, FIELD_COUNT),
    FIELD(DeviceInfo, compute_units, FIELD_COUNT),
    FIELD(DeviceInfo, clock_mhz, FIELD_COUNT),
    FIELD(DeviceInfo, max_group, FIELD_COUNT),
    {},
};

const Field hardware_fields[] = {
    FIELD(Hardware, bus_bits, FIELD_COUNT),
    FIELD(Hardware, memory_clock_mhz, FIELD_COUNT),
    FIELD(Hardware, pci_device_id, FIELD_COUNT),
    FIELD(Hardware, ecc, FIELD_ANSWER),
    FIELD(Hardware, sliced, FIELD_ANSWER),
    FIELD(Hardware, last_cache_bytes, FIELD_COUNT),
    FIELD(Hardware, link_gtps, FIELD_REAL),
    FIELD(Hardware, link_max_gtps, FIELD_REAL),
    FIELD(Hardware, link_width, FIELD_COUNT),
    FIELD(Hardware, link_max_width, FIELD_COUNT),
    {},
};

const Field peak_fields[] = {
    FIELD(Peak, gbps, FIELD_REAL, REQUIRED),
    FIELD(Peak, source, FIELD_ENUM, .names = peak_source_names, REQUIRED),
    FIELD(Peak, model, FIELD_TEXT),
    FIELD(Peak, memory_type, FIELD_TEXT),
    {},
};

const Field run_fields[] = {
    FIELD(DeviceRun, peak_note, FIELD_TEXT),
    {},
};

const Field headline_fields[] = {
    FIELD(Headline, gbps, FIELD_REAL, REQUIRED),
    FIELD(Headline, low, FIELD_REAL),
    FIELD(Headline, high, FIELD_REAL),
    FIELD(Headline, timer, FIELD_ENUM, .names = timer_names, REQUIRED),
    FIELD(Headline, pattern, FIELD_ENUM, .names = pattern_names),
    FIELD(Headline, size, FIELD_COUNT, REQUIRED),
    FIELD(Headline, percent_of_peak, FIELD_REAL),
    FIELD(Headline, plateau, FIELD_ANSWER),
    {},
};

const Field model_fields[] = {
    FIELD(TimeModel, fixed_ns, FIELD_REAL),
    FIELD(TimeModel, gbps, FIELD_REAL, REQUIRED),
    FIELD(TimeModel, from_size, FIELD_COUNT),
    {},
};

const Field verdict_fields[] = {
    FIELD(Verdict, kind, FIELD_ENUM, .names = verdict_names, REQUIRED),
    FIELD(Verdict, text, FIELD_TEXT),
    {},
};

const Field timer_fields[] = {
    FIELD(TimerAccount, launch_ns, FIELD_REAL),
    FIELD(TimerAccount, profiled_launch_ns, FIELD_REAL),
    FIELD(TimerAccount, claimed_tick_ns, FIELD_REAL),
    FIELD(TimerAccount, real_tick_ns, FIELD_REAL),
    FIELD(TimerAccount, profiler_trusted, FIELD_BOOL),
    FIELD(TimerAccount, agree_from_size, FIELD_COUNT),
    FIELD(TimerAccount, build_seconds, FIELD_REAL),
    {},
};

const Field throttling_fields[] = {
    FIELD(Throttling, reasons, FIELD_TEXT),
    FIELD(Throttling, lowest_memory_clock_mhz, FIELD_COUNT),
    {},
};

const Field verification_fields[] = {
    FIELD(Verification, launches, FIELD_COUNT),
    FIELD(Verification, verified_launches, FIELD_COUNT),
    FIELD(Verification, verified_bytes, FIELD_COUNT),
    {},
};

const Field notice_fields[] = {
    FIELD(Notice, kind, FIELD_ENUM, .names = problem_kind_names),
    FIELD(Notice, op, FIELD_ENUM, .names = op_names),
    {},
};

const Field level_fields[] = {
    FIELD(Level, name, FIELD_TEXT, REQUIRED),
    FIELD(Level, size, FIELD_COUNT),
    FIELD(Level, gbps, FIELD_REAL),
    FIELD(Level, ns, FIELD_REAL),
    {},
};

const Field key_fields[] = {
    FIELD(PointKey, suite, FIELD_ENUM, .names = suite_names, REQUIRED),
    FIELD(PointKey, op, FIELD_ENUM, .names = op_names, REQUIRED),
    FIELD(PointKey, pattern, FIELD_ENUM, .names = pattern_names),
    FIELD(PointKey, variant, FIELD_ENUM, .names = variant_names),
    FIELD(PointKey, streams, FIELD_COUNT, REQUIRED),
    FIELD(PointKey, stride, FIELD_COUNT, REQUIRED),
    FIELD(PointKey, size, FIELD_COUNT, REQUIRED),
    {},
};

const Field point_fields[] = {
    FIELD(Point, bytes, FIELD_COUNT),
    FIELD(Point, pool_bytes, FIELD_COUNT),
    FIELD(Point, status, FIELD_ENUM, .names = status_names, REQUIRED),
    FIELD(Point, reason, FIELD_TEXT),
    FIELD(Point, launch_bound, FIELD_BOOL),
    FIELD(Point, maybe_cached, FIELD_BOOL),
    {},
};

const Field shape_fields[] = {
    FIELD(Shape, layout, FIELD_ENUM, .names = layout_names, REQUIRED),
    FIELD(Shape, width, FIELD_COUNT, REQUIRED),
    FIELD(Shape, accesses, FIELD_COUNT, REQUIRED),
    FIELD(Shape, group, FIELD_COUNT, REQUIRED),
    FIELD(Shape, pieces, FIELD_COUNT),
    FIELD(Shape, repeats, FIELD_COUNT),
    FIELD(Shape, streaming, FIELD_BOOL),
    {},
};

#define TIMING_FIELDS(unit)                                                                        \
    {                                                                                              \
        FIELD_AS(unit, Timing, value, FIELD_REAL, REQUIRED),                                       \
        FIELD(Timing, low, FIELD_REAL),                                                            \
        FIELD(Timing, high, FIELD_REAL),                                                           \
        {},                                                                                        \
    }

const Field *timing_fields(Suite suite) {
    static const Field rate[] = TIMING_FIELDS("gbps");
    static const Field latency[] = TIMING_FIELDS("ns");
    return suite_rows[suite]->unit == UNIT_LATENCY ? latency : rate;
}

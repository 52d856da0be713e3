#include "model/result_json.h"
#include "model/schema.h"

#include <math.h>

static json_t *optional(bool present, const Field *fields, const void *record) {
    return present ? fields_to_json(fields, record) : json_null();
}

static json_t *timing_to_json(const Timing *timing, Suite suite) {
    if (isnan(timing->value)) {
        return json_null();
    }
    json_t *rounds = json_array();
    for (uint32_t round = 0; round < timing->round_count; round++) {
        json_array_append_new(rounds, json_real(timing->round_ns[round]));
    }
    json_t *object = fields_to_json(timing_fields(suite), timing);
    json_object_set_new(object, "rounds_ns", rounds);
    return object;
}

json_t *key_to_json(const PointKey *key) {
    json_t *object = fields_to_json(key_fields, key);
    if (key->variant == VARIANT_NONE) {
        json_object_del(object, "variant");
    }
    return object;
}

static json_t *point_to_json(const Point *point) {
    json_t *object = key_to_json(&point->key);
    json_object_update_new(object, fields_to_json(point_fields, point));
    if (!key_is_cold(&point->key)) {
        json_object_del(object, "pool_bytes");
    }
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        json_object_set_new(object, timer_names[timer],
                            timing_to_json(&point->timings[timer], point->key.suite));
    }
    json_object_set_new(object, "shape",
                        optional(point->shape.layout != LAYOUT_NONE, shape_fields, &point->shape));
    return object;
}

json_t *device_to_json(const DeviceRun *run) {
    json_t *object = fields_to_json(device_fields, &run->info);
    json_object_set_new(object, "hardware", fields_to_json(hardware_fields, &run->info.hardware));
    json_object_set_new(object, "peak", optional(!isnan(run->peak.gbps), peak_fields, &run->peak));
    json_object_update_new(object, fields_to_json(run_fields, run));
    return object;
}

static bool is_listed(const DeviceRun *run, const Settings *settings, Op op) {
    return op <= OP_COPY || (settings->ops & BIT(op)) || !isnan(run->summary[op].gbps);
}

static json_t *models_to_json(const TimeModel models[static TIMER_COUNT]) {
    if (isnan(models[TIMER_HOST].gbps) && isnan(models[TIMER_PROFILER].gbps)) {
        return json_null();
    }
    json_t *object = json_object();
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        json_object_set_new(object, timer_names[timer],
                            optional(!isnan(models[timer].gbps), model_fields, &models[timer]));
    }
    return object;
}

static json_t *headline_to_json(const Headline *headline) {
    return optional(!isnan(headline->gbps), headline_fields, headline);
}

static void add_operations(json_t *object, const DeviceRun *run, const Settings *settings) {
    json_t *summary = json_object();
    json_t *memory = json_object();
    json_t *model = json_object();
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        if (is_listed(run, settings, op)) {
            json_object_set_new(summary, op_names[op], headline_to_json(&run->summary[op]));
            json_object_set_new(memory, op_names[op], headline_to_json(&run->memory[op]));
            json_object_set_new(model, op_names[op], models_to_json(run->models[op]));
        }
    }
    json_object_set_new(object, "summary", summary);
    json_object_set_new(object, "memory", memory);
    json_object_set_new(object, "model", model);
}

// "faults" holds the texts, and "fault_kinds" is in step with it.
static void add_notices(json_t *object, const char *name, const NoticeList *notices) {
    json_t *texts = json_array();
    json_t *kinds = json_array();
    FOR_EACH (const Notice, notice, *notices) {
        json_array_append_new(texts, json_string(notice->text));
        json_array_append_new(kinds, fields_to_json(notice_fields, notice));
    }
    json_object_set_new(object, label("%ss", name).text, texts);
    json_object_set_new(object, label("%s_kinds", name).text, kinds);
}

static json_t *run_to_json(const DeviceRun *run, const Settings *settings) {
    json_t *levels = json_array();
    FOR_EACH (const Level, level, run->levels) {
        json_array_append_new(levels, fields_to_json(level_fields, level));
    }
    json_t *points = json_array();
    json_t *references = json_array();
    FOR_EACH (const Point, point, run->points) {
        json_array_append_new(point->is_reference ? references : points, point_to_json(point));
    }
    json_t *object = device_to_json(run);
    add_operations(object, run, settings);
    json_object_set_new(object, "verdict", fields_to_json(verdict_fields, &run->verdict));
    json_object_set_new(object, "timers", fields_to_json(timer_fields, &run->timers));
    json_object_set_new(object, "throttling", fields_to_json(throttling_fields, &run->throttling));
    json_object_set_new(object, "verification",
                        fields_to_json(verification_fields, &run->verification));
    json_object_set_new(object, "levels", levels);
    add_notices(object, "warning", &run->warnings);
    add_notices(object, "fault", &run->faults);
    json_object_set_new(object, "reference_points", references);
    json_object_set_new(object, "points", points);
    return object;
}

static json_t *host_to_json(const Host *host) {
    json_t *environment = json_object();
    FOR_EACH (const Variable, variable, host->environment) {
        json_object_set_new(environment, variable->name, json_string(variable->value));
    }
    json_t *object = fields_to_json(host_fields, host);
    json_object_set_new(object, "environment", environment);
    return object;
}

json_t *result_to_json(const Result *result) {
    json_t *devices = json_array();
    FOR_EACH (const DeviceRun, run, result->devices) {
        json_array_append_new(devices, run_to_json(run, &result->settings));
    }
    json_t *root = json_pack("{s:i}", "format", RESULT_FORMAT);
    json_object_update_new(root, fields_to_json(result_fields, result));
    json_object_set_new(root, "tool", fields_to_json(tool_fields, &result->tool));
    json_object_set_new(root, "host", host_to_json(&result->host));
    json_object_set_new(root, "options", fields_to_json(settings_fields, &result->settings));
    json_object_set_new(root, "devices", devices);
    return root;
}

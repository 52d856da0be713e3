#include "result/result_json.h"
#include "result/schema.h"

#include <math.h>

// Puts the place in front of the error, building a path such as "devices[0]: points[7]: host".
static bool fail_in(const char *place, Error *error) {
    return fail(error, EXIT_USAGE, "%s: %s", place, error->text);
}

static bool read_member(const json_t *parent, const char *name, const Field *fields, void *record,
                        Error *error) {
    return fields_from_json(fields, json_object_get(parent, name), record, error) ||
           fail_in(name, error);
}

// Leaves the record as it is where the member is null.
static bool read_optional(const json_t *parent, const char *name, const Field *fields, void *record,
                          Error *error) {
    return json_is_absent(json_object_get(parent, name)) ||
           read_member(parent, name, fields, record, error);
}

typedef bool ItemReader(const json_t *item, void *owner, Error *error);

static bool read_list(const json_t *parent, const char *name, ItemReader *read_item, void *owner,
                      Error *error) {
    const json_t *list = json_object_get(parent, name);
    if (!json_is_absent(list) && !json_is_array(list)) {
        return fail(error, EXIT_USAGE, "\"%s\" is not a list", name);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_item(json_array_get(list, i), owner, error)) {
            return fail_in(label("%s[%zu]", name, i).text, error);
        }
    }
    return true;
}

static bool read_text(const json_t *item, void *owner, Error *error) {
    if (!json_is_string(item)) {
        return fail(error, EXIT_USAGE, "expected text");
    }
    *LIST_ADD((TextList *)owner) = text_format("%s", json_string_value(item));
    return true;
}

static bool read_round(const json_t *item, void *owner, Error *error) {
    Timing *timing = owner;
    const double ns = json_number_value(item);
    if (ns < 1e-3 || ns > 1e18 || timing->round_count == MAX_ROUNDS) {
        return fail(error, EXIT_USAGE, "expected up to %d times above zero", MAX_ROUNDS);
    }
    timing->round_ns[timing->round_count++] = ns;
    return true;
}

static bool read_timings(const json_t *item, Point *point, Error *error) {
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        Timing *timing = &point->timings[timer];
        const char *name = timer_names[timer];
        if (!read_optional(item, name, timing_fields(point->key.suite), timing, error) ||
            !read_list(json_object_get(item, name), "rounds_ns", read_round, timing, error)) {
            return false;
        }
    }
    if (isnan(point->timings[TIMER_HOST].value) || point->bytes == 0) {
        return fail(error, EXIT_USAGE, "the status is ok, but \"host\" or \"bytes\" is missing");
    }
    return true;
}

static bool read_point(const json_t *item, void *owner, Error *error) {
    Point *point = LIST_ADD((PointList *)owner);
    *point = point_make((PointKey){0});
    if (!fields_from_json(key_fields, item, &point->key, error) ||
        !fields_from_json(point_fields, item, point, error) ||
        !read_optional(item, "shape", shape_fields, &point->shape, error)) {
        return false;
    }
    if (!key_is_valid(&point->key)) {
        return fail(error, EXIT_USAGE, "no suite has such a point");
    }
    return point->status != STATUS_OK || read_timings(item, point, error);
}

static bool read_points(const json_t *item, PointList *points, Error *error) {
    if (!json_is_array(json_object_get(item, "points"))) {
        return fail(error, EXIT_USAGE, "\"points\" is missing");
    }
    if (!read_list(item, "points", read_point, points, error)) {
        return false;
    }
    points_sort(points);
    for (size_t i = 1; i < points->count; i++) {
        if (key_compare(&points->items[i - 1].key, &points->items[i].key) == 0) {
            return fail(error, EXIT_USAGE, "%s is there twice",
                        key_label(&points->items[i].key).text);
        }
    }
    return true;
}

static bool read_level(const json_t *item, void *owner, Error *error) {
    DeviceRun *run = owner;
    return fields_from_json(level_fields, item, LIST_ADD(&run->levels), error);
}

static bool read_summary(const json_t *summary, DeviceRun *run, Error *error) {
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        Headline *headline = &run->summary[op];
        if (!read_optional(summary, op_names[op], headline_fields, headline, error)) {
            return fail_in("summary", error);
        }
        headline->pattern = headline->pattern == PATTERN_NONE ? PATTERN_TUNED : headline->pattern;
    }
    return true;
}

static bool read_device(const json_t *item, void *owner, Error *error) {
    DeviceRun *run = result_add_device(owner, &(DeviceInfo){0});
    if (!fields_from_json(device_fields, item, &run->info, error)) {
        return false;
    }
    run->info.shares_host_memory |= run->info.type == DEVICE_CPU;
    return read_member(item, "hardware", hardware_fields, &run->info.hardware, error) &&
           read_optional(item, "peak", peak_fields, &run->peak, error) &&
           fields_from_json(run_fields, item, run, error) &&
           read_summary(json_object_get(item, "summary"), run, error) &&
           read_optional(item, "verdict", verdict_fields, &run->verdict, error) &&
           read_member(item, "timers", timer_fields, &run->timers, error) &&
           read_member(item, "throttling", throttling_fields, &run->throttling, error) &&
           read_list(item, "levels", read_level, run, error) &&
           read_list(item, "warnings", read_text, &run->warnings, error) &&
           read_list(item, "faults", read_text, &run->faults, error) &&
           read_points(item, &run->points, error);
}

static bool read_host(const json_t *root, Host *host, Error *error) {
    json_t *environment = json_object_get(json_object_get(root, "host"), "environment");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (environment, name, value) {
        if (!json_is_string(value)) {
            return fail(error, EXIT_USAGE, "host: environment: \"%s\" is not text", name);
        }
        Variable *variable = LIST_ADD(&host->environment);
        TEXT_SET(variable->name, "%s", name);
        TEXT_SET(variable->value, "%s", json_string_value(value));
    }
    return read_member(root, "host", host_fields, host, error);
}

bool result_from_json(const json_t *root, Result *result, Error *error) {
    *result = (Result){0};
    const double format = json_number_value(json_object_get(root, "format"));
    if (format > RESULT_FORMAT) {
        return fail(error, EXIT_USAGE,
                    "it has the newer format %g, and this bwsweep reads up to %d: upgrade bwsweep",
                    format, RESULT_FORMAT);
    }
    if (format != RESULT_FORMAT || json_array_size(json_object_get(root, "devices")) == 0) {
        return fail(
            error, EXIT_USAGE,
            "it is JSON, but not a bwsweep result: \"format\" or \"devices\" is missing or empty");
    }
    if (fields_from_json(result_fields, root, result, error) &&
        read_member(root, "tool", tool_fields, &result->tool, error) &&
        read_host(root, &result->host, error) &&
        read_member(root, "options", settings_fields, &result->settings, error) &&
        read_list(root, "devices", read_device, result, error)) {
        return true;
    }
    result_free(result);
    return fail_in("it is damaged", error);
}

#include "model/result_json.h"
#include "model/schema.h"

#include <math.h>

// Puts the place in front of the error, building a path such as "devices[0]: points[7]: host".
static bool fail_in(const char *place, Problem *problem) {
    return fail(problem, PROBLEM_USAGE, "%s: %s", place, problem->text);
}

static bool read_member(const json_t *parent, const char *name, const Field *fields, void *record,
                        Problem *problem) {
    return fields_from_json(fields, json_object_get(parent, name), record, problem) ||
           fail_in(name, problem);
}

// Leaves the record as it is where the member is null.
static bool read_optional(const json_t *parent, const char *name, const Field *fields, void *record,
                          Problem *problem) {
    return json_is_absent(json_object_get(parent, name)) ||
           read_member(parent, name, fields, record, problem);
}

typedef bool ItemReader(const json_t *item, void *owner, Problem *problem);

static bool read_list(const json_t *parent, const char *name, ItemReader *read_item, void *owner,
                      Problem *problem) {
    const json_t *list = json_object_get(parent, name);
    if (!json_is_absent(list) && !json_is_array(list)) {
        return fail(problem, PROBLEM_USAGE, "\"%s\" is not a list", name);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_item(json_array_get(list, i), owner, problem)) {
            return fail_in(label("%s[%zu]", name, i).text, problem);
        }
    }
    return true;
}

// A file from 1.0 has no kinds. Only this one must be known, since a new peak withdraws it.
static bool read_notice(const json_t *item, void *owner, Problem *problem) {
    if (!json_is_string(item)) {
        return fail(problem, PROBLEM_USAGE, "expected text");
    }
    const char *text = json_string_value(item);
    *LIST_ADD((NoticeList *)owner) = (Notice){
        starts_with(text, "a headline is above the peak") ? PROBLEM_ABOVE_PEAK : PROBLEM_UNKNOWN,
        OP_COUNT, text_format("%s", text)};
    return true;
}

static bool read_notices(const json_t *device, const char *name, NoticeList *notices,
                         Problem *problem) {
    const Label kinds_name = label("%s_kinds", name);
    const json_t *kinds = json_object_get(device, kinds_name.text);
    bool read = read_list(device, label("%ss", name).text, read_notice, notices, problem);
    for (size_t i = 0; read && json_array_size(kinds) == notices->count && i < notices->count;
         i++) {
        read = fields_from_json(notice_fields, json_array_get(kinds, i), &notices->items[i],
                                problem) ||
               fail_in(kinds_name.text, problem);
    }
    return read;
}

static bool read_round(const json_t *item, void *owner, Problem *problem) {
    Timing *timing = owner;
    const double ns = json_number_value(item);
    if (ns < 1e-3 || ns > 1e18 || timing->round_count == MAX_ROUNDS) {
        return fail(problem, PROBLEM_USAGE, "expected up to %d times above zero", MAX_ROUNDS);
    }
    timing->round_ns[timing->round_count++] = ns;
    return true;
}

static bool read_timings(const json_t *item, Point *point, Problem *problem) {
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        Timing *timing = &point->timings[timer];
        const char *name = timer_names[timer];
        if (!read_optional(item, name, timing_fields(point->key.suite), timing, problem) ||
            !read_list(json_object_get(item, name), "rounds_ns", read_round, timing, problem)) {
            return false;
        }
    }
    if (isnan(point->timings[TIMER_HOST].value) || point->bytes == 0) {
        return fail(problem, PROBLEM_USAGE,
                    "the status is ok, but \"host\" or \"bytes\" is missing");
    }
    return true;
}

static bool read_point(const json_t *item, void *owner, Problem *problem) {
    Point *point = LIST_ADD((PointList *)owner);
    *point = point_make((PointKey){});
    if (!fields_from_json(key_fields, item, &point->key, problem) ||
        !fields_from_json(point_fields, item, point, problem) ||
        !read_optional(item, "shape", shape_fields, &point->shape, problem)) {
        return false;
    }
    if (!key_is_valid(&point->key)) {
        return fail(problem, PROBLEM_USAGE, "no suite has such a point");
    }
    return point->status != STATUS_OK || read_timings(item, point, problem);
}

static bool read_points(const json_t *item, PointList *points, Problem *problem) {
    if (!json_is_array(json_object_get(item, "points"))) {
        return fail(problem, PROBLEM_USAGE, "\"points\" is missing");
    }
    if (!read_list(item, "reference_points", read_point, points, problem)) {
        return false;
    }
    FOR_EACH (Point, point, *points) {
        point->is_reference = true;
    }
    if (!read_list(item, "points", read_point, points, problem)) {
        return false;
    }
    points_sort(points);
    for (size_t i = 1; i < points->count; i++) {
        if (key_compare(&points->items[i - 1].key, &points->items[i].key) == 0) {
            return fail(problem, PROBLEM_USAGE, "%s is there twice",
                        key_label(&points->items[i].key).text);
        }
    }
    return true;
}

static bool read_level(const json_t *item, void *owner, Problem *problem) {
    DeviceRun *run = owner;
    return fields_from_json(level_fields, item, LIST_ADD(&run->levels), problem);
}

static bool read_headlines(const json_t *device, const char *name,
                           Headline headlines[static SWEEP_OP_COUNT], Problem *problem) {
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        Headline *headline = &headlines[op];
        if (!read_optional(json_object_get(device, name), op_names[op], headline_fields, headline,
                           problem)) {
            return fail_in(name, problem);
        }
        headline->pattern = headline->pattern == PATTERN_NONE ? PATTERN_TUNED : headline->pattern;
    }
    return true;
}

// In a file from 1.0, the summary is the figure of memory, if it is of a size that counts as that.
static bool read_memory(const json_t *device, DeviceRun *run, Problem *problem) {
    for (Op op = 0; op < SWEEP_OP_COUNT && !json_object_get(device, "memory"); op++) {
        if (run->summary[op].size >= policy_of(&run->info).memory_from) {
            run->memory[op] = run->summary[op];
        }
    }
    return read_headlines(device, "memory", run->memory, problem);
}

static bool read_models(const json_t *models, DeviceRun *run, Problem *problem) {
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
            if (!read_optional(json_object_get(models, op_names[op]), timer_names[timer],
                               model_fields, &run->models[op][timer], problem)) {
                return fail_in(label("model: %s", op_names[op]).text, problem);
            }
        }
    }
    return true;
}

static bool read_device(const json_t *item, void *owner, Problem *problem) {
    DeviceRun *run = result_add_device(owner, &(DeviceInfo){});
    if (!fields_from_json(device_fields, item, &run->info, problem)) {
        return false;
    }
    run->info.shares_host_memory |= run->info.type == DEVICE_CPU;
    return read_member(item, "hardware", hardware_fields, &run->info.hardware, problem) &&
           read_optional(item, "peak", peak_fields, &run->peak, problem) &&
           fields_from_json(run_fields, item, run, problem) &&
           read_headlines(item, "summary", run->summary, problem) &&
           read_memory(item, run, problem) &&
           read_models(json_object_get(item, "model"), run, problem) &&
           read_optional(item, "verdict", verdict_fields, &run->verdict, problem) &&
           read_member(item, "timers", timer_fields, &run->timers, problem) &&
           read_member(item, "throttling", throttling_fields, &run->throttling, problem) &&
           read_member(item, "verification", verification_fields, &run->verification, problem) &&
           read_list(item, "levels", read_level, run, problem) &&
           read_notices(item, "warning", &run->warnings, problem) &&
           read_notices(item, "fault", &run->faults, problem) &&
           read_points(item, &run->points, problem);
}

static bool read_host(const json_t *root, Host *host, Problem *problem) {
    json_t *environment = json_object_get(json_object_get(root, "host"), "environment");
    const char *name = nullptr;
    json_t *value = nullptr;
    json_object_foreach (environment, name, value) {
        if (!json_is_string(value)) {
            return fail(problem, PROBLEM_USAGE, "host: environment: \"%s\" is not text", name);
        }
        Variable *variable = LIST_ADD(&host->environment);
        TEXT_SET(variable->name, "%s", name);
        TEXT_SET(variable->value, "%s", json_string_value(value));
    }
    return read_member(root, "host", host_fields, host, problem);
}

bool result_from_json(const json_t *root, Result *result, Problem *problem) {
    *result = (Result){};
    const double format = json_number_value(json_object_get(root, "format"));
    if (format > RESULT_FORMAT) {
        return fail(problem, PROBLEM_USAGE,
                    "it has the newer format %g, and this bwsweep reads up to %d: upgrade bwsweep",
                    format, RESULT_FORMAT);
    }
    if (format != RESULT_FORMAT || json_array_size(json_object_get(root, "devices")) == 0) {
        return fail(
            problem, PROBLEM_USAGE,
            "it is JSON, but not a bwsweep result: \"format\" or \"devices\" is missing or empty");
    }
    if (fields_from_json(result_fields, root, result, problem) &&
        read_member(root, "tool", tool_fields, &result->tool, problem) &&
        read_host(root, &result->host, problem) &&
        read_member(root, "options", settings_fields, &result->settings, problem) &&
        read_list(root, "devices", read_device, result, problem)) {
        return true;
    }
    result_free(result);
    return fail_in("it is damaged", problem);
}

// A comparison for programs: CSV, JSON and JUnit.
#include "report/compare_report.h"

#include "model/fields.h"
#include "model/result_json.h"
#include "report/junit.h"
#include "report/point_tables.h"

#include <math.h>
#include <stdlib.h>

static double value_of(const Point *point, Timer timer) {
    return point ? point->timings[timer].value : NAN;
}

static double visible_percent(const PointChange *change) {
    return isnan(change->low_percent) ? NAN : visible_drop_percent(change->allowance);
}

static void tabulate(const void *subject, Table *rows) {
    const Comparison *comparison = subject;
    table_columns(rows, CELL_TEXT, "file,index,device");
    key_columns(rows);
    table_columns(rows, CELL_TEXT, "change,regression,timer");
    table_columns(rows, CELL_NUMBER,
                  "base,new,percent,old_shape_percent,detectable_percent,low_percent,high_percent");
    FOR_EACH (const Pair, pair, comparison->pairs) {
        FOR_EACH (const PointChange, change, pair->points.changes) {
            table_cell(rows, "%s", result_name(pair->file));
            table_number(rows, pair->points.now->info.index);
            table_cell(rows, "%s", device_title(&pair->points.now->info));
            key_cells(rows, &change->now->key);
            table_cell(rows, "%s", change_names[change->change]);
            table_cell(rows, "%s",
                       change_is_regression(&pair->points, change->change) ? "true" : "false");
            table_cell(rows, "%s", timer_names[change->timer]);
            table_number(rows, value_of(change->base, change->timer));
            table_number(rows, value_of(change->now, change->timer));
            table_number(rows, change->percent);
            table_number(rows, change->old_shape_percent);
            table_number(rows, visible_percent(change));
            table_number(rows, change->low_percent);
            table_number(rows, change->high_percent);
        }
    }
}

static json_t *change_to_json(const PointChange *change) {
    json_t *object = key_to_json(&change->now->key);
    json_object_update_new(
        object, json_pack("{s:s, s:s, s:o, s:o, s:o, s:o, s:o}", "change",
                          change_names[change->change], "timer", timer_names[change->timer], "base",
                          json_figure(value_of(change->base, change->timer)), "new",
                          json_figure(value_of(change->now, change->timer)), "percent",
                          json_figure(change->percent), "old_shape_percent",
                          json_figure(change->old_shape_percent), "detectable_percent",
                          json_figure(visible_percent(change))));
    json_object_update_new(object, json_pack("{s:o, s:o, s:b}", "low_percent",
                                             json_figure(change->low_percent), "high_percent",
                                             json_figure(change->high_percent), "headline",
                                             change->is_headline));
    return object;
}

static json_t *pair_to_json(const Pair *pair) {
    json_t *findings = json_array();
    FOR_EACH (const Finding, finding, pair->findings) {
        json_array_append_new(
            findings, json_pack("{s:s, s:b, s:I, s:s}", "change", change_names[finding->change],
                                "regression", finding->regression, "points",
                                (json_int_t)finding->points, "text", finding->text));
    }
    json_t *points = json_array();
    FOR_EACH (const PointChange, change, pair->points.changes) {
        json_array_append_new(points, change_to_json(change));
    }
    const DeviceInfo *device = &pair->points.now->info;
    return json_pack(
        "{s:o, s:s, s:i, s:s, s:b, s:f, s:o, s:o, s:o, s:o}", "file", json_text(pair->file->path),
        "device", device_title(device), "index", (int)device->index, "verdict",
        outcome_names[pair_outcome(pair)], "regression", comparison_regressed(&pair->points),
        "threshold", pair->points.tolerance.threshold_percent, "findings", findings, "doubts",
        json_texts(&pair->doubts), "differences", json_texts(&pair->differences), "points", points);
}

static json_t *to_json(const void *subject) {
    const Comparison *comparison = subject;
    json_t *pairs = json_array();
    FOR_EACH (const Pair, pair, comparison->pairs) {
        json_array_append_new(pairs, pair_to_json(pair));
    }
    return json_pack("{s:s, s:o, s:o, s:o, s:o}", "verdict", comparison_verdict(comparison), "base",
                     json_text(comparison->files->path), "obstacles",
                     json_texts(&comparison->obstacles), "missing",
                     json_texts(&comparison->missing), "comparisons", pairs);
}

static void add_cases(const Pair *pair, TestCases *cases) {
    char group[512];
    const DeviceInfo *device = &pair->points.now->info;
    TEXT_SET(group, "%s, device %u, %s", result_name(pair->file), device->index,
             device_title(device));
    FOR_EACH (const Notice, fault, pair->points.now->faults) {
        junit_add(cases, comparison_has_new_fault(&pair->points) ? CASE_FAILED : CASE_SKIPPED,
                  group, fault->text, fault->text);
    }
    FOR_EACH (char *, doubt, pair->doubts) {
        char *message = text_format("%s: %s", outcome_names[OUTCOME_INCONCLUSIVE], *doubt);
        junit_add(cases, pair_outcome(pair) == OUTCOME_INCONCLUSIVE ? CASE_ERROR : CASE_SKIPPED,
                  group, message, message);
        free(message);
    }
    FOR_EACH (const PointChange, change, pair->points.changes) {
        char message[400];
        TEXT_SET(message, "%s: %s", change_names[change->change],
                 isnan(change->percent) ? change->now->reason
                                        : format_change(change->percent).text);
        if (!isnan(change->old_shape_percent)) {
            TEXT_APPEND(message, " retuned, %s in the old shape",
                        format_change(change->old_shape_percent).text);
        }
        junit_add(cases,
                  change_is_regression(&pair->points, change->change) ? CASE_FAILED
                  : change->now->status == STATUS_OK && change->outcome == OUTCOME_PASS
                      ? CASE_PASSED
                      : CASE_SKIPPED,
                  group, key_label(&change->now->key).text, message);
    }
}

static void write_junit(const void *subject, FILE *out) {
    const Comparison *comparison = subject;
    TestCases cases = {};
    junit_add_each(&cases, CASE_ERROR, "comparison", &comparison->obstacles);
    junit_add_each(&cases, CASE_FAILED, "comparison", &comparison->missing);
    FOR_EACH (const Pair, pair, comparison->pairs) {
        add_cases(pair, &cases);
    }
    junit_write("bwsweep compare", &cases, out);
}

Report compare_report(const Comparison *comparison, uint32_t charts) {
    return (Report){.subject = comparison,
                    .describe = comparison_describe,
                    .tabulate = tabulate,
                    .to_json = to_json,
                    .write_junit = write_junit,
                    .results = comparison->files,
                    .result_count = comparison->file_count,
                    .comparison = comparison,
                    .charts = charts};
}

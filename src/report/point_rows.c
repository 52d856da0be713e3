// Points as CSV rows.
#include "report/point_tables.h"

#include <math.h>

void key_columns(Table *rows) {
    table_columns(rows, CELL_TEXT, "suite,op,pattern,variant");
    table_columns(rows, CELL_NUMBER, "streams,stride,size");
}

void rate_columns(Table *rows) {
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        table_column(rows, CELL_NUMBER, "", label("%s_gbps", op_names[op]).text);
    }
}

void key_cells(Table *rows, const PointKey *key) {
    const char *const names[] = {suite_names[key->suite], op_names[key->op],
                                 pattern_names[key->pattern], variant_names[key->variant]};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        table_cell(rows, "%s", names[i] ? names[i] : "");
    }
    table_number(rows, key->streams);
    table_number(rows, key->stride);
    table_number(rows, (double)key->size);
}

static void add_row(const Result *result, const DeviceRun *run, const Point *point, Table *rows) {
    table_cell(rows, "%s", result->host.name);
    table_number(rows, run->info.index);
    table_cell(rows, "%s", device_title(&run->info));
    table_cell(rows, "%s", run->info.platform);
    table_cell(rows, "%s", run->info.driver);
    key_cells(rows, &point->key);
    table_number(rows, point->bytes ? (double)point->bytes : NAN);
    table_cell(rows, "%s", status_names[point->status]);
    table_cell(rows, "%s", point->reason);
    table_cell(rows, "%s", unit_names[unit_of(&point->key)]);
    for (const Timing *timing = point->timings; timing < point->timings + TIMER_COUNT; timing++) {
        table_number(rows, timing->value);
        table_number(rows, timing->low);
        table_number(rows, timing->high);
    }
    table_number(rows, run->peak.gbps);
    table_cell(rows, "%s", point->launch_bound ? "true" : "false");
    table_cell(rows, "%s", point->maybe_cached ? "true" : "false");
    table_cell(rows, "%s", result->complete ? "true" : "false");
}

void points_tabulate(const Result *result, Table *rows) {
    table_columns(rows, CELL_TEXT, "hostname,index,device,platform,driver");
    key_columns(rows);
    table_columns(rows, CELL_NUMBER, "bytes");
    table_columns(rows, CELL_TEXT, "status,reason,unit");
    table_columns(rows, CELL_NUMBER,
                  "host,host_low,host_high,profiler,profiler_low,profiler_high,peak_gbps");
    table_columns(rows, CELL_TEXT, "launch_bound,maybe_cached,complete");
    FOR_EACH (const DeviceRun, run, result->devices) {
        FOR_EACH (const Point, point, run->points) {
            if (!point->is_reference) {
                add_row(result, run, point, rows);
            }
        }
    }
}

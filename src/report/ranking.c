#include "analysis/summary.h"
#include "analysis/verdict.h"
#include "base/units.h"
#include "report/sections.h"

#include <math.h>
#include <stdlib.h>

static double best_headline(const DeviceRun *run) {
    const Op op = best_operation(run);
    return op == SWEEP_OP_COUNT ? 0 : judged_headline(run, op)->gbps;
}

static int fastest_first(const void *a, const void *b) {
    const double left = best_headline(a);
    const double right = best_headline(b);
    return (left < right) - (left > right);
}

// The size from which the GPU stays ahead by host clock, in words.
static Label overtakes(const DeviceRun *gpu, const DeviceRun *cpu, Op op) {
    const Point *top = headline_point(gpu, op);
    uint64_t ahead_from = 0;
    size_t behind = 0;
    FOR_EACH (const Point, point, gpu->points) {
        const Point *rival = top && key_same_series(&point->key, &top->key) && !point->is_reference
                                 ? points_find(&cpu->points, &point->key)
                                 : nullptr;
        if (!rival || rival->status != STATUS_OK || point->status != STATUS_OK) {
            continue;
        }
        const bool ahead = point->timings[TIMER_HOST].value > rival->timings[TIMER_HOST].value;
        ahead_from = !ahead ? 0 : ahead_from ? ahead_from : point->key.size;
        behind += !ahead;
    }
    if (!ahead_from) {
        return label("%s", behind ? "never" : "");
    }
    return behind ? label("from %s", format_size(ahead_from).text) : label("at every size");
}

static void describe_overtaking(const DeviceRun *gpu, const DeviceRun *cpu, Document *document) {
    char sizes[256] = "";
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        const Label from = overtakes(gpu, cpu, op);
        if (from.text[0]) {
            TEXT_APPEND(sizes, "%s%s %s", sizes[0] ? ", " : "", op_names[op], from.text);
        }
    }
    if (sizes[0]) {
        document_line(document, TONE_PLAIN,
                      "By host clock, device %u overtakes the CPU (device %u): %s.",
                      gpu->info.index, cpu->info.index, sizes);
    }
}

void ranking_describe(const Result *result, Document *document) {
    LIST(DeviceRun) ranked = {};
    FOR_EACH (const DeviceRun, run, result->devices) {
        if (run_has_sweep(run)) {
            *LIST_ADD(&ranked) = *run;
        }
    }
    if (ranked.count > 1) {
        qsort(ranked.items, ranked.count, sizeof *ranked.items, fastest_first);
        document_title(document, "Devices, fastest first, GB/s");
        Table *table = document_table(document);
        table_columns(table, CELL_NUMBER, "index");
        table_columns(table, CELL_TEXT, "device,platform");
        table_columns(table, CELL_NUMBER, "read,write,copy");
        table_columns(table, CELL_TEXT, "verdict");
        const DeviceRun *cpu = nullptr;
        FOR_EACH (const DeviceRun, run, ranked) {
            cpu = !cpu && run->info.type == DEVICE_CPU ? run : cpu;
            table_cell(table, "%u", run->info.index);
            table_cell(table, "%s", device_title(&run->info));
            table_cell(table, "%s", run->info.platform);
            for (Op op = OP_READ; op <= OP_COPY; op++) {
                table_cell(table, "%s", format_figure(judged_headline(run, op)->gbps).text);
            }
            table_cell(table, "%s",
                       run_has_fault(run) ? "FAILED" : verdict_names[verdict_of(run).kind]);
        }
        FOR_EACH (const DeviceRun, run, ranked) {
            if (cpu && run->info.type == DEVICE_GPU) {
                describe_overtaking(run, cpu, document);
            }
        }
    }
    free(ranked.items);
}

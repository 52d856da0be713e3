#include "analysis/summary.h"
#include "base/units.h"
#include "report/sections.h"

#include <math.h>

void peak_describe(const DeviceRun *run, Document *document) {
    document_line(document, TONE_PLAIN, "Peak: %s%s%s.",
                  isnan(run->peak.gbps) ? "unknown" : label("%.5g GB/s", run->peak.gbps).text,
                  !run->peak_note[0]      ? ""
                  : isnan(run->peak.gbps) ? "; "
                                          : ", ",
                  run->peak_note);
}

static void add_row(Table *table, Op op, const Headline *headline, const Point *point) {
    if (isnan(headline->gbps)) {
        return;
    }
    table_cell(table, "%s", op_names[op]);
    table_cell(table, "%s", format_size_short(headline->size).text);
    table_cell(table, "%s", format_figure(headline->gbps).text);
    table_cell(table, "%s", timer_names[headline->timer]);
    table_cell(table, "%s",
               !point                               ? ""
               : headline->pattern == PATTERN_TUNED ? shape_label(&point->shape).text
                                                    : access_label(&point->key).text);
    table_cell(table, "%s",
               !point                     ? ""
               : point->is_reference      ? "added"
               : point->maybe_cached      ? "may be cache"
               : key_is_cold(&point->key) ? "cold"
                                          : "");
}

static void describe_plateau(const DeviceRun *run, Document *document) {
    char ops[64] = "";
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        const Headline *headline = judged_headline(run, op);
        if (headline->plateau == ANSWER_NO && !refused_above(run, op, headline->size)) {
            TEXT_APPEND(ops, "%s%s", ops[0] ? ", " : "", op_names[op]);
        }
    }
    if (ops[0]) {
        document_line(document, TONE_PLAIN,
                      "No plateau was reached for %s: a larger --max may give another figure.",
                      ops);
    }
}

void headlines_describe(const DeviceRun *run, Document *document) {
    if (!run_has_sweep(run)) {
        return;
    }
    document_heading(document, "Headlines");
    if (points_with_status(&run->points, STATUS_OK) > 0) {
        Table *table = document_table(document);
        table_columns(table, CELL_TEXT, "");
        table_columns(table, CELL_NUMBER, "size,GB/s");
        table_columns(table, CELL_TEXT, "timer,kernel,");
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            add_row(table, op, &run->summary[op], headline_point(run, op));
        }
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            if (memory_point(run, op) != headline_point(run, op)) {
                add_row(table, op, &run->memory[op], memory_point(run, op));
            }
        }
    }
    describe_plateau(run, document);
    if (!isnan(run->peak.gbps)) {
        peak_describe(run, document);
    }
}

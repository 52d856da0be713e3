#include "analysis/peak_table.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "model/fields.h"

#include <math.h>
#include <stdlib.h>

static double known(double value) {
    return value > 0 ? value : NAN;
}

static void add_rows(const PeakRowList *found, const char *titles, bool with_credit, Table *table) {
    table_columns(table, CELL_TEXT, "vendor,model,memory_type");
    table_columns(table, CELL_NUMBER, titles);
    if (with_credit) {
        table_columns(table, CELL_TEXT, "seen_in");
    }
    FOR_EACH (const PeakRow, row, *found) {
        table_cell(table, "%s", row->vendor);
        table_cell(table, "%s", row->model);
        table_cell(table, "%s", row->memory_type);
        table_number(table, known(row->memory_gib));
        table_number(table, known(row->bus_bits));
        table_number(table, known(row->data_rate_gtps));
        table_number(table, row->gbps);
        if (with_credit) {
            table_cell(table, "%s", row->seen_in);
        }
    }
}

static void describe(const void *subject, Document *document) {
    add_rows(subject, "GiB,bits,GT/s,peak GB/s", false, document_table(document));
    document_line(document, TONE_NOTE,
                  "Advertised, for one OpenCL device. --format csv adds each figure's sources.");
}

static void tabulate(const void *subject, Table *rows) {
    add_rows(subject, "memory_gib,bus_bits,data_rate_gtps,peak_gbps", true, rows);
}

static json_t *to_json(const void *subject) {
    json_t *list = json_array();
    FOR_EACH (const PeakRow, row, *(const PeakRowList *)subject) {
        json_array_append_new(
            list, json_pack("{s:s, s:s, s:o, s:o, s:o, s:o, s:f, s:s}", "vendor", row->vendor,
                            "model", row->model, "memory_type", json_text(row->memory_type),
                            "memory_gib", json_figure(known(row->memory_gib)), "bus_bits",
                            row->bus_bits ? json_integer(row->bus_bits) : json_null(),
                            "data_rate_gtps", json_figure(known(row->data_rate_gtps)), "peak_gbps",
                            row->gbps, "seen_in", row->seen_in));
    }
    return json_pack("{s:o}", "specs", list);
}

ExitStatus command_specs(const Options *options) {
    char text[256] = "";
    FOR_EACH (const char *, word, options->operands) {
        TEXT_APPEND(text, " %s", *word);
    }
    // Whole words first, so that "A10" is not lost among the A100s.
    const Words as_driver_name = words_of(text);
    PeakRowList found = {};
    for (int partly = 0; partly <= 1 && found.count == 0; partly++) {
        FOR_EACH (const PeakRow, row, *peak_table()) {
            if (peak_row_mentions(row, text, partly) || peak_row_has_name(row, &as_driver_name)) {
                *LIST_ADD(&found) = *row;
            }
        }
    }
    const Report report = {
        .subject = &found, .describe = describe, .tabulate = tabulate, .to_json = to_json};
    Problem problem;
    fail(&problem, PROBLEM_USAGE,
         "the table has no '%s'; try fewer words, or give the figure with --peak", text);
    const ExitStatus status = found.count ? deliver(options, &report) : problem_print(&problem);
    free(found.items);
    return status;
}

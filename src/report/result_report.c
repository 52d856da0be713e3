#include "report/result_report.h"

#include "base/units.h"
#include "result/result_json.h"

void answer_describe(const DeviceRun *run, Document *document) {
    Table *table = document_table(document);
    table_column(table, CELL_TEXT, "", "");
    table_column(table, CELL_NUMBER, "", "GB/s");
    for (Op op = 0; op <= OP_COPY; op++) {
        table_cell(table, "%s", op_names[op]);
        table_cell(table, "%s", format_figure(run->summary[op].gbps).text);
    }
}

void result_describe(const Result *result, Document *document) {
    FOR_EACH (const DeviceRun, run, result->devices) {
        document_title(document, "%s", device_title(&run->info));
        answer_describe(run, document);
    }
}

static void describe(const void *subject, Document *document) {
    result_describe(&((const NamedResult *)subject)->result, document);
}

static json_t *to_json(const void *subject) {
    return result_to_json(&((const NamedResult *)subject)->result);
}

Report result_report(const NamedResult *named, const char *chart_names) {
    return (Report){.subject = named,
                    .describe = describe,
                    .to_json = to_json,
                    .results = named,
                    .result_count = 1,
                    .chart_names = chart_names};
}

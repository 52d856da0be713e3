#include "report/report.h"

#include "result/result_file.h"

bool format_available(Format format, Error *error) {
    return format < FORMAT_SVG || fail(error, EXIT_USAGE, "this build draws no charts");
}

bool report_write(const Report *report, Format format, bool colour, FILE *out, Error *error) {
    if (format == FORMAT_JSON) {
        json_t *root = report->to_json(report->subject);
        json_dumpf(root, out, JSON_STYLE);
        fputc('\n', out);
        json_decref(root);
    } else if (format == FORMAT_CSV) {
        Table rows = {0};
        report->tabulate(report->subject, &rows);
        table_write_csv(&rows, out);
        table_free(&rows);
    } else if (format == FORMAT_JUNIT) {
        report->write_junit(report->subject, out);
    } else if (format == FORMAT_TABLE || format == FORMAT_MARKDOWN) {
        Document document = {0};
        report->describe(report->subject, &document);
        if (format == FORMAT_TABLE) {
            document_write_terminal(&document, colour, out);
        } else {
            document_write_markdown(&document, out);
        }
        document_free(&document);
    } else {
        return format_available(format, error);
    }
    return true;
}

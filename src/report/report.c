#include "report/report.h"

#include "model/result_file.h"
#include "report/gnuplot.h"
#include "report/html.h"
#include "report/text_chart.h"

bool format_available(Format format, Problem *problem) {
    return format < FORMAT_SVG || format >= FORMAT_HTML || gnuplot_can_draw(format, problem);
}

static void name_missing_charts(uint32_t asked_for, const Sheet *sheet) {
    for (uint32_t chart = 0; chart_names[chart] && asked_for != all_charts(); chart++) {
        if ((asked_for & BIT(chart)) && !sheet_has_chart(sheet, chart)) {
            print_warning("there is no figure for the chart '%s'", chart_names[chart]);
        }
    }
}

static bool write_charts(const Report *report, Format format, bool colour, FILE *out,
                         Problem *problem) {
    Sheet sheet;
    bool written = sheet_make(
        report, report->charts ? report->charts : default_charts(report, format), &sheet, problem);
    name_missing_charts(report->charts, &sheet);
    if (written && format == FORMAT_HTML) {
        written = html_write(report, &sheet, out, problem);
    } else if (written && sheet.panels.count + sheet.answer.panels.count == 0) {
        written = fail(problem, PROBLEM_USAGE, "there is no figure to draw");
    } else if (written && format == FORMAT_TERMINAL_CHART) {
        text_chart_write(&sheet, colour, out);
    } else if (written) {
        written = gnuplot_draw(&sheet, format, out, problem);
    }
    sheet_free(&sheet);
    return written;
}

bool report_write(const Report *report, Format format, bool colour, FILE *out, Problem *problem) {
    if (format == FORMAT_JSON) {
        json_t *root = report->to_json(report->subject);
        json_dumpf(root, out, JSON_STYLE);
        fputc('\n', out);
        json_decref(root);
    } else if (format == FORMAT_CSV) {
        Table rows = {};
        report->tabulate(report->subject, &rows);
        table_write_csv(&rows, out);
        table_free(&rows);
    } else if (format == FORMAT_JUNIT) {
        report->write_junit(report->subject, out);
    } else if (format == FORMAT_TABLE || format == FORMAT_MARKDOWN) {
        Document document = {};
        const bool as_page = format == FORMAT_MARKDOWN && report->describe_as_page;
        (as_page ? report->describe_as_page : report->describe)(report->subject, &document);
        if (format == FORMAT_TABLE) {
            document_write_terminal(&document, colour, out);
        } else {
            document_write_markdown(&document, out);
        }
        document_free(&document);
    } else {
        return write_charts(report, format, colour, out, problem);
    }
    return true;
}

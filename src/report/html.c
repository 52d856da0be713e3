#include "report/html.h"

#include "base/embedded.h"
#include "report/gnuplot.h"

#include "report/result_report.h"

#include "os/text.h"
#include <stdlib.h>
#include <string.h>

static void write_element(const char *tag, const char *attributes, const char *text, FILE *out) {
    fprintf(out, "<%s%s%s>", tag, *attributes ? " " : "", attributes);
    write_markup_text(text, out);
    fprintf(out, "</%s>", tag);
}

static const char *alignment(const Column *column) {
    return column->kind == CELL_NUMBER ? "class=\"number\"" : "";
}

static void write_table(const Table *table, FILE *out) {
    const Column *columns = table->columns.items;
    fputs("<div class=\"scroll\"><table>\n<thead><tr>", out);
    for (size_t first = 0, span = 0; first < table->columns.count; first += span) {
        span = table_group_span(table, first);
        write_element("th", label("colspan=\"%zu\" %s", span, alignment(&columns[first])).text,
                      columns[first].group, out);
    }
    fputs("</tr>\n<tr>", out);
    FOR_EACH (const Column, column, table->columns) {
        write_element("th", alignment(column), column->title, out);
    }
    fputs("</tr></thead>\n<tbody>\n", out);
    for (size_t row = 0; row < table_row_count(table); row++) {
        fputs("<tr>", out);
        for (size_t i = 0; i < table->columns.count; i++) {
            write_element("td", alignment(&columns[i]), table_text(table, row, i), out);
        }
        fputs("</tr>\n", out);
    }
    fputs("</tbody></table></div>", out);
}

// Writes the document, and frees it.
static void write_document(Document *document, FILE *out) {
    static const char *const tones[] = {"", "class=\"note\"", "class=\"good\"", "class=\"warning\"",
                                        "class=\"bad\""};
    static const char *const tags[] = {
        [BLOCK_TITLE] = "h1", [BLOCK_HEADING] = "h2", [BLOCK_LINE] = "p"};
    FOR_EACH (const Block, block, *document) {
        if (block->kind == BLOCK_TABLE) {
            write_table(&block->table, out);
        } else {
            write_element(tags[block->kind], tones[block->tone], block->text, out);
        }
        fputc('\n', out);
    }
    document_free(document);
}

static void write_results(const Report *report, void (*describe)(const Result *, Document *),
                          FILE *out) {
    Document document = {};
    for (size_t i = 0; i < report->result_count; i++) {
        describe(&report->results[i].result, &document);
    }
    write_document(&document, out);
}

// As an image, not inline: a picture can run no script, and its ids cannot clash with another's.
static bool write_image(const Sheet *sheet, const char *name, FILE *out, Problem *problem) {
    Bytes svg = {};
    FILE *memory = bytes_open(&svg);
    const bool drawn = gnuplot_draw(sheet, FORMAT_SVG, memory, problem);
    fclose(memory);
    fputs("<img alt=\"", out);
    write_markup_text(name, out);
    fputs("\" src=\"data:image/svg+xml,", out);
    for (const unsigned char *byte = (const unsigned char *)svg.text; *byte; byte++) {
        fprintf(out, *byte < ' ' || *byte > '~' || strchr("\"#%&<>", *byte) ? "%%%02X" : "%c",
                *byte);
    }
    fputs("\">\n", out);
    free(svg.text);
    return drawn;
}

static bool write_charts(const Sheet *sheet, FILE *out, Problem *problem) {
    Problem missing;
    if (sheet->panels.count + sheet->answer.panels.count == 0) {
        return true;
    }
    if (!gnuplot_can_draw(FORMAT_SVG, &missing)) {
        write_element("p", "", missing.text, out);
        return true;
    }
    Sheet answer = *sheet;
    answer.panels = (PanelList){};
    bool drawn = !sheet->answer.panels.count || write_image(&answer, sheet->title, out, problem);
    fputs(sheet->panels.count ? "<h1>Charts</h1>\n<div class=\"charts\">\n" : "<div>\n", out);
    FOR_EACH (Panel, panel, sheet->panels) {
        const Sheet alone = {.run_count = sheet->run_count, .panels = {panel, 1, 1}};
        drawn = drawn && write_image(&alone, panel->title.text, out, problem);
    }
    fputs("</div>\n", out);
    return drawn;
}

bool html_write(const Report *report, const Sheet *sheet, FILE *out, Problem *problem) {
    fputs(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>bwsweep ",
        out);
    write_markup_text(sheet->title, out);
    fprintf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n",
            embedded_text("plots/report.css"));
    if (report->comparison || report->result_count == 0) {
        Document document = {};
        (report->describe_as_page ? report->describe_as_page : report->describe)(report->subject,
                                                                                 &document);
        write_document(&document, out);
    } else {
        write_results(report, result_describe_answers, out);
    }
    const bool drawn = write_charts(sheet, out, problem);
    write_results(report, result_describe_details, out);
    fputs("</body>\n</html>\n", out);
    return drawn;
}

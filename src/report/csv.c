#include "report/document.h"

#include <string.h>

static void write_field(const char *text, ColumnKind kind, bool first, FILE *out) {
    // A spreadsheet runs text that starts like a formula, unless an apostrophe leads.
    const bool formula = kind == CELL_TEXT && *text && strchr("=+-@", *text);
    const char *quote = formula || strpbrk(text, ",;\"") ? "\"" : "";
    fprintf(out, "%s%s%s", first ? "" : ",", quote, formula ? "'" : "");
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', out);
        }
        fputc(*text, out);
    }
    fputs(quote, out);
}

void table_write_csv(const Table *table, FILE *out) {
    const Column *columns = table->columns.items;
    for (size_t i = 0; i < table->columns.count; i++) {
        write_field(columns[i].title, CELL_TEXT, i == 0, out);
    }
    fputc('\n', out);
    for (size_t row = 0; row < table_row_count(table); row++) {
        for (size_t i = 0; i < table->columns.count; i++) {
            write_field(table_text(table, row, i), columns[i].kind, i == 0, out);
        }
        fputc('\n', out);
    }
}

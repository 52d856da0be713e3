#include "report/document.h"

#include "os/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Label shortened(const char *text, size_t columns) {
    Label cut = label("%s", text);
    if (text_width(text) > columns || strlen(text) >= sizeof cut.text) {
        text_clean(cut.text, MIN(columns, sizeof cut.text - strlen("…")), text);
        TEXT_APPEND(cut.text, "…");
    }
    return cut;
}

void table_column(Table *table, ColumnKind kind, const char *group, const char *title) {
    *LIST_ADD(&table->columns) = (Column){
        .title = text_format("%s", title), .group = text_format("%s", group), .kind = kind};
}

void table_columns(Table *table, ColumnKind kind, const char *titles) {
    for (bool more = true; more;) {
        const size_t length = strcspn(titles, ",");
        table_column(table, kind, "", label("%.*s", (int)length, titles).text);
        more = titles[length] == ',';
        titles += length + 1;
    }
}

void table_cell(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *LIST_ADD(&table->cells) = text_vformat(format, arguments);
    va_end(arguments);
}

void table_texts(Table *table, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        table_cell(table, "%s", texts[i]);
    }
}

void table_number(Table *table, double value) {
    if (isnan(value)) {
        table_cell(table, "%s", "");
    } else {
        table_cell(table, "%.*g", value == floor(value) ? 17 : 7, value);
    }
}

size_t table_row_count(const Table *table) {
    return table->columns.count ? table->cells.count / table->columns.count : 0;
}

size_t table_group_span(const Table *table, size_t first) {
    const Column *columns = table->columns.items;
    size_t span = 1;
    while (first + span < table->columns.count &&
           strcmp(columns[first + span].group, columns[first].group) == 0) {
        span++;
    }
    return span;
}

const char *table_text(const Table *table, size_t row, size_t column) {
    return table->cells.items[row * table->columns.count + column];
}

void table_free(Table *table) {
    FOR_EACH (Column, column, table->columns) {
        free(column->title);
        free(column->group);
    }
    free(table->columns.items);
    text_list_free(&table->cells);
}

void document_title(Document *document, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *LIST_ADD(document) = (Block){.kind = BLOCK_TITLE, .text = text_vformat(format, arguments)};
    va_end(arguments);
}

void document_heading(Document *document, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *LIST_ADD(document) = (Block){.kind = BLOCK_HEADING, .text = text_vformat(format, arguments)};
    va_end(arguments);
}

void document_line(Document *document, Tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *LIST_ADD(document) =
        (Block){.kind = BLOCK_LINE, .tone = tone, .text = text_vformat(format, arguments)};
    va_end(arguments);
}

Table *document_table(Document *document) {
    Block *block = LIST_ADD(document);
    block->kind = BLOCK_TABLE;
    return &block->table;
}

void document_narrow(Document *document, size_t first) {
    for (size_t i = first; i < document->count; i++) {
        document->items[i].is_narrow = true;
    }
}

void document_free(Document *document) {
    FOR_EACH (Block, block, *document) {
        free(block->text);
        table_free(&block->table);
    }
    free(document->items);
}

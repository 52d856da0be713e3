#include "report/document.h"

#include <string.h>

static void write_escaped(const char *text, FILE *out) {
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|#&~$", *text)) {
            fputc('\\', out);
        }
        fputc(*text, out);
    }
}

static void write_table(const Table *table, FILE *out) {
    FOR_EACH (const Column, column, table->columns) {
        fputs("| ", out);
        write_escaped(column->group, out);
        fputs(column->group[0] && column->title[0] ? " " : "", out);
        write_escaped(column->title, out);
        fputc(' ', out);
    }
    fputs("|\n", out);
    FOR_EACH (const Column, column, table->columns) {
        fputs(column->kind == CELL_NUMBER ? "|--:" : "|---", out);
    }
    fputs("|\n", out);
    for (size_t row = 0; row < table_row_count(table); row++) {
        for (size_t column = 0; column < table->columns.count; column++) {
            fputs("| ", out);
            write_escaped(table_text(table, row, column), out);
            fputc(' ', out);
        }
        fputs("|\n", out);
    }
}

void document_write_markdown(const Document *document, FILE *out) {
    FOR_EACH (const Block, block, *document) {
        fputs(block == document->items ? "" : "\n", out);
        if (block->kind == BLOCK_TABLE) {
            write_table(&block->table, out);
            continue;
        }
        const char *emphasis = block->tone == TONE_GOOD || block->tone == TONE_BAD ? "**" : "";
        fputs(block->kind == BLOCK_TITLE     ? "# "
              : block->kind == BLOCK_HEADING ? "## "
                                             : emphasis,
              out);
        write_escaped(block->text, out);
        fprintf(out, "%s\n", emphasis);
    }
}

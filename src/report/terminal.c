#include "report/document.h"

#include "os/text.h"
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

constexpr int COLUMN_GAP = 2;
constexpr int NARROWEST_WRAPPED_COLUMN = 12;

static const char *const tone_colours[] = {
    [TONE_PLAIN] = "0",    [TONE_NOTE] = "2",   [TONE_GOOD] = "1;32",
    [TONE_WARNING] = "33", [TONE_BAD] = "1;31",
};

// Holds spaces back until text follows, so that no line ends in them.
typedef struct {
    FILE *out;
    size_t spaces;
} Pen;

static void pen_end_line(Pen *pen) {
    fputc('\n', pen->out);
    pen->spaces = 0;
}

// Writes as many words as fit in `width` columns, padded to that width; returns the rest.
static const char *pen_write(Pen *pen, const char *text, size_t width, bool align_right) {
    size_t length = 0;
    size_t used = 0;
    size_t break_length = 0;
    size_t break_used = 0;
    while (text[length]) {
        wchar_t letter = L'?';
        const int bytes = mbtowc(&letter, text + length, MB_CUR_MAX);
        const size_t columns = letter_width(letter);
        if (letter == L' ') {
            break_length = length;
            break_used = used;
        }
        if (used + columns > width && length > 0) {
            length = break_length ? break_length : length;
            used = break_length ? break_used : used;
            break;
        }
        length += (size_t)MAX(bytes, 1);
        used += columns;
    }
    const size_t padding = width - MIN(used, width);
    pen->spaces += align_right ? padding : 0;
    if (length > 0) {
        fprintf(pen->out, "%*s%.*s", (int)pen->spaces, "", (int)length, text);
        pen->spaces = 0;
    }
    pen->spaces += align_right ? 0 : padding;
    return text + length + strspn(text + length, " ");
}

static void write_paragraph(const Block *block, const char *colour, FILE *out) {
    const size_t columns = block->is_narrow ? NARROW_COLUMNS : PAGE_COLUMNS;
    const char *text = block->text;
    Pen pen = {.out = out};
    for (size_t indent = 0; *text; indent = 2) {
        pen.spaces = indent;
        if (colour) {
            fprintf(out, "\033[%sm", colour);
        }
        text = pen_write(&pen, text, columns - indent, false);
        fputs(colour ? "\033[0m" : "", out);
        pen_end_line(&pen);
    }
}

// Columns from `first` on that share its group; `width` receives the room that they give.
static size_t group_span(const Table *table, const size_t *widths, size_t first, size_t *width) {
    const size_t span = table_group_span(table, first);
    *width = COLUMN_GAP * (span - 1);
    for (size_t i = first; i < first + span; i++) {
        *width += widths[i];
    }
    return span;
}

static void shrink_to_page(const Table *table, size_t *widths) {
    for (;;) {
        size_t total = COLUMN_GAP * (table->columns.count - 1);
        size_t *widest = nullptr;
        for (size_t i = 0; i < table->columns.count; i++) {
            total += widths[i];
            if (table->columns.items[i].kind == CELL_TEXT && (!widest || widths[i] > *widest)) {
                widest = &widths[i];
            }
        }
        if (total <= PAGE_COLUMNS || !widest || *widest <= NARROWEST_WRAPPED_COLUMN) {
            return;
        }
        --*widest;
    }
}

static size_t *column_widths(const Table *table) {
    const size_t count = table->columns.count;
    size_t *widths = allocate_zeroed(count, sizeof *widths);
    for (size_t column = 0; column < count; column++) {
        size_t width = text_width(table->columns.items[column].title);
        for (size_t row = 0; row < table_row_count(table); row++) {
            const size_t cell = text_width(table_text(table, row, column));
            width = MAX(width, cell);
        }
        widths[column] = MIN(width, PAGE_COLUMNS);
    }
    for (size_t column = 0, room = 0; column < count;) {
        const size_t span = group_span(table, widths, column, &room);
        const size_t needed = text_width(table->columns.items[column].group);
        widths[column] += needed - MIN(needed, room);
        column += span;
    }
    shrink_to_page(table, widths);
    return widths;
}

static void write_groups(const Table *table, const size_t *widths, Pen *pen) {
    bool any = false;
    for (size_t column = 0, room = 0; column < table->columns.count;) {
        const Column *first = &table->columns.items[column];
        column += group_span(table, widths, column, &room);
        any |= first->group[0] != '\0';
        pen_write(pen, first->group, room, first->kind == CELL_NUMBER);
        pen->spaces += COLUMN_GAP;
    }
    if (any) {
        pen_end_line(pen);
    }
    pen->spaces = 0;
}

// Uses up `cells`, over as many lines as the longest needs.
static void write_row(const Table *table, const size_t *widths, const char **cells, Pen *pen) {
    for (bool more = true; more;) {
        more = false;
        for (size_t i = 0; i < table->columns.count; i++) {
            cells[i] =
                pen_write(pen, cells[i], widths[i], table->columns.items[i].kind == CELL_NUMBER);
            pen->spaces += COLUMN_GAP;
            more |= *cells[i] != '\0';
        }
        pen_end_line(pen);
    }
}

static void write_table(const Table *table, FILE *out) {
    const size_t count = table->columns.count;
    size_t *widths = column_widths(table);
    const char **cells = allocate_zeroed(count, sizeof *cells);
    Pen pen = {.out = out};
    write_groups(table, widths, &pen);
    for (size_t row = 0; row <= table_row_count(table); row++) {
        for (size_t i = 0; i < count; i++) {
            cells[i] = row == 0 ? table->columns.items[i].title : table_text(table, row - 1, i);
        }
        write_row(table, widths, cells, &pen);
    }
    free(cells);
    free(widths);
}

void document_write_terminal(const Document *document, bool colour, FILE *out) {
    FOR_EACH (const Block, block, *document) {
        const bool heading = block->kind == BLOCK_TITLE || block->kind == BLOCK_HEADING;
        if (block != document->items &&
            (heading || (block->kind == BLOCK_TABLE && block[-1].kind != BLOCK_HEADING))) {
            fputc('\n', out);
        }
        if (block->kind == BLOCK_TABLE) {
            write_table(&block->table, out);
        } else {
            write_paragraph(block,
                            !colour   ? nullptr
                            : heading ? "1"
                                      : tone_colours[block->tone],
                            out);
        }
    }
}

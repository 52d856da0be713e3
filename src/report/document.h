// Headings, paragraphs and tables, written once and rendered for a terminal, Markdown or HTML.
#pragma once

#include "base/text.h"

constexpr int PAGE_COLUMNS = 100;
constexpr int NARROW_COLUMNS = 80;

typedef enum { CELL_TEXT, CELL_NUMBER } ColumnKind;

typedef struct {
    char *title;
    char *group; // a heading over neighbouring columns that have the same one; may be ""
    ColumnKind kind;
} Column;

// Add the columns first, then the cells, row by row.
typedef struct {
    LIST(Column) columns;
    TextList cells;
} Table;

typedef enum { TONE_PLAIN, TONE_NOTE, TONE_GOOD, TONE_WARNING, TONE_BAD } Tone;

typedef enum { BLOCK_TITLE, BLOCK_HEADING, BLOCK_LINE, BLOCK_TABLE } BlockKind;

typedef struct {
    BlockKind kind;
    Tone tone;
    bool is_narrow; // for the smallest terminal
    char *text;
    Table table;
} Block;

typedef LIST(Block) Document;

void table_column(Table *table, ColumnKind kind, const char *group, const char *title);
// Several, with commas between their titles.
void table_columns(Table *table, ColumnKind kind, const char *titles);
[[gnu::format(printf, 2, 3)]]
void table_cell(Table *table, const char *format, ...);
void table_texts(Table *table, const char *const *texts, size_t count);
// For CSV: a number in full, or an empty cell for NAN.
void table_number(Table *table, double value);
size_t table_row_count(const Table *table);
// How many columns from `first` on share its group.
size_t table_group_span(const Table *table, size_t first);
const char *table_text(const Table *table, size_t row, size_t column);
void table_free(Table *table);

[[gnu::format(printf, 2, 3)]]
void document_title(Document *document, const char *format, ...);
[[gnu::format(printf, 2, 3)]]
void document_heading(Document *document, const char *format, ...);
[[gnu::format(printf, 3, 4)]]
void document_line(Document *document, Tone tone, const char *format, ...);
// The address holds until the next block is added.
Table *document_table(Document *document);
// For the blocks from number `first` on.
void document_narrow(Document *document, size_t first);
void document_free(Document *document);

// Cut to so many columns, with an ellipsis.
Label shortened(const char *text, size_t columns);

// Wraps at PAGE_COLUMNS; a table that is too wide has its widest text column wrapped.
void document_write_terminal(const Document *document, bool colour, FILE *out);
void document_write_markdown(const Document *document, FILE *out);
void table_write_csv(const Table *table, FILE *out);
// Escaped for XML and HTML.
void write_markup_text(const char *text, FILE *out);

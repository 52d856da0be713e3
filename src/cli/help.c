#include "cli/commands.h"

static Table *add_two_columns(Document *document, const char *left) {
    Table *table = document_table(document);
    table_column(table, CELL_TEXT, "", left);
    table_column(table, CELL_TEXT, "", "");
    return table;
}

// The plain --help lists everything; a command's --help lists what applies to it.
void help_write(Command command, FILE *out) {
    Document document = {};
    document_title(&document, "bwsweep: how fast an OpenCL device's memory really is");
    Table *usage = add_two_columns(&document, "Usage");
    for (Command other = 0; other < COMMAND_COUNT; other++) {
        const CommandRow *row = &command_rows[other];
        if (command == COMMAND_SWEEP || command == other) {
            table_cell(usage, "bwsweep %s%s%s", row->name, row->name[0] ? " " : "", row->operands);
            table_cell(usage, "%s", row->help);
        }
    }
    Table *options = add_two_columns(&document, "Options");
    for (const OptionRow *row = option_rows; row < option_rows + option_row_count; row++) {
        if (command == COMMAND_SWEEP || (row->commands & BIT(command))) {
            table_cell(options, "%s%s--%s %s", row->letter ? label("-%c,", row->letter).text : "",
                       row->letter ? " " : "", row->name, row->value ? row->value : "");
            table_cell(options, "%s%s%s", row->help, row->choices ? ": " : "",
                       row->choices ? row->choices(command).text : "");
        }
    }
    if (command == COMMAND_SWEEP) {
        document_line(&document, TONE_NOTE,
                      "These formats are a sweep's. bwsweep COMMAND --help has a command's own.");
    }
    document_heading(&document, "Exit status");
    document_line(&document, TONE_PLAIN, "%s", exit_status_help);
    document_write_terminal(&document, false, out);
    document_free(&document);
}

const char exit_status_help[] =
    "0 fine; 1 a check failed; 2 wrong usage, a file that cannot be read or written, or an "
    "inconclusive comparison; "
    "3 no device, or a fault of the device or driver; 130 interrupted.";

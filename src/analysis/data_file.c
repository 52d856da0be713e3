#include "analysis/data_file.h"

#include "base/embedded.h"

#include <stdlib.h>
#include <string.h>

void data_file_read(const char *name, void (*add_row)(char *line)) {
    char *rest = copy_of(embedded_text(label("src/analysis/%s", name).text));
    for (bool past_header = false; rest;) {
        char *line = take_until(&rest, "\r\n");
        if (*line && *line != '#') {
            if (past_header) {
                add_row(line);
            }
            past_header = true;
        }
    }
}

const char *next_cell(char **line) {
    return *line ? take_until(line, ",") : "";
}

double next_number(char **line) {
    return strtod(next_cell(line), nullptr);
}

bool next_item(const char **cell, Label *item) {
    *cell += strspn(*cell, "; ");
    const size_t length = strcspn(*cell, ";");
    snprintf(item->text, sizeof item->text, "%.*s", (int)length, *cell);
    *cell += length;
    return length > 0;
}

bool cell_has_id(const char *cell, uint32_t id) {
    for (Label item; next_item(&cell, &item);) {
        char *end = nullptr;
        const unsigned long first = strtoul(item.text, &end, 16);
        const unsigned long last = *end == '-' ? strtoul(end + 1, nullptr, 16) : first;
        if (id >= first && id <= last) {
            return true;
        }
    }
    return false;
}

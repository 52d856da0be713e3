#include "analysis/peak_table.h"

#include "analysis/data_file.h"

#include "os/threads.h"
#include <string.h>

static PeakRowList rows;

static void add_row(char *line) {
    PeakRow *row = LIST_ADD(&rows);
    row->vendor = next_cell(&line);
    row->model = next_cell(&line);
    row->memory_gib = next_number(&line);
    row->gbps = next_number(&line);
    row->memory_type = next_cell(&line);
    row->bus_bits = (uint32_t)next_number(&line);
    row->data_rate_gtps = next_number(&line);
    row->compute_units = (uint32_t)next_number(&line);
    row->driver_names = next_cell(&line);
    row->chip = next_cell(&line);
    row->pci_ids = next_cell(&line);
    row->family = next_cell(&line);
    next_cell(&line);
    row->seen_in = next_cell(&line);
    const char *names = row->driver_names[0] ? row->driver_names : row->model;
    Bytes known = {};
    for (Label name; next_item(&names, &name);) {
        const Label words = label("|%s|", words_of(name.text).text);
        bytes_append(&known, words.text, strlen(words.text));
    }
    row->known_as = known.text;
}

static void read_table(void) {
    data_file_read("peaks.csv", add_row);
}

const PeakRowList *peak_table(void) {
    static bool done;
    run_once(&done, read_table);
    return &rows;
}

bool peak_row_has_name(const PeakRow *row, const Words *name) {
    const char *found = strstr(row->known_as, name->text);
    while (found && (found[-1] != '|' || found[strlen(name->text)] != '|')) {
        found = strstr(found + 1, name->text);
    }
    return found != nullptr;
}

static bool holds_bytes(const char *text, const char *part, size_t length) {
    while (*text && strncmp(text, part, length) != 0) {
        text++;
    }
    return *text != '\0';
}

bool peak_row_mentions(const PeakRow *row, const char *text, bool partly) {
    char all[sizeof(Words)];
    TEXT_SET(all, "%s %s %s %s %ggb", row->vendor, row->model, row->driver_names, row->memory_type,
             row->memory_gib);
    const Words known = all_words_of(all);
    const Words wanted = all_words_of(text);
    for (const char *word = wanted.text; word[1];) {
        const size_t length = 1 + strcspn(word + 1, " ");
        if (!holds_bytes(known.text, word, length + !partly)) {
            return false;
        }
        word += length;
    }
    return true;
}

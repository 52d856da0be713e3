#include "analysis/peak_table.h"

#include "base/embedded.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *next_cell(char **line) {
    return *line ? strsep(line, ",") : "";
}

static PeakRow parse_row(char *line) {
    PeakRow row = {.vendor = next_cell(&line)};
    row.model = next_cell(&line);
    row.memory_gib = strtod(next_cell(&line), NULL);
    row.gbps = strtod(next_cell(&line), NULL);
    row.memory_type = next_cell(&line);
    row.bus_bits = (uint32_t)strtoul(next_cell(&line), NULL, 10);
    row.data_rate_gtps = strtod(next_cell(&line), NULL);
    row.compute_units = (uint32_t)strtoul(next_cell(&line), NULL, 10);
    row.driver_names = next_cell(&line);
    next_cell(&line);
    row.seen_in = next_cell(&line);
    return row;
}

const PeakRowList *peak_table(void) {
    static PeakRowList rows;
    static char *cells;
    if (!cells) {
        cells = require_memory(strdup(embedded_text("src/analysis/peaks.csv")));
        for (char *rest = cells; rest;) {
            // Comments, blank lines and the header have no figure.
            char *line = strsep(&rest, "\r\n");
            const PeakRow row = *line == '#' ? (PeakRow){0} : parse_row(line);
            if (row.gbps > 0) {
                *LIST_ADD(&rows) = row;
            }
        }
    }
    return &rows;
}

static bool is_filler(const char *word) {
    static const char fillers[] =
        "/nvidia/amd/ati/intel/mesa/graphics/series/compute/engine/geforce/"
        "tesla/radeon/instinct/with/design/";
    // A memory size, as in "80GB" or "144G": the device's own answer is used instead.
    const char *unit = word + strspn(word, "0123456789");
    return strstr(fillers, label("/%s/", word).text) ||
           (unit != word && (strcmp(unit, "gb") == 0 || strcmp(unit, "g") == 0));
}

// Spaces go missing in "3050Ti", "RX590" and, as people type, "rtx4090".
static size_t word_length(const char *text) {
    size_t length = 0;
    while (isascii((unsigned char)text[length]) && isalnum((unsigned char)text[length])) {
        const bool after_series =
            isdigit((unsigned char)text[length]) && length > 0 &&
            strcasestr("/rx/rtx/gtx/", label("/%.*s/", (int)length, text).text);
        const bool before_suffix =
            length > 0 && isdigit((unsigned char)text[length - 1]) &&
            (starts_with(text + length, "ti") || starts_with(text + length, "xt"));
        if (after_series || before_suffix) {
            break;
        }
        length++;
    }
    return length;
}

static Words split(const char *name, bool keep_fillers) {
    Words words = {" "};
    while (*name) {
        const size_t length = word_length(name);
        if (starts_with(name, "(R)") || starts_with(name, "(TM)")) {
            name = strchr(name, ')');
        } else if (*name == '(' && strpbrk(name, "0123456789")) {
            break; // Mesa's versions; "(Pascal)" is part of a name
        }
        Label word = label("%.*s", (int)length, name);
        // NVIDIA's laptop parts are "Super", and its desktop parts "SUPER".
        const bool keep_case = !keep_fillers && strcmp(word.text, "Super") == 0;
        for (char *letter = word.text; *letter && !keep_case; letter++) {
            *letter = (char)tolower((unsigned char)*letter);
        }
        const size_t used = strlen(words.text);
        if (length > 0 && (keep_fillers || !is_filler(word.text))) {
            snprintf(words.text + used, sizeof words.text - used, "%s ", word.text);
        }
        name += MAX(length, 1);
    }
    return words;
}

Words words_of(const char *name) {
    return split(name, false);
}

bool peak_row_has_name(const PeakRow *row, const Words *name) {
    for (const char *names = row->driver_names[0] ? row->driver_names : row->model; *names;) {
        const size_t length = strcspn(names, ";");
        if (strcmp(words_of(label("%.*s", (int)length, names).text).text, name->text) == 0) {
            return true;
        }
        names += length + (names[length] == ';');
    }
    return false;
}

bool peak_row_mentions(const PeakRow *row, const char *text, bool partly) {
    char all[sizeof(Words)];
    TEXT_SET(all, "%s %s %s %s %ggb", row->vendor, row->model, row->driver_names, row->memory_type,
             row->memory_gib);
    const Words known = split(all, true);
    const Words wanted = split(text, true);
    for (const char *word = wanted.text; word[1];) {
        const size_t length = 1 + strcspn(word + 1, " ");
        if (!memmem(known.text, strlen(known.text), word, length + !partly)) {
            return false;
        }
        word += length;
    }
    return true;
}

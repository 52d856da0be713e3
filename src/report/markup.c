#include "report/document.h"

#include <string.h>

void write_markup_text(const char *text, FILE *out) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

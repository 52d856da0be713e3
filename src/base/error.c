#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool fail(Error *error, ExitStatus status, const char *format, ...) {
    // A copy, so that the old text may be one of the arguments.
    char text[sizeof error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error->status = status;
    text_clean_lines(error->text, sizeof error->text, text);
    return false;
}

ExitStatus error_print(const Error *error) {
    fprintf(stderr, "bwsweep: %s\n", error->text);
    return error->status;
}

void print_warning(const char *format, ...) {
    char text[4096];
    char clean[sizeof text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_clean_lines(clean, sizeof clean, text);
    fprintf(stderr, "bwsweep: warning: %s\n", clean);
}

ExitStatus worse_status(ExitStatus a, ExitStatus b) {
    return a > b ? a : b;
}

#include "runner/progress.h"

#include "base/text.h"
#include "base/units.h"
#include "os/clock.h"
#include "os/text.h"

#include <math.h>
#include <stdlib.h>

static double shown_at = -INFINITY;

[[gnu::format(printf, 1, 0)]]
static void show(const char *format, va_list arguments) {
    if (takes_escapes(stderr)) {
        char *text = text_vformat(format, arguments);
        // With wrapping off, a narrow terminal cuts the line and does not scroll.
        fprintf(stderr, "\r\033[K\033[?7l%s\033[?7h\r", text);
        free(text);
    }
    shown_at = clock_ns();
}

void progress_show(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    // Drawing takes a core away from a CPU that is being measured.
    if (clock_ns() - shown_at > 100 * MILLISECOND) {
        show(format, arguments);
    }
    va_end(arguments);
}

void progress_show_now(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    show(format, arguments);
    va_end(arguments);
}

void progress_clear(void) {
    if (takes_escapes(stderr) && isfinite(shown_at)) {
        fputs("\r\033[K", stderr);
    }
}

// Exit statuses, and errors on their way to the user.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

typedef enum {
    EXIT_FINE = 0,
    EXIT_CHECK_FAILED = 1,
    EXIT_USAGE = 2,
    EXIT_FAULT = 3,
    EXIT_BISECT_SKIP = 125,
    EXIT_BISECT_ABORT = 128,
    EXIT_INTERRUPTED = 130,
} ExitStatus;

typedef struct {
    ExitStatus status;
    char text[4096];
} Error;

// Fills `error` and returns false, for `return fail(...)`.
bool fail(Error *error, ExitStatus status, const char *format, ...) PRINTF_LIKE(3, 4);

// Prints the error on stderr and returns its status.
ExitStatus error_print(const Error *error);

void print_warning(const char *format, ...) PRINTF_LIKE(1, 2);

ExitStatus worse_status(ExitStatus a, ExitStatus b);

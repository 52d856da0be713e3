#include "base/problem.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define PROBLEM_NAME(constant, name, status) name,
const char *const problem_kind_names[] = {PROBLEM_KINDS(PROBLEM_NAME) nullptr};

ExitStatus problem_status(const Problem *problem) {
#define PROBLEM_STATUS(constant, name, status) status,
    static const ExitStatus statuses[] = {PROBLEM_KINDS(PROBLEM_STATUS) EXIT_FAULT};
    return statuses[problem->kind];
}

bool problem_is_fault(const Problem *problem) {
    return problem_status(problem) == EXIT_FAULT;
}

bool fail(Problem *problem, ProblemKind kind, const char *format, ...) {
    // A copy, so that the old text may be one of the arguments.
    char text[sizeof problem->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    problem->kind = kind;
    text_clean_lines(problem->text, sizeof problem->text, text);
    return false;
}

ExitStatus problem_print(const Problem *problem) {
    fprintf(stderr, "bwsweep: %s\n", problem->text);
    return problem_status(problem);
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

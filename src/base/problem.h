// Problems on their way to the user, and exit statuses. Code decides by a problem's kind, and never
// by its text.
#pragma once

typedef enum {
    EXIT_FINE = 0,
    EXIT_CHECK_FAILED = 1,
    EXIT_USAGE = 2,
    EXIT_FAULT = 3,
    EXIT_BISECT_SKIP = 125,
    EXIT_BISECT_ABORT = 128,
    EXIT_INTERRUPTED = 130,
} ExitStatus;

// X(constant, its name in a result file, the exit status that it leads to)
#define PROBLEM_KINDS(X)                                                                           \
    X(PROBLEM_NOTE, "note", EXIT_FINE)                                                             \
    X(PROBLEM_ABOVE_PEAK, "above peak", EXIT_FINE)                                                 \
    X(PROBLEM_BUSY, "busy", EXIT_FINE)                                                             \
    X(PROBLEM_PROFILER, "profiler", EXIT_FINE)                                                     \
    X(PROBLEM_NO_ROOM, "no room", EXIT_FINE)                                                       \
    X(PROBLEM_TOO_LONG, "too long", EXIT_FINE)                                                     \
    X(PROBLEM_UNSUPPORTED, "unsupported", EXIT_FINE)                                               \
    X(PROBLEM_ZERO_COPY, "zero-copy", EXIT_FINE)                                                   \
    X(PROBLEM_CHECK_FAILED, "check failed", EXIT_CHECK_FAILED)                                     \
    X(PROBLEM_USAGE, "usage", EXIT_USAGE)                                                          \
    X(PROBLEM_NO_DEVICE, "no device", EXIT_FAULT)                                                  \
    X(PROBLEM_SYSTEM, "system", EXIT_FAULT)                                                        \
    X(PROBLEM_DRIVER, "driver", EXIT_FAULT)                                                        \
    X(PROBLEM_ALLOCATION, "allocation", EXIT_FAULT)     /* no room, if it came for a point */      \
    X(PROBLEM_NO_RESOURCES, "no resources", EXIT_FAULT) /* no room, if it came while allocating */ \
    X(PROBLEM_BUILD, "build", EXIT_FAULT)                                                          \
    X(PROBLEM_WRONG_DATA, "wrong data", EXIT_FAULT)                                                \
    X(PROBLEM_DEVICE_LOST, "device lost", EXIT_FAULT)                                              \
    X(PROBLEM_CRASHED, "crashed", EXIT_FAULT)                                                      \
    X(PROBLEM_HUNG, "hung", EXIT_FAULT)                                                            \
    X(PROBLEM_INTERRUPTED, "interrupted", EXIT_INTERRUPTED)

#define PROBLEM_CONSTANT(constant, ...) constant,
// An older result file does not say the kind.
typedef enum { PROBLEM_KINDS(PROBLEM_CONSTANT) PROBLEM_UNKNOWN } ProblemKind;

// Ends with nullptr.
extern const char *const problem_kind_names[];

typedef struct {
    ProblemKind kind;
    char text[4096];
} Problem;

// Fills `problem` and returns false, for `return fail(...)`.
[[gnu::format(printf, 3, 4)]]
bool fail(Problem *problem, ProblemKind kind, const char *format, ...);

ExitStatus problem_status(const Problem *problem);
// The device or its driver did wrong. A point with any other problem is only skipped.
bool problem_is_fault(const Problem *problem);
// Prints the problem on stderr and returns its status.
ExitStatus problem_print(const Problem *problem);

[[gnu::format(printf, 1, 2)]]
void print_warning(const char *format, ...);

ExitStatus worse_status(ExitStatus a, ExitStatus b);

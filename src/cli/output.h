// Sending a report to stdout and to each -o file.
#pragma once

#include "cli/options.h"

// Refuses, before any work, an -o file that could not be written.
bool outputs_check(const Options *options, Error *error);

// Refuses an -o file that is one of the inputs.
bool outputs_spare(const Options *options, const char *const *inputs, size_t count, Error *error);

// Writes every -o file, then stdout in `options->format`. Prints its own errors.
ExitStatus deliver(const Options *options, const Report *report);

// The same for a command that measured or shows `run`. An -o file in JSON always holds the run
// itself, name patterns are filled in from it, and an incomplete run replaces no file.
ExitStatus deliver_run(const Options *options, const Report *report, const NamedResult *run);

// Flushes stdout, and reports a full disk or a closed pipe.
ExitStatus stdout_finish(void);

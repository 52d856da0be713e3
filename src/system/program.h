#pragma once

#include "base/error.h"

#include <stdio.h>

// Runs a program from PATH, without a shell, on `input`. Its output goes to `out` unless that is
// NULL; if it fails, `error` holds what it said.
bool program_filter(char *const arguments[], const char *input, FILE *out, Error *error);

#pragma once

#include "base/problem.h"

#include <stdio.h>

// Runs a program from PATH, without a shell, on `input`. Its output goes to `out` unless that is
// nullptr; if it fails, `problem` holds what it said.
bool program_filter(char *const arguments[], const char *input, FILE *out, Problem *problem);

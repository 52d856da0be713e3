// Result files: bytes to a Result, with an error that names the file and the cause.
#pragma once

#include "base/units.h"
#include "result/result.h"

#include <jansson.h>

#define MAX_RESULT_FILE_BYTES (128 * MIB)
// How every command writes JSON.
#define JSON_STYLE (JSON_INDENT(1) | JSON_REAL_PRECISION(7))

// On failure `result` is left empty. The path "-" is standard input.
bool result_load(const char *path, Result *result, Error *error);
bool result_parse(const char *bytes, size_t length, Result *result, Error *error);

// Result files: bytes to a Result, with an error that names the file and the cause.
#pragma once

#include "base/units.h"
#include "model/result.h"

#include <jansson.h>

constexpr uint64_t MAX_RESULT_FILE_BYTES = 128 * MIB;
// How every command writes JSON.
#define JSON_STYLE (JSON_INDENT(1) | JSON_REAL_PRECISION(7))

// Call first. Without it, Jansson takes a lack of memory for bad syntax, or leaves values out.
void json_init(void);

// On failure `result` is left empty. The path "-" is standard input.
bool result_load(const char *path, Result *result, Problem *problem);
bool result_parse(const char *bytes, size_t length, Result *result, Problem *problem);

// Also one that is newer, damaged or in UTF-16: it may be the only copy of a run.
bool file_holds_result(const char *path);

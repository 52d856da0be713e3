// Sizes, times and rates as people type and read them. Sizes are binary; rates are decimal.
#pragma once

#include "base/text.h"

#include <stdint.h>

constexpr uint64_t KIB = 1024;
constexpr uint64_t MIB = 1024 * KIB;
constexpr uint64_t GIB = 1024 * MIB;
constexpr uint64_t TIB = 1024 * GIB;
constexpr uint64_t MAX_SIZE = 1024 * TIB;

constexpr double MICROSECOND = 1e3;
constexpr double MILLISECOND = 1e6;
constexpr double SECOND = 1e9;

// Reads digits with an optional decimal point, and moves `*text` past them and any spaces.
bool scan_decimal(const char **text, double *value);

// "64K", "1.5 GiB", "65536"; rounded down to 1 KiB.
bool parse_size(const char *text, uint64_t *bytes, Problem *problem);
// The same, but to the byte, and from 0.
bool parse_bytes(const char *text, uint64_t *bytes, Problem *problem);
// "M", "MB", "GiB", "bytes".
bool is_size_unit(const char *text);
// A whole number from `least` to `most`.
bool parse_count(const char *text, uint32_t least, uint32_t most, uint32_t *count,
                 Problem *problem);
// "85" or "85%", from 0 to 100.
bool parse_percent(const char *text, double *percent, Problem *problem);
// "30", "0.5s", "2m".
bool parse_seconds(const char *text, double *seconds, Problem *problem);
// "500ns", "19us", "19 µs", "2.5ms", "1s"; never without its unit.
bool parse_duration(const char *text, double *ns, Problem *problem);

// Rounded down to a tenth, so that a share which misses a limit never seems to reach it.
double share_as_shown(double percent);

Label format_size(uint64_t bytes);       // "64 KiB", "1.5 GiB"
Label format_size_short(uint64_t bytes); // "64K", "1.5G"
Label format_duration(double ns);        // "14.7 µs"
Label format_share(double percent);      // "95.7%", or "-" for NAN
Label format_figure(double value);       // at least three digits, or "-" for NAN

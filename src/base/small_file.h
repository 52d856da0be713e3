// Reading the small text files of /sys, /proc and /run. Functions that search them take a `root`
// folder, which is "" for the running system.
#pragma once

#include "base/problem.h"

#include <stdint.h>

// The start of a file; empty if it cannot be read.
typedef struct {
    char text[16384];
} SmallFile;

[[gnu::format(printf, 1, 2)]]
SmallFile read_small_file(const char *format, ...);
// The decimal or 0x number that a file starts with, or 0.
uint64_t read_number(const char *folder, const char *name);

// What follows `key` and its space, colon or equals sign at the start of a line; or nullptr.
const char *find_value(const char *text, const char *key);
uint64_t find_number(const char *text, const char *key);

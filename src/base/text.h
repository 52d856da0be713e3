// Strings: building them, and making outside text safe to print.
#pragma once

#include "base/memory.h"
#include "base/problem.h"

#include "base/ascii.h"
#include <stdarg.h>
#include <stdio.h>

// These write into a char array, cut what does not fit, and keep it printable UTF-8.
#define TEXT_SET(array, ...) text_set(array, sizeof(array), __VA_ARGS__)
#define TEXT_APPEND(array, ...) text_append(array, sizeof(array), __VA_ARGS__)

// A short string returned by value: printf("%s", format_size(bytes).text).
typedef struct {
    char text[96];
} Label;

typedef LIST(char *) TextList;

// One trimmed line: control characters become spaces, and bytes that are not text become '?'.
void text_clean(char *out, size_t capacity, const char *raw);
// The same, but line breaks stay.
void text_clean_lines(char *out, size_t capacity, const char *raw);

[[gnu::format(printf, 3, 4)]]
void text_set(char *out, size_t capacity, const char *format, ...);
[[gnu::format(printf, 3, 4)]]
void text_append(char *out, size_t capacity, const char *format, ...);
[[gnu::format(printf, 1, 2)]]
Label label(const char *format, ...);

// Allocated strings, cleaned as by text_clean; the caller frees them.
[[gnu::format(printf, 1, 2)]]
char *text_format(const char *format, ...);
[[gnu::format(printf, 1, 0)]]
char *text_vformat(const char *format, va_list arguments);

// "s" unless `count` is 1.
const char *plural(size_t count);

bool text_list_has(const TextList *list, const char *text);
// Adds a cleaned line, unless the list has it already.
[[gnu::format(printf, 2, 3)]]
void text_list_add(TextList *list, const char *format, ...);
void text_list_free(TextList *list);

// Searching and cutting text byte by byte, the same in every locale.
#pragma once

#include <stddef.h>

bool is_letter_or_digit(char byte);

// In any case.
bool starts_with(const char *text, const char *start);
bool equal_in_any_case(const char *a, const char *b);
bool contains_in_any_case(const char *text, const char *part);

// Ends `*rest` at the first of the `separators`, returns what is before it, and moves `*rest` past
// it, or to nullptr if there is none.
char *take_until(char **rest, const char *separators);

// Allocated, and byte for byte.
char *copy_of(const char *text);
char *copy_of_start(const char *text, size_t length);

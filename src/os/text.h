// What ISO C lacks for text.
#pragma once

#include "base/memory.h"

#include <stdio.h>

// Text is UTF-8 and numbers have a decimal point, whatever the user's locale.
void text_init(void);

// Terminal columns that clean text takes.
size_t text_width(const char *text);
size_t letter_width(wchar_t letter);
// As strcmp, but "node9" comes before "node10".
int compare_naturally(const char *a, const char *b);

// A stream that appends to `bytes`, which are whole once it is closed.
[[gnu::returns_nonnull]] FILE *bytes_open(Bytes *bytes);

bool is_terminal(FILE *stream);
// A terminal that acts on escape sequences.
bool takes_escapes(FILE *stream);

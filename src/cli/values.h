// Parsers for option values that are lists or words.
#pragma once

#include "base/problem.h"
#include "model/settings.h"

typedef bool ItemParser(const char *item, void *target, Problem *problem);

// Calls `parse_item` for each trimmed item between commas.
bool parse_list(const char *text, ItemParser *parse_item, void *target, Problem *problem);

// One of the first `count` words, in any case; the list may end sooner with nullptr.
bool parse_word(const char *text, const char *const *words, uint32_t count, uint32_t *index,
                Problem *problem);
// Several of them, or "all", as bits added to `flags`.
bool parse_words(const char *text, const char *const *words, uint32_t count, uint32_t *flags,
                 Problem *problem);

bool parse_sizes(const char *text, NumberList *sizes, Problem *problem);
// Whole numbers from 1 to `most`.
bool parse_counts(const char *text, uint32_t most, NumberList *counts, Problem *problem);

// "2027-01-02", "2027-01-02 09:30" or with "T", seconds and "Z", to "2027-01-02T09:30:00Z".
bool parse_utc_time(const char *text, char stamp[static 24], Problem *problem);

#include "base/ascii.h"

#include "base/memory.h"

#include <string.h>

static int lower_case(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

bool is_letter_or_digit(char byte) {
    return (byte >= '0' && byte <= '9') || (lower_case(byte) >= 'a' && lower_case(byte) <= 'z');
}

bool starts_with(const char *text, const char *start) {
    for (; *start && lower_case(*text) == lower_case(*start); text++, start++) {
    }
    return !*start;
}

bool equal_in_any_case(const char *a, const char *b) {
    return starts_with(a, b) && !a[strlen(b)];
}

bool contains_in_any_case(const char *text, const char *part) {
    while (*text && !starts_with(text, part)) {
        text++;
    }
    return *text || !*part;
}

char *take_until(char **rest, const char *separators) {
    char *taken = *rest;
    char *end = taken + strcspn(taken, separators);
    *rest = *end ? end + 1 : nullptr;
    *end = '\0';
    return taken;
}

char *copy_of(const char *text) {
    return copy_of_start(text, strlen(text));
}

char *copy_of_start(const char *text, size_t length) {
    return memcpy(allocate_zeroed(length + 1, 1), text, length);
}

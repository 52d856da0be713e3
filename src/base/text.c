#include "base/text.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>
#include <wctype.h>

void text_init(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

static void clean(char *out, size_t capacity, const char *raw, bool keep_lines) {
    size_t length = 0;
    for (size_t left = strlen(raw); left > 0;) {
        mbstate_t state = {0};
        wchar_t letter = 0;
        size_t taken = mbrtowc(&letter, raw, left, &state);
        const bool valid = taken <= left;
        const char *replacement = NULL;
        if (valid && (iswspace((wint_t)letter) || iswcntrl((wint_t)letter))) {
            replacement = length == 0 ? "" : keep_lines && letter == L'\n' ? "\n" : " ";
        } else if (!valid || !iswprint((wint_t)letter)) {
            replacement = "?";
        }
        taken = valid ? taken : 1;
        const size_t written = replacement ? strlen(replacement) : taken;
        if (length + written >= capacity) {
            break;
        }
        memmove(out + length, replacement ? replacement : raw, written);
        length += written;
        raw += taken;
        left -= taken;
    }
    while (length > 0 && (out[length - 1] == ' ' || out[length - 1] == '\n')) {
        length--;
    }
    out[length] = '\0';
}

void text_clean(char *out, size_t capacity, const char *raw) {
    clean(out, capacity, raw, false);
}

void text_clean_lines(char *out, size_t capacity, const char *raw) {
    clean(out, capacity, raw, true);
}

static PRINTF_LIKE(4, 0) void join(char *out, size_t capacity, const char *head, const char *format,
                                   va_list arguments) {
    char *tail = NULL;
    char *whole = NULL;
    if (vasprintf(&tail, format, arguments) < 0 || asprintf(&whole, "%s%s", head, tail) < 0) {
        whole = NULL;
    }
    text_clean(out, capacity, require_memory(whole));
    free(tail);
    free(whole);
}

void text_set(char *out, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    join(out, capacity, "", format, arguments);
    va_end(arguments);
}

void text_append(char *out, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    join(out, capacity, out, format, arguments);
    va_end(arguments);
}

Label label(const char *format, ...) {
    Label result;
    va_list arguments;
    va_start(arguments, format);
    join(result.text, sizeof result.text, "", format, arguments);
    va_end(arguments);
    return result;
}

char *text_vformat(const char *format, va_list arguments) {
    char *text = NULL;
    text = require_memory(vasprintf(&text, format, arguments) < 0 ? NULL : text);
    text_clean(text, strlen(text) + 1, text);
    return text;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

size_t text_width(const char *text) {
    const size_t capacity = strlen(text) + 1;
    wchar_t *letters = allocate_zeroed(capacity, sizeof *letters);
    mbstowcs(letters, text, capacity - 1);
    const int width = wcswidth(letters, capacity);
    free(letters);
    return (size_t)MAX(width, 0);
}

bool starts_with(const char *text, const char *start) {
    return strncasecmp(text, start, strlen(start)) == 0;
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

bool text_list_has(const TextList *list, const char *text) {
    FOR_EACH (char *, known, *list) {
        if (strcmp(*known, text) == 0) {
            return true;
        }
    }
    return false;
}

void text_list_add(TextList *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    if (text_list_has(list, text)) {
        free(text);
    } else {
        *LIST_ADD(list) = text;
    }
}

void text_list_free(TextList *list) {
    FOR_EACH (char *, text, *list) {
        free(*text);
    }
    free(list->items);
    *list = (TextList){0};
}

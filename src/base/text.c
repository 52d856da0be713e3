#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

static void clean(char *out, size_t capacity, const char *raw, bool keep_lines) {
    size_t length = 0;
    for (size_t left = strlen(raw); left > 0;) {
        mbstate_t state = {};
        wchar_t letter = 0;
        size_t taken = mbrtowc(&letter, raw, left, &state);
        const bool valid = taken <= left;
        const char *replacement = nullptr;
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

// `head`, and then the formatted text; allocated.
[[gnu::format(printf, 2, 0)]]
static char *format_after(const char *head, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t start = strlen(head);
    const int length = vsnprintf(nullptr, 0, format, again);
    va_end(again);
    const size_t room = (size_t)MAX(length, 0) + 1;
    char *text = memcpy(allocate_zeroed(start + room, 1), head, start);
    vsnprintf(text + start, room, format, arguments);
    return text;
}

[[gnu::format(printf, 4, 0)]]
static void join(char *out, size_t capacity, const char *head, const char *format,
                 va_list arguments) {
    char *whole = format_after(head, format, arguments);
    text_clean(out, capacity, whole);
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
    char *text = format_after("", format, arguments);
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
    *list = (TextList){};
}

#include "analysis/words.h"

#include <ctype.h>
#include <string.h>

static bool is_among(const char *const *words, const char *text, size_t length) {
    while (*words && (strlen(*words) != length || !starts_with(text, *words))) {
        words++;
    }
    return *words != nullptr;
}

static bool is_filler(const char *word) {
    static const char *const fillers[] = {"nvidia",   "amd",    "ati",      "intel",  "mesa",
                                          "graphics", "series", "compute",  "engine", "geforce",
                                          "tesla",    "radeon", "instinct", "with",   "design",
                                          "grid",     "vf",     "mxgpu",    nullptr};
    // A memory size, as in "80GB" or "144G": the device's own answer is used instead.
    const char *unit = word + strspn(word, "0123456789");
    return is_among(fillers, word, strlen(word)) ||
           (unit != word && (strcmp(unit, "gb") == 0 || strcmp(unit, "g") == 0));
}

// Spaces go missing in "3050Ti", "RX590" and, as people type, "rtx4090".
static size_t word_length(const char *text) {
    static const char *const series[] = {"rx", "rtx", "gtx", nullptr};
    size_t length = 0;
    while (is_letter_or_digit(text[length])) {
        const bool after_series =
            isdigit((unsigned char)text[length]) && is_among(series, text, length);
        const bool before_suffix =
            length > 0 && isdigit((unsigned char)text[length - 1]) &&
            (starts_with(text + length, "ti") || starts_with(text + length, "xt"));
        if (after_series || before_suffix) {
            break;
        }
        length++;
    }
    return length;
}

static Words split(const char *name, bool keep_fillers) {
    Words words = {" "};
    while (*name) {
        const size_t length = word_length(name);
        if (starts_with(name, "(R)") || starts_with(name, "(TM)")) {
            name = strchr(name, ')');
        } else if (*name == '(' && strpbrk(name, "0123456789")) {
            break; // Mesa's versions; "(Pascal)" is part of a name
        }
        Label word = {""};
        memcpy(word.text, name, MIN(length, sizeof word.text - 1));
        // NVIDIA's laptop parts are "Super", and its desktop parts "SUPER".
        const bool keep_case = !keep_fillers && strcmp(word.text, "Super") == 0;
        for (char *letter = word.text; *letter && !keep_case; letter++) {
            *letter = (char)tolower((unsigned char)*letter);
        }
        const size_t used = strlen(words.text);
        if (length > 0 && (keep_fillers || !is_filler(word.text))) {
            snprintf(words.text + used, sizeof words.text - used, "%s ", word.text);
        }
        name += MAX(length, 1);
    }
    return words;
}

Words words_of(const char *name) {
    return split(name, false);
}

Words all_words_of(const char *name) {
    return split(name, true);
}

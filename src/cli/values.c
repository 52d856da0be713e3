#include "cli/values.h"

#include "base/units.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

bool parse_list(const char *text, ItemParser *parse_item, void *target, Error *error) {
    char *copy = text_format("%s", text);
    bool valid = true;
    bool any = false;
    for (char *rest = copy; rest && valid;) {
        char *item = text_format("%s", strsep(&rest, ","));
        any |= *item != '\0';
        valid = !*item || parse_item(item, target, error);
        free(item);
    }
    free(copy);
    return valid && (any || fail(error, EXIT_USAGE, "the list is empty"));
}

bool parse_word(const char *text, const char *const *words, uint32_t count, uint32_t *index,
                Error *error) {
    char known[256] = "";
    for (*index = 0; *index < count && words[*index]; ++*index) {
        if (strcasecmp(label("%s", text).text, words[*index]) == 0) {
            return true;
        }
        TEXT_APPEND(known, "%s%s", *index ? ", " : "", words[*index]);
    }
    return fail(error, EXIT_USAGE, "unknown word '%s': choose from %s", text, known);
}

typedef struct {
    const char *const *words;
    uint32_t count;
    uint32_t flags;
} WordSet;

static bool add_word(const char *item, void *target, Error *error) {
    WordSet *set = target;
    uint32_t index = 0;
    if (strcasecmp(item, "all") == 0) {
        set->flags = BIT(set->count) - 1;
    } else if (parse_word(item, set->words, set->count, &index, error)) {
        set->flags |= BIT(index);
    } else {
        return false;
    }
    return true;
}

bool parse_words(const char *text, const char *const *words, uint32_t count, uint32_t *flags,
                 Error *error) {
    WordSet set = {words, count, *flags};
    const bool valid = parse_list(text, add_word, &set, error);
    *flags = set.flags;
    return valid;
}

static bool insert_number(NumberList *list, uint64_t value, Error *error) {
    uint32_t place = 0;
    while (place < list->count && list->values[place] < value) {
        place++;
    }
    if (place < list->count && list->values[place] == value) {
        return true;
    }
    if (list->count == MAX_LIST_VALUES) {
        return fail(error, EXIT_USAGE, "a list holds at most %d values", MAX_LIST_VALUES);
    }
    memmove(&list->values[place + 1], &list->values[place], (list->count++ - place) * sizeof value);
    list->values[place] = value;
    return true;
}

static bool add_size(const char *item, void *target, Error *error) {
    uint64_t size = 0;
    return parse_size(item, &size, error) && insert_number(target, size, error);
}

bool parse_sizes(const char *text, NumberList *sizes, Error *error) {
    return parse_list(text, add_size, sizes, error) ||
           fail(error, EXIT_USAGE, "%s%s", error->text,
                strchr(text, ',') ? "; a comma separates sizes, so write decimals as in 1.5G" : "");
}

typedef struct {
    NumberList *list;
    uint32_t most;
} CountSet;

static bool add_count(const char *item, void *target, Error *error) {
    const CountSet *set = target;
    uint32_t count = 0;
    return parse_count(item, 1, set->most, &count, error) && insert_number(set->list, count, error);
}

bool parse_counts(const char *text, uint32_t most, NumberList *counts, Error *error) {
    return parse_list(text, add_count, &(CountSet){counts, most}, error);
}

bool parse_utc_time(const char *text, char stamp[static 24], Error *error) {
    static const char *const forms[] = {"%F",      "%F %R",   "%F %T",   "%FT%R",  "%FT%T",
                                        "%F %R%z", "%F %T%z", "%FT%R%z", "%FT%T%z"};
    const Label trimmed = label("%s", text);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct tm parts = {0};
        const char *rest = strptime(trimmed.text, forms[i], &parts);
        const struct tm typed = parts;
        const time_t moment = timegm(&parts) - typed.tm_gmtoff;
        // timegm moves 30 February into March.
        if (rest && !*rest && parts.tm_mday == typed.tm_mday && typed.tm_year >= 70) {
            strftime(stamp, 24, "%FT%TZ", gmtime_r(&moment, &parts));
            return true;
        }
    }
    return fail(error, EXIT_USAGE, "'%s' is not a date such as 2027-01-31 or 2027-01-31T09:30",
                text);
}

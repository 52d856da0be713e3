#include "model/fields.h"

#include "base/units.h"
#include "model/device_info.h"
#include "model/settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr double least_real = 1e-15;
constexpr double most_real = 1e18;

json_t *json_figure(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_text(const char *text) {
    char *clean = text_format("%s", text ? text : "");
    json_t *value = *clean ? json_string(clean) : json_null();
    free(clean);
    return value;
}

json_t *json_texts(const TextList *texts) {
    json_t *list = json_array();
    FOR_EACH (char *, text, *texts) {
        json_array_append_new(list, json_string(*text));
    }
    return list;
}

bool json_is_absent(const json_t *value) {
    return !value || json_is_null(value);
}

static json_t *flags_to_json(uint32_t flags, const char *const *names) {
    json_t *list = flags ? json_array() : json_null();
    for (uint32_t i = 0; names[i]; i++) {
        if (flags & BIT(i)) {
            json_array_append_new(list, json_string(names[i]));
        }
    }
    return list;
}

static json_t *numbers_to_json(const NumberList *numbers) {
    json_t *list = numbers->count ? json_array() : json_null();
    for (uint32_t i = 0; i < numbers->count; i++) {
        json_array_append_new(list, json_integer((json_int_t)numbers->values[i]));
    }
    return list;
}

static json_t *field_to_json(const Field *field, const void *member) {
    switch (field->type) {
    case FIELD_TEXT:
        return field->required ? json_string(member) : json_text(member);
    case FIELD_BOOL:
        return json_boolean(*(const bool *)member);
    case FIELD_ANSWER: {
        const Answer answer = *(const Answer *)member;
        return answer == ANSWER_UNKNOWN ? json_null() : json_boolean(answer == ANSWER_YES);
    }
    case FIELD_INDEX:
    case FIELD_COUNT: {
        const uint64_t value =
            field->size == sizeof value ? *(const uint64_t *)member : *(const uint32_t *)member;
        return value || field->type == FIELD_INDEX ? json_integer((json_int_t)value) : json_null();
    }
    case FIELD_REAL: {
        // The interval of a wildly disturbed point can lie beyond what is read back.
        const double number = *(const double *)member;
        return json_figure(
            number > 0 && isfinite(number) ? fmin(fmax(number, least_real), most_real) : number);
    }
    case FIELD_ENUM:
        return json_text(field->names[*(const unsigned *)member]);
    case FIELD_FLAGS:
        return flags_to_json(*(const uint32_t *)member, field->names);
    case FIELD_NUMBERS:
        return numbers_to_json(member);
    }
    return json_null();
}

json_t *fields_to_json(const Field *fields, const void *record) {
    json_t *object = json_object();
    for (const Field *field = fields; field->name; field++) {
        json_object_set_new(object, field->name,
                            field_to_json(field, (const char *)record + field->offset));
    }
    return object;
}

// jq and other tools may turn 3350.0 into 3350, and a large integer into 1e+17.
static bool read_whole(const json_t *value, uint64_t most, uint64_t *whole) {
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < 0 || number > (double)most || number != floor(number)) {
        return false;
    }
    *whole = (uint64_t)number;
    return true;
}

// The index of the name, or of the closing nullptr.
static unsigned name_index(const char *const *names, const json_t *value) {
    unsigned index = 0;
    while (names[index] &&
           !(json_is_string(value) && strcmp(names[index], json_string_value(value)) == 0)) {
        index++;
    }
    return index;
}

static bool read_flags(const json_t *list, const char *const *names, uint32_t *flags) {
    *flags = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const unsigned index = name_index(names, json_array_get(list, i));
        if (!names[index]) {
            return false;
        }
        *flags |= BIT(index);
    }
    return json_is_array(list);
}

static bool read_numbers(const json_t *list, NumberList *numbers) {
    numbers->count = (uint32_t)MIN(json_array_size(list), MAX_LIST_VALUES);
    for (uint32_t i = 0; i < numbers->count; i++) {
        if (!read_whole(json_array_get(list, i), MAX_SIZE, &numbers->values[i])) {
            return false;
        }
    }
    return json_is_array(list) && numbers->count == json_array_size(list);
}

static bool read_integer(const Field *field, const json_t *value, void *member) {
    uint64_t whole = 0;
    const bool wide = field->size == sizeof whole;
    const bool valid = read_whole(value, wide ? 8 * MAX_SIZE : UINT32_MAX, &whole);
    if (wide) {
        *(uint64_t *)member = whole;
    } else {
        *(uint32_t *)member = (uint32_t)whole;
    }
    return valid && (whole > 0 || field->type == FIELD_INDEX || !field->required);
}

// Returns whether the value has the field's type. If it has not, the member becomes unknown.
static bool field_from_json(const Field *field, const json_t *value, void *member) {
    switch (field->type) {
    case FIELD_TEXT:
        text_clean(member, field->size, json_is_string(value) ? json_string_value(value) : "");
        return json_is_string(value);
    case FIELD_BOOL:
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value);
    case FIELD_ANSWER:
        *(Answer *)member = json_is_true(value)    ? ANSWER_YES
                            : json_is_false(value) ? ANSWER_NO
                                                   : ANSWER_UNKNOWN;
        return json_is_boolean(value);
    case FIELD_INDEX:
    case FIELD_COUNT:
        return read_integer(field, value, member);
    case FIELD_REAL: {
        const double number = json_is_number(value) ? json_number_value(value) : NAN;
        *(double *)member = number;
        return (number >= least_real && number <= most_real) || (number == 0 && !field->required);
    }
    case FIELD_ENUM:
        *(unsigned *)member = name_index(field->names, value);
        return field->names[*(unsigned *)member] != nullptr;
    case FIELD_FLAGS:
        return read_flags(value, field->names, member);
    case FIELD_NUMBERS:
        return read_numbers(value, member);
    }
    return false;
}

bool fields_from_json(const Field *fields, const json_t *object, void *record, Problem *problem) {
    if (!json_is_absent(object) && !json_is_object(object)) {
        return fail(problem, PROBLEM_USAGE, "expected an object with \"%s\"", fields->name);
    }
    for (const Field *field = fields; field->name; field++) {
        const json_t *value = json_object_get(object, field->name);
        const bool valid = field_from_json(field, value, (char *)record + field->offset);
        if (!valid && (field->required || !json_is_absent(value))) {
            return fail(problem, PROBLEM_USAGE, "\"%s\" %s", field->name,
                        json_is_absent(value) ? "is missing" : "has a value that it cannot have");
        }
    }
    return true;
}

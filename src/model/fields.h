// Structs to JSON and back, from one description of their fields.
#pragma once

#include "base/text.h"

#include <jansson.h>
#include <stddef.h>

typedef enum {
    FIELD_TEXT,    // char array; "" is null
    FIELD_BOOL,    // bool
    FIELD_ANSWER,  // Answer; unknown is null
    FIELD_INDEX,   // uint32_t or uint64_t; 0 is 0
    FIELD_COUNT,   // the same, but 0 is null
    FIELD_REAL,    // double, not negative; NAN is null
    FIELD_ENUM,    // by `names`; the index of their closing nullptr is null
    FIELD_FLAGS,   // uint32_t with a bit for each of `names`
    FIELD_NUMBERS, // NumberList
} FieldType;

// A list of fields ends with a null name.
typedef struct {
    const char *name;
    size_t offset;
    size_t size;
    FieldType type;
    const char *const *names;
    bool required;
} Field;

#define FIELD_AS(json_name, Struct, member, ...)                                                   \
    {.name = (json_name),                                                                          \
     .offset = offsetof(Struct, member),                                                           \
     .size = sizeof((Struct *)0)->member,                                                          \
     .type = __VA_ARGS__}
#define FIELD(Struct, member, ...) FIELD_AS(#member, Struct, member, __VA_ARGS__)

json_t *fields_to_json(const Field *fields, const void *record);
// A missing or null object reads as one with every field unknown.
bool fields_from_json(const Field *fields, const json_t *object, void *record, Problem *problem);

// The number, or null if it is not finite.
json_t *json_figure(double value);
// The text made clean, or null if it is empty.
json_t *json_text(const char *text);
json_t *json_texts(const TextList *texts);
bool json_is_absent(const json_t *value);

// Allocation that ends the program when it fails, and growable arrays.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// A growable array; all zeros is an empty one. Free `items` when done.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

// Appends a zeroed item and yields its address, which holds until the next append.
#define LIST_ADD(list)                                                                             \
    ((list)->items = grow_by_one((list)->items, &(list)->count, &(list)->capacity,                 \
                                 sizeof *(list)->items), /* NOLINT(bugprone-sizeof-expression) */  \
     &(list)->items[(list)->count - 1])

#define FOR_EACH(Type, item, list)                                                                 \
    for (Type *item = (list).items; /* NOLINT(bugprone-macro-parentheses) */                       \
         (item) && (item) < (list).items + (list).count; (item)++)

[[gnu::returns_nonnull]] void *require_memory(void *block);
[[gnu::returns_nonnull]] void *allocate_zeroed(size_t count, size_t item_size);
[[gnu::returns_nonnull]] void *grow_by_one(void *items, size_t *count, size_t *capacity,
                                           size_t item_size);

// Allocated bytes with a zero after them; all zeros is none. Free `text` when done.
typedef struct {
    char *text;
    size_t length;
    size_t capacity;
} Bytes;

void bytes_append(Bytes *bytes, const char *more, size_t length);

#include "base/memory.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *require_memory(void *block) {
    if (!block) {
        fputs("bwsweep: out of memory\n", stderr);
        exit(EXIT_FAULT);
    }
    return block;
}

void *allocate_zeroed(size_t count, size_t item_size) {
    return require_memory(calloc(MAX(count, 1), item_size));
}

void *grow_by_one(void *items, size_t *count, size_t *capacity, size_t item_size) {
    if (*count == *capacity) {
        *capacity = MAX(2 * *capacity, 2);
        items = require_memory(reallocarray(items, *capacity, item_size));
    }
    memset((char *)items + *count * item_size, 0, item_size);
    ++*count;
    return items;
}

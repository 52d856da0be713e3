#include "analysis/point_names.h"

#include "base/units.h"

bool same_operation(const PointKey *a, const PointKey *b) {
    return a->suite == b->suite && a->op == b->op;
}

static uint32_t kind_of(const PointKey *key) {
    return key_is_swept(key) ? (uint32_t)key->pattern : (uint32_t)key->variant;
}

typedef struct {
    uint32_t kinds; // BIT(Pattern) or BIT(Variant)
    uint64_t smallest;
    uint64_t largest;
} Extent;

static void extend(Extent *extent, const PointKey *key) {
    extent->kinds |= BIT(kind_of(key));
    extent->smallest = extent->smallest ? MIN(extent->smallest, key->size) : key->size;
    extent->largest = MAX(extent->largest, key->size);
}

static Label name_kinds(Suite suite, uint32_t kinds, uint32_t all) {
    if (kinds == all && (all & (all - 1))) {
        return label("all %s", suite_is_swept(suite) ? "patterns" : "variants");
    }
    const char *const *names = suite_is_swept(suite) ? pattern_names : variant_names;
    Label list = {""};
    for (uint32_t kind = 0; names[kind]; kind++) {
        if (kinds & BIT(kind)) {
            TEXT_APPEND(list.text, "%s%s", list.text[0] ? " and " : "", names[kind]);
        }
    }
    return list;
}

static Label name_sizes(const Extent *part, const Extent *all) {
    const Label smallest = format_size(part->smallest);
    const Label largest = format_size(part->largest);
    if (part->smallest == part->largest) {
        return label("at %s", smallest.text);
    }
    if (part->largest == all->largest) {
        return part->smallest == all->smallest ? label("all sizes")
                                               : label("from %s", smallest.text);
    }
    return part->smallest == all->smallest ? label("up to %s", largest.text)
                                           : label("%s to %s", smallest.text, largest.text);
}

Label name_points(const KeyList *part, const KeyList *all) {
    const PointKey *first = part->items;
    Extent whole = {};
    Extent own = {};
    FOR_EACH (const PointKey, key, *part) {
        extend(&own, key);
    }
    const bool is_one_series = key_same_series(first, &part->items[part->count - 1]);
    size_t within = 0;
    FOR_EACH (const PointKey, key, *all) {
        if (same_operation(key, first)) {
            extend(&whole, key);
            within += (is_one_series ? key_same_series(key, first)
                                     : (own.kinds & BIT(kind_of(key))) != 0) &&
                      key->size >= own.smallest && key->size <= own.largest;
        }
    }
    Label name = is_one_series ? series_label(first)
                               : label("%s, %s", operation_label(first).text,
                                       name_kinds(first->suite, own.kinds, whole.kinds).text);
    TEXT_APPEND(name.text, ", %s", name_sizes(&own, &whole).text);
    if (part->count < within && part->count > 1) {
        TEXT_APPEND(name.text, " (%zu of %zu points)", part->count, within);
    }
    return name;
}

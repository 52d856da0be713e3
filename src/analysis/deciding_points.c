#include "analysis/deciding_points.h"

#include "analysis/summary.h"

#include <stdlib.h>

static void add_key(KeyList *keys, const Point *point) {
    if (point && !keys_have(keys, &point->key)) {
        *LIST_ADD(keys) = point->key;
    }
}

static const Point *leading_point(const PointList *points, Suite suite, Op op) {
    const Point *best = nullptr;
    FOR_EACH (const Point, point, *points) {
        const PointKey *key = &point->key;
        if (key->suite == suite && key->op == op && point->status == STATUS_OK &&
            key->variant != VARIANT_MEMCPY &&
            (!best || key->size > best->key.size ||
             (key->size == best->key.size && point_best_value(point) > point_best_value(best)))) {
            best = point;
        }
    }
    return best;
}

KeyList deciding_points(const DeviceRun *base, const DeviceRun *selection) {
    DeviceRun chosen = *base;
    chosen.points = (PointList){};
    FOR_EACH (const Point, point, base->points) {
        if (point->key.variant != VARIANT_BASELINE_SHAPE &&
            points_find(&selection->points, &point->key)) {
            *LIST_ADD(&chosen.points) = *point;
        }
    }
    KeyList keys = {};
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        add_key(&keys, headline_point(&chosen, op));
        add_key(&keys, memory_point(&chosen, op));
    }
    const bool has_sweep = keys.count > 0;
    for (Suite suite = 0; suite < SUITE_COUNT && !has_sweep; suite++) {
        for (Op op = 0; op < OP_COUNT; op++) {
            add_key(&keys, leading_point(&chosen.points, suite, op));
        }
    }
    free(chosen.points.items);
    return keys;
}

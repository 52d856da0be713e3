#include "runner/candidates.h"

#include "model/policy.h"

#include <stdlib.h>

constexpr int ON_GPU = 1;
constexpr int ON_CPU = 2;
constexpr int READING = 4;
constexpr int WRITING = 8;
constexpr int ALWAYS = READING | WRITING;

typedef struct {
    uint32_t when;
    Layout layout;
    uint32_t width;
    uint32_t accesses;
    bool streaming;
    uint32_t sizes[5]; // of groups or, for runs, the pieces per compute unit; ends with 0
} Family;

// clang-format off
static const Family families[] = {
    {ON_GPU | READING, LAYOUT_GRID,  4,  2, false, {256, 512, 1024}},
    {ON_GPU | READING, LAYOUT_GRID,  2,  2, false, {128, 256, 1024}},
    {ON_GPU | READING, LAYOUT_GRID,  4,  4, false, {256, 1024}},
    {ON_GPU | READING, LAYOUT_TILE,  4,  4, false, {128, 256, 1024}},
    {ON_GPU | READING, LAYOUT_TILE,  4,  8, false, {128, 256}},
    {ON_GPU | ALWAYS,  LAYOUT_GRID,  4,  1, false, {256, 128, 512, 1024}},
    {ON_GPU | ALWAYS,  LAYOUT_TILE,  4,  2, false, {256, 128, 1024}},
    {ON_GPU | WRITING, LAYOUT_TILE,  4,  4, false, {256, 64}},
    {ON_GPU | WRITING, LAYOUT_GRID,  4,  1, true,  {256, 1024}},
    {ON_GPU | ALWAYS,  LAYOUT_GRID,  8,  1, false, {256}},
    {ON_GPU | WRITING, LAYOUT_TILE,  2,  2, false, {256, 1024}},

    {ON_CPU | READING, LAYOUT_RUN,  16,  3, false, {16, 1}},
    {ON_CPU | READING, LAYOUT_RUN,  16,  6, false, {16}},
    {ON_CPU | READING, LAYOUT_RUN,  16, 16, false, {256}},
    {ON_CPU | READING, LAYOUT_RUN,   8,  4, false, {16}},
    {ON_CPU | WRITING, LAYOUT_RUN,  16,  1, true,  {16, 1}},
    {ON_CPU | WRITING, LAYOUT_RUN,  16,  3, true,  {16}},
    {ON_CPU | WRITING, LAYOUT_RUN,   8,  1, true,  {16}},
    {ON_CPU | ALWAYS,  LAYOUT_RUN,  16,  1, false, {1, 16}},
    {ON_CPU | WRITING, LAYOUT_RUN,  16,  3, false, {1}},
    {ON_CPU | READING, LAYOUT_GRID, 16, 16, false, {256}},
    {ON_CPU | READING, LAYOUT_TILE, 16, 16, false, {256}},
    {ON_CPU | WRITING, LAYOUT_TILE, 16,  4, true,  {256}},
    {ON_CPU | ALWAYS,  LAYOUT_GRID,  4,  1, false, {256}},

    // Last, the default strided kernel.
    {ON_GPU | ALWAYS,  LAYOUT_GRID,  4, 16, false, {256}},
};
// clang-format on

static bool shapes_have(const ShapeList *shapes, const Shape *shape) {
    bool found = false;
    FOR_EACH (const Shape, known, *shapes) {
        found |= shape_equal(known, shape);
    }
    return found;
}

void shape_list_add(ShapeList *shapes, Shape shape) {
    if (!shapes_have(shapes, &shape)) {
        *LIST_ADD(shapes) = shape;
    }
}

ShapeList tuning_candidates(Op op, const DeviceInfo *device) {
    const uint32_t wanted =
        (policy_of(device).is_cpu ? ON_CPU : ON_GPU) | (operations[op].writes ? WRITING : READING);
    const uint32_t largest_group = device->max_group ? device->max_group : UINT32_MAX;
    ShapeList shapes = {};
    for (const Family *family = families; family < families + COUNT_OF(families); family++) {
        const bool runs = family->layout == LAYOUT_RUN;
        for (const uint32_t *size = family->sizes; *size && (family->when & wanted) == wanted;
             size++) {
            shape_list_add(&shapes,
                           (Shape){family->layout, family->width, family->accesses,
                                   .group = runs ? 1 : MIN(*size, largest_group),
                                   .pieces = runs ? *size : 0, .streaming = family->streaming});
        }
    }
    return shapes;
}

bool is_tuning_candidate(Op op, const DeviceInfo *device, const Shape *shape) {
    ShapeList shapes = tuning_candidates(op, device);
    const bool found = shapes_have(&shapes, shape);
    free(shapes.items);
    return found;
}

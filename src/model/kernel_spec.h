// Which compiled kernel a point and a shape need.
#pragma once

#include "model/point.h"

// A kernel for larger groups is compiled for exactly that size, so that its registers fit.
constexpr int USUAL_GROUP_LIMIT = 256;

// What tells one compiled kernel from another.
typedef struct {
    Suite suite;
    Op op;
    Layout layout;
    uint32_t width;
    uint32_t accesses;
    uint32_t required_group; // 0 if any will do
    bool many_pointers;
    bool streaming;
} KernelSpec;

KernelSpec kernel_spec(const PointKey *key, const Shape *shape);
bool kernel_spec_equal(const KernelSpec *a, const KernelSpec *b);
// "read_grid_w4_x16_multi"
Label kernel_name(const KernelSpec *spec);
// Of its file in kernels/, without ".cl".
const char *kernel_file_stem(const KernelSpec *spec);
// Changes whenever any kernel does.
Label kernel_source_hash(void);

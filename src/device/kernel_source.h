// Putting OpenCL C together from the embedded files.
#pragma once

#include "device/geometry.h"

// "read_tile_w4_x8", "copy_grid_w4_x16_multi"
Label kernel_name(const KernelSpec *spec);

// Allocated.
char *kernel_source(const KernelSpec *specs, size_t count, bool with_helpers);

// Of every kernel file, so that a comparison can tell when the kernels changed.
Label kernel_source_hash(void);

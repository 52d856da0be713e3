// The arithmetic of a launch: grid, kernel arguments and bytes. Nothing here calls OpenCL.
#pragma once

#include "model/kernel_spec.h"
#include "model/suites.h"

constexpr int FLOAT4_BYTES = 16;

// By its name in kernels/parameters.h.
typedef struct {
    const char *name;
    uint32_t value;
} NamedNumber;

typedef struct {
    uint64_t items;           // the grid, a whole number of groups
    NamedNumber arguments[5]; // the kernel's own; they end with a null name
    uint64_t local_bytes;
    uint64_t bytes;      // what one launch asks for
    uint32_t pointers;   // buffers on each side
    uint32_t elements;   // touched in each buffer: float4s, or the nodes of a chain
    uint32_t stride;     // between them: in float4s, or words
    uint32_t times_read; // each element, modulo 2^32
} Geometry;

// A shape may come from a file.
bool shape_suits(const PointKey *key, const Shape *shape);

// False, with the reason, for a point that the shape cannot cover.
bool geometry_for(const PointKey *key, const Shape *shape, const DeviceInfo *device,
                  Geometry *geometry, Problem *problem);

// What one launch of a sweep or transfer point asks for, whatever its shape.
uint64_t point_bytes(const PointKey *key);
// A guess where the driver says 0.
uint32_t compute_units_of(const DeviceInfo *device);
uint32_t bits_to_count(uint32_t count);
// Skips the point, as too large for the device.
bool refuse_for_memory(const DeviceInfo *device, Problem *problem);

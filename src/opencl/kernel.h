// Programs and their kernels.
#pragma once

#include "opencl/memory.h"

typedef struct _cl_program *Program; // NOLINT(bugprone-reserved-identifier)

typedef struct _cl_kernel *KernelHandle; // NOLINT(bugprone-reserved-identifier)

typedef struct {
    KernelHandle handle;           // nullptr if it could not be built
    uint32_t group_limit;          // as the driver states it; 0 if it does not
    uint32_t leading_buffers;      // the parameters that are set by position...
    const char *const *parameters; // ...and the names of the rest, ending with nullptr
} Kernel;

// A problem has the compiler's log after its first line.
bool program_build(const Context *context, const char *source, Program *program, Problem *problem);
// Sets `handle` and `group_limit`.
bool kernel_create(const Context *context, Program program, const char *name, Kernel *kernel,
                   Problem *problem);

bool kernel_set_leading_buffer(const Kernel *kernel, uint32_t index, Buffer buffer,
                               Problem *problem);
bool kernel_set_buffer(const Kernel *kernel, const char *name, Buffer buffer, Problem *problem);
bool kernel_set_number(const Kernel *kernel, const char *name, uint32_t number, Problem *problem);
bool kernel_set_local_bytes(const Kernel *kernel, const char *name, uint64_t bytes,
                            Problem *problem);

// `event` may be nullptr.
bool enqueue_kernel(const Context *context, Queue queue, const Kernel *kernel, uint64_t items,
                    uint32_t group, Event *event, Problem *problem);

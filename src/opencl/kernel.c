#include "opencl/kernel.h"

#include "opencl/call.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static bool fail_with_log(const Context *context, Program program, Problem *problem) {
    size_t length = 0;
    CL_CALL(clGetProgramBuildInfo, program, context->device, CL_PROGRAM_BUILD_LOG, 0, nullptr,
            &length);
    char *log = allocate_zeroed(length + 1, 1);
    CL_CALL(clGetProgramBuildInfo, program, context->device, CL_PROGRAM_BUILD_LOG, length, log,
            nullptr);
    fail(problem, PROBLEM_BUILD, "%s\n%.3000s", problem->text,
         label("%s", log).text[0] ? log : "(the compiler's log is empty)");
    free(log);
    return false;
}

bool program_build(const Context *context, const char *source, Program *program, Problem *problem) {
    cl_int status = CL_SUCCESS;
    // Without -w, some compilers print their count of warnings on stderr.
    return CL_CREATE(problem, status, *program, clCreateProgramWithSource, context->handle, 1,
                     &source, nullptr) &&
           (CL_TRY(problem, clBuildProgram, *program, 1, &context->device, "-w", nullptr,
                   nullptr) ||
            fail_with_log(context, *program, problem));
}

bool kernel_create(const Context *context, Program program, const char *name, Kernel *kernel,
                   Problem *problem) {
    cl_int status = CL_SUCCESS;
    size_t limit = 0;
    const bool created = CL_CREATE(problem, status, kernel->handle, clCreateKernel, program, name);
    if (!created) {
        return false;
    }
    CL_CALL(clGetKernelWorkGroupInfo, kernel->handle, context->device, CL_KERNEL_WORK_GROUP_SIZE,
            sizeof limit, &limit, nullptr);
    kernel->group_limit = (uint32_t)MIN(limit, UINT32_MAX);
    return true;
}

static bool set_by_name(const Kernel *kernel, const char *name, size_t bytes, const void *value,
                        Problem *problem) {
    cl_uint index = 0;
    while (kernel->parameters[index] && strcmp(kernel->parameters[index], name) != 0) {
        index++;
    }
    assert(kernel->parameters[index]);
    return CL_TRY(problem, clSetKernelArg, kernel->handle, kernel->leading_buffers + index, bytes,
                  value);
}

bool kernel_set_leading_buffer(const Kernel *kernel, uint32_t index, Buffer buffer,
                               Problem *problem) {
    return CL_TRY(problem, clSetKernelArg, kernel->handle, index, sizeof(Buffer), &buffer);
}

bool kernel_set_buffer(const Kernel *kernel, const char *name, Buffer buffer, Problem *problem) {
    return set_by_name(kernel, name, sizeof(Buffer), &buffer, problem);
}

bool kernel_set_number(const Kernel *kernel, const char *name, uint32_t number, Problem *problem) {
    return set_by_name(kernel, name, sizeof number, &number, problem);
}

bool kernel_set_local_bytes(const Kernel *kernel, const char *name, uint64_t bytes,
                            Problem *problem) {
    return set_by_name(kernel, name, (size_t)bytes, nullptr, problem);
}

bool enqueue_kernel(const Context *context, Queue queue, const Kernel *kernel, uint64_t items,
                    uint32_t group, Event *event, Problem *problem) {
    const size_t global_size = (size_t)items;
    const size_t local_size = group;
    return CL_TRY(problem, clEnqueueNDRangeKernel, context->queues[queue], kernel->handle, 1,
                  nullptr, &global_size, &local_size, 0, nullptr, event);
}

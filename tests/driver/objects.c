// Contexts, queues, buffers, programs and kernels.
#include "fake.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

constexpr int MOST_KERNELS = 512;

static KernelRecord records[MOST_KERNELS];
static size_t record_count;

static void *refuse(cl_int error, cl_int *status) {
    if (status) {
        *status = error;
    }
    return nullptr;
}

static cl_context create_context(const cl_context_properties *, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *data, cl_int *status) {
    const FakeDevice *device = (const FakeDevice *)devices[0];
    script = device->script;
    if (text_in(script, "exclusive", nullptr) &&
        flock(open("device.lock", O_CREAT | O_CLOEXEC, 0600),
              LOCK_EX | (script_says("exclusive", "wait") ? 0 : LOCK_NB)) != 0) {
        if (script_says("exclusive", "abort")) {
            abort();
        }
        return refuse(CL_DEVICE_NOT_AVAILABLE, status);
    }
    log_line("opened %s %u %d", text_in(script, "name", "Fake GPU"), device->index, getpid());
    return pocl.clCreateContext(nullptr, count, &pocl_device, notify, data, status);
}

static cl_command_queue create_queue(cl_context context, cl_device_id,
                                     cl_command_queue_properties properties, cl_int *status) {
    return properties && script_says("stamps", "no_queue")
               ? refuse(CL_INVALID_QUEUE_PROPERTIES, status)
               : pocl.clCreateCommandQueue(context, pocl_device, properties, status);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void *memory,
                            cl_int *status) {
    return (double)bytes > script_number("refuse_above_mib", 1e9) * (1 << 20)
               ? refuse(CL_MEM_OBJECT_ALLOCATION_FAILURE, status)
               : pocl.clCreateBuffer(context, flags, bytes, memory, status);
}

size_t buffer_bytes(cl_mem buffer) {
    size_t bytes = 0;
    pocl.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
    return bytes;
}

static cl_int release_buffer(cl_mem buffer) {
    hang_if("release");
    return pocl.clReleaseMemObject(buffer);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *,
                            const char *options, void (*notify)(cl_program, void *), void *data) {
    static char source[1 << 20];
    hang_if("build");
    pocl.clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, nullptr);
    char path[64];
    snprintf(path, sizeof path, "source-%zu.cl", strlen(source));
    FILE *copy = script_number("save_sources", 0) > 0 ? fopen(path, "w") : nullptr;
    if (copy) {
        fputs(source, copy);
        fclose(copy);
    }
    const char *poison = text_in(script, "build_fails_on", nullptr);
    return poison && strstr(source, poison)
               ? CL_BUILD_PROGRAM_FAILURE
               : pocl.clBuildProgram(program, count, &pocl_device, options, notify, data);
}

static cl_int build_info(cl_program program, cl_device_id, cl_program_build_info name, size_t room,
                         void *out, size_t *length) {
    const char *log = text_in(script, "build_log", nullptr);
    return log ? give(log, strlen(log) + 1, room, out, length)
               : pocl.clGetProgramBuildInfo(program, pocl_device, name, room, out, length);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
    KernelRecord *record = &records[record_count++ % MOST_KERNELS];
    record->kernel = pocl.clCreateKernel(program, name, status);
    snprintf(record->name, sizeof record->name, "%s", name);
    return record->kernel;
}

KernelRecord *record_of(cl_kernel kernel) {
    KernelRecord *record = records;
    while (record->kernel != kernel) {
        record++;
    }
    return record;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t bytes, const void *value) {
    KernelRecord *record = record_of(kernel);
    if (value && bytes == sizeof(cl_mem)) {
        record->buffers[index] = *(const cl_mem *)value;
        record->leading_buffers += index == record->leading_buffers;
    } else if (value) {
        record->numbers[index] = *(const uint32_t *)value;
    }
    return pocl.clSetKernelArg(kernel, index, bytes, value);
}

size_t group_limit(const KernelRecord *record) {
    const double usual = script_number("kernel_group", script_number("group", 256));
    const bool compiled_for_more = strstr(record->name, "_g512") || strstr(record->name, "_g1024");
    return (size_t)(compiled_for_more ? script_number("compiled_group", usual) : usual);
}

static cl_int kernel_group_info(cl_kernel kernel, cl_device_id, cl_kernel_work_group_info name,
                                size_t room, void *out, size_t *length) {
    const size_t limit = group_limit(record_of(kernel));
    return name == CL_KERNEL_WORK_GROUP_SIZE
               ? give(&limit, sizeof limit, room, out, length)
               : pocl.clGetKernelWorkGroupInfo(kernel, pocl_device, name, room, out, length);
}

void install_objects(void) {
    fake.clCreateContext = create_context;
    fake.clCreateCommandQueue = create_queue;
    fake.clCreateBuffer = create_buffer;
    fake.clReleaseMemObject = release_buffer;

    fake.clBuildProgram = build_program;
    fake.clGetProgramBuildInfo = build_info;
    fake.clCreateKernel = create_kernel;
    fake.clSetKernelArg = set_argument;
    fake.clGetKernelWorkGroupInfo = kernel_group_info;
}

#include "opencl/context.h"

#include "base/units.h"
#include "opencl/call.h"
#include "os/clock.h"

#include <math.h>
#include <stdlib.h>

static bool add_queue(Context *context, Queue queue, Problem *problem) {
    cl_int status = CL_SUCCESS;
    return CL_CREATE(problem, status, context->queues[queue], clCreateCommandQueue, context->handle,
                     context->device, queue == QUEUE_PROFILING ? CL_QUEUE_PROFILING_ENABLE : 0);
}

static bool open_device(Context *context, const DeviceInfo *device, Problem *problem) {
    cl_platform_id platform = nullptr;
    if (!locate_device(device, &platform, &context->device, problem)) {
        return false;
    }
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_int status = CL_SUCCESS;
    return CL_CREATE(problem, status, context->handle, clCreateContext, properties, 1,
                     &context->device, nullptr, nullptr) &&
           add_queue(context, QUEUE_PLAIN, problem);
}

Context *context_open(const DeviceInfo *device, Problem *problem) {
    Context *context = allocate_zeroed(1, sizeof *context);
    if (!open_device(context, device, problem)) {
        free(context);
        return nullptr;
    }
    Problem optional;
    add_queue(context, QUEUE_PROFILING, &optional);
    return context;
}

bool context_has_profiler(const Context *context) {
    return context->queues[QUEUE_PROFILING] != nullptr;
}

double context_claimed_tick_ns(const Context *context) {
    const uint64_t tick =
        device_number(context->device, CL_DEVICE_PROFILING_TIMER_RESOLUTION, sizeof(size_t));
    return tick ? (double)tick : NAN;
}

bool context_takes_parameters(const Context *context, uint32_t buffers, uint32_t numbers) {
    const uint64_t limit =
        device_number(context->device, CL_DEVICE_MAX_PARAMETER_SIZE, sizeof(size_t));
    const uint64_t address_bits =
        device_number(context->device, CL_DEVICE_ADDRESS_BITS, sizeof(cl_uint));
    return !limit || buffers * address_bits / 8 + numbers * sizeof(cl_uint) <= limit;
}

bool context_add_second_queue(Context *context, Problem *problem) {
    return context->queues[QUEUE_SECOND] || add_queue(context, QUEUE_SECOND, problem);
}

bool queue_flush(const Context *context, Queue queue, Problem *problem) {
    return CL_TRY(problem, clFlush, context->queues[queue]);
}

// Some drivers return from clFinish early, or hide a command that failed; its event tells.
bool event_wait(const Context *context, Queue queue, Event event, Problem *problem) {
    if (!CL_TRY(problem, clFinish, context->queues[queue])) {
        return false;
    }
    // Not announced: a command that never completes must look like the hang that it is.
    for (;; sleep_ns(10 * MICROSECOND)) {
        cl_int state = CL_QUEUED;
        if (!cl_succeeded(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state,
                                         &state, nullptr),
                          "clGetEventInfo", problem)) {
            return false;
        }
        if (state <= CL_COMPLETE) {
            return cl_succeeded(state, "the queued command", problem);
        }
    }
}

static bool read_stamp(Event event, cl_profiling_info which, uint64_t *stamp) {
    return CL_CALL(clGetEventProfilingInfo, event, which, sizeof *stamp, stamp, nullptr) ==
           CL_SUCCESS;
}

bool event_stamps(Event event, uint64_t *start, uint64_t *end) {
    return read_stamp(event, CL_PROFILING_COMMAND_START, start) &&
           read_stamp(event, CL_PROFILING_COMMAND_END, end);
}

void event_release(Event event) {
    CL_CALL(clReleaseEvent, event);
}

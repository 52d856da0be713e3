// Loaded with LD_PRELOAD, makes every launch take SLOWER_PERCENT longer, by both timers.
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>

#define REAL(function) (__extension__(typeof(&(function))) dlsym(RTLD_NEXT, #function))

static typeof(&clEnqueueNDRangeKernel) real_launch;
static typeof(&clFinish) real_finish;
static typeof(&clGetEventProfilingInfo) real_stamp;
static double stretch;
static double busy_since_ns; // 0 while no launch is queued

[[gnu::constructor]] static void set_up(void) {
    real_launch = REAL(clEnqueueNDRangeKernel);
    real_finish = REAL(clFinish);
    real_stamp = REAL(clGetEventProfilingInfo);
    const char *percent = getenv("SLOWER_PERCENT");
    stretch = 1 + (percent ? strtod(percent, nullptr) / 100 : 0);
}

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events,
                              const cl_event *wait_list, cl_event *event) {
    busy_since_ns = busy_since_ns > 0 ? busy_since_ns : now_ns();
    return real_launch(queue, kernel, work_dim, offset, global_work_size, local_work_size,
                       num_events, wait_list, event);
}

cl_int clFinish(cl_command_queue queue) {
    const cl_int status = real_finish(queue);
    if (busy_since_ns > 0) {
        const double until_ns = busy_since_ns + stretch * (now_ns() - busy_since_ns);
        while (now_ns() < until_ns) {
        }
    }
    busy_since_ns = 0;
    return status;
}

// All stamps stretch from one origin, as a time may run from one launch's stamp to another's.
cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void *value,
                               size_t *size_ret) {
    static cl_ulong origin;
    const cl_int status = real_stamp(event, name, size, value, size_ret);
    cl_ulong *stamp = value;
    if (status == CL_SUCCESS && stamp) {
        origin = origin ? origin : *stamp;
        *stamp = origin + (cl_ulong)(cl_long)(stretch * (double)(cl_long)(*stamp - origin));
    }
    return status;
}

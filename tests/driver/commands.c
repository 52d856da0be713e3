// Launches and transfers, their faults, and their time. The work is done at once, on PoCL; a
// command then completes when the script's clock says so.
#include "fake.h"
#include "sequence.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

constexpr int EVENTS_KEPT = 64;

typedef struct {
    cl_event event;
    double start;
    double end;
    bool failed;
} Command;

static Command commands[EVENTS_KEPT];
static size_t command_count;
static double busy_until;
static double unwaited_ns;
static double busy_total_ns;
static bool lost;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void wait_for_device(void) {
    if (unwaited_ns > 1e8) {
        log_line("batch_ms %.0f", unwaited_ns / 1e6);
    }
    unwaited_ns = 0;
    while (now() < busy_until) {
    }
}

// From 0 to 1. It changes with the process, by the length of the log, and is the same in each test
// run.
static double chance(double bytes) {
    struct stat log = {};
    stat(text_in(script, "log", "/dev/null"), &log);
    const uint32_t counter = (uint32_t)log.st_size * WORD_STEP + (uint32_t)bytes;
    return SCRAMBLE(SCRAMBLE(counter)) / 0x1p32;
}

// Without "gbps", a command takes as long as it really did.
static double usual_ns(double bytes, double began) {
    return script_number("gbps", 0) > 0 && bytes > 0 ? bytes / script_number("gbps", 0)
                                                     : now() - began;
}

static void complete(const char *name, double bytes, double began, double ns, bool failed,
                     cl_event *event) {
    const char *slow = text_in(script, "slow", nullptr);
    if (slow && strstr(name, slow) && bytes >= script_number("slow_from_mib", 0) * (1 << 20)) {
        ns *= script_number("slow_by", 2);
    }
    static double count;
    ns += fmod(++count, script_number("held_up_every", INFINITY)) == 0 ? 2e6 : 0;
    ns *= busy_total_ns < script_number("cold_ms", 0) * 1e6 ? 3 : 1;
    ns *= 1 + script_number("jitter", 0) * chance(bytes);
    const double start = fmax(began + script_number("launch_us", 0) * 1e3, busy_until);
    busy_until = start + ns;
    unwaited_ns += ns;
    busy_total_ns += ns;
    if (event) {
        commands[command_count++ % EVENTS_KEPT] = (Command){*event, start, busy_until, failed};
    }
}

static double bytes_of(const KernelRecord *record) {
    const uint32_t *numbers = record->numbers + record->leading_buffers;
    if (strstr(record->name, "_data") || strcmp(record->name, "link_chain") == 0 ||
        strcmp(record->name, "visit_chain") == 0) {
        return 16.0 * (numbers[2] - numbers[1]);
    }
    const char *width = strstr(record->name, "_w");
    const char *accesses = strstr(record->name, "_x");
    const double sides = strstr(record->name, "copy_") ? 2 : strstr(record->name, "triad_") ? 3 : 1;
    const bool sweep = width && accesses && !strstr(record->name, "_laps") &&
                       !strstr(record->name, "_chain") && !strstr(record->name, "_local");
    return sweep
               ? sides * numbers[0] * 4 * strtod(width + 2, nullptr) * strtod(accesses + 2, nullptr)
               : 0;
}

// A cache of "cached_mib" holds the launches that came last, and reads four times as fast.
static bool finds_data_cached(const KernelRecord *record) {
    constexpr int ORIGIN = 7;
    constexpr int KEPT = 4096;
    static struct {
        cl_mem buffer;
        double origin;
        double bytes;
    } history[KEPT];
    static size_t count;
    const char *width = strstr(record->name, "_w");
    if (!width || bytes_of(record) == 0) {
        return false;
    }
    const double origin =
        record->numbers[record->leading_buffers + ORIGIN] * 4.0 * strtod(width + 2, nullptr);
    const double sides = record->leading_buffers;
    double room = script_number("cached_mib", 0) * (1 << 20);
    bool found = false;
    for (size_t age = 1; age <= count && age <= KEPT && !found; age++) {
        const size_t i = (count - age) % KEPT;
        room -= history[i].bytes;
        found = room >= 0 && history[i].buffer == record->buffers[0] &&
                origin >= history[i].origin &&
                origin < history[i].origin + history[i].bytes / sides;
    }
    history[count % KEPT].buffer = record->buffers[0];
    history[count % KEPT].origin = origin;
    history[count++ % KEPT].bytes = bytes_of(record);
    return found;
}

// The fault for this command, or "".
static const char *fault_for(const char *name, double bytes) {
    static double matches;
    const bool fits = strstr(name, text_in(script, "match", "")) &&
                      bytes >= script_number("from_mib", 0) * (1 << 20);
    matches += fits;
    const bool struck = fits && matches > script_number("after", 0) &&
                        fmod(matches - script_number("after", 0), script_number("every", 1)) == 0;
    const char *fault = struck ? text_in(script, "fault", "") : "";
    if (strcmp(fault, "abort") == 0) {
        abort();
    }
    if (struck) {
        hang_if("launch");
    }
    lost |= strcmp(fault, "lose") == 0;
    return fault;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *items, const size_t *group, cl_uint waits,
                     const cl_event *wait_list, cl_event *event) {
    const KernelRecord *record = record_of(kernel);
    static double launches;
    static double matches;
    if (fmod(++launches, script_number("host_stalls_every", INFINITY)) == 0 ||
        (strstr(record->name, text_in(script, "match", "")) &&
         ++matches <= script_number("host_stalls_first", 0))) {
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, nullptr);
    }
    const double began = now();
    const char *fault = fault_for(record->name, bytes_of(record));
    if (lost) {
        return CL_OUT_OF_RESOURCES;
    }
    double resident = 0;
    for (cl_uint i = 0; i < record->leading_buffers; i++) {
        resident += (double)buffer_bytes(record->buffers[i]);
    }
    if (resident > script_number("fail_on_use_above_mib", 1e9) * (1 << 20)) {
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    }
    if (!group || *group > group_limit(record)) {
        return CL_INVALID_WORK_GROUP_SIZE;
    }
    if (script_number("log_launches", 0) > 0) {
        log_line("launch %d %s", getpid(), record->name);
    }
    const bool reads = strstr(record->name, "read_") != nullptr;
    if (strcmp(fault, "flip") == 0 && reads) {
        flip_a_bit(queue, record->buffers[0]);
    }
    probe_before(queue, record);
    // A turn of a spin takes a simulated nanosecond, or a loaded host would make the device busy.
    const double turns = strcmp(record->name, "spin") == 0 ? record->numbers[1] : 0;
    const size_t run = strcmp(fault, "skip") == 0 || turns > 0 ? 0
                       : strcmp(fault, "half") == 0            ? *items / *group / 2 * *group
                                                               : *items;
    const cl_int status = run ? pocl.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, &run,
                                                            group, waits, wait_list, event)
                              : pocl.clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
    pocl.clFinish(queue);
    probe_after(queue, record);
    if (strcmp(fault, "flip") == 0 && !reads && record->leading_buffers > 0) {
        flip_a_bit(queue, record->buffers[record->leading_buffers - 1]);
    }
    const bool in_larger =
        script_number("slow_in_larger_buffers", 0) > 0 && resident > bytes_of(record);
    const double bytes =
        bytes_of(record) * (in_larger ? 2 : 1) / (finds_data_cached(record) ? 4 : 1);
    complete(record->name, bytes, began, turns > 0 ? turns : usual_ns(bytes, began),
             strcmp(fault, "fail") == 0, status == CL_SUCCESS ? event : nullptr);
    return status;
}

static void complete_transfer(const char *name, size_t bytes, double began, cl_event *event) {
    complete(name, (double)bytes, began, usual_ns((double)bytes, began), false, event);
}

// Transfers have the names "upload", "download", "driver_copy" and "driver_fill".
#define TRANSFER(name, function, ...)                                                              \
    const double began = now();                                                                    \
    const char *fault = event ? fault_for(name, (double)bytes) : "";                               \
    bytes = *fault ? bytes / 32 * 16 : bytes;                                                      \
    const cl_int status =                                                                          \
        lost ? CL_OUT_OF_RESOURCES : pocl.function(queue, __VA_ARGS__, waits, wait_list, event);   \
    pocl.clFinish(queue);                                                                          \
    complete_transfer(name, bytes, began, status == CL_SUCCESS ? event : nullptr);

#define COMMAND_TAIL cl_uint waits, const cl_event *wait_list, cl_event *event

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t bytes, void *memory, COMMAND_TAIL) {
    TRANSFER("download", clEnqueueReadBuffer, buffer, blocking, offset, bytes, memory)
    wait_for_device();
    return status;
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t bytes, const void *memory, COMMAND_TAIL) {
    TRANSFER("upload", clEnqueueWriteBuffer, buffer, blocking, offset, bytes, memory)
    return status;
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
                          size_t to, size_t bytes, COMMAND_TAIL) {
    TRANSFER("driver_copy", clEnqueueCopyBuffer, source, target, from, to, bytes)
    return status;
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                          size_t pattern_bytes, size_t offset, size_t bytes, COMMAND_TAIL) {
    if (strstr(text_in(script, "version", ""), "OpenCL 1.0")) {
        abort();
    }
    TRANSFER("driver_fill", clEnqueueFillBuffer, buffer, pattern, pattern_bytes, offset, bytes)
    return status;
}

// With "copying_maps", a map or unmap lasts as long as moving the mapped bytes would.
static size_t mapped_bytes;

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                        size_t offset, size_t bytes, COMMAND_TAIL, cl_int *status) {
    const double began = now();
    void *memory = pocl.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, bytes, waits,
                                           wait_list, event, status);
    pocl.clFinish(queue);
    mapped_bytes = script_number("copying_maps", 0) > 0 ? bytes : 0;
    complete_transfer("map", mapped_bytes, began, memory ? event : nullptr);
    if (blocking) {
        wait_for_device();
    }
    return memory;
}

static cl_int unmap_buffer(cl_command_queue queue, cl_mem buffer, void *memory, COMMAND_TAIL) {
    const double began = now();
    const cl_int status =
        pocl.clEnqueueUnmapMemObject(queue, buffer, memory, waits, wait_list, event);
    pocl.clFinish(queue);
    complete_transfer("unmap", mapped_bytes, began, status == CL_SUCCESS ? event : nullptr);
    return status;
}

static cl_int finish(cl_command_queue queue) {
    hang_if("finish");
    if (script_number("early_finish", 0) == 0) {
        wait_for_device();
    }
    return lost ? CL_OUT_OF_RESOURCES : pocl.clFinish(queue);
}

// PoCL reuses addresses, so the newest counts.
static const Command *command_of(cl_event event) {
    size_t i = command_count - 1;
    while (commands[i % EVENTS_KEPT].event != event) {
        i--;
    }
    return &commands[i % EVENTS_KEPT];
}

static cl_int event_info(cl_event event, cl_event_info name, size_t room, void *out,
                         size_t *length) {
    const Command *command = command_of(event);
    const cl_int state = command->failed        ? CL_OUT_OF_RESOURCES
                         : now() < command->end ? CL_RUNNING
                                                : CL_COMPLETE;
    return name == CL_EVENT_COMMAND_EXECUTION_STATUS
               ? give(&state, sizeof state, room, out, length)
               : pocl.clGetEventInfo(event, name, room, out, length);
}

static cl_int stamp(cl_event event, cl_profiling_info name, size_t room, void *out,
                    size_t *length) {
    const Command *command = command_of(event);
    const bool end = name == CL_PROFILING_COMMAND_END;
    const double duration = (command->end - command->start) * script_number("stamp_scale", 1);
    cl_ulong value =
        (cl_ulong)(command->start + (end != script_says("stamps", "reversed") ? duration : 0));
    value = script_says("stamps", "zero")             ? 0
            : script_says("stamps", "equal")          ? (cl_ulong)command->start
            : script_says("stamps", "wrapped") && end ? value % 4096
                                                      : value;
    return script_says("stamps", "missing") ? CL_PROFILING_INFO_NOT_AVAILABLE
                                            : give(&value, sizeof value, room, out, length);
}

void install_commands(void) {
    fake.clEnqueueNDRangeKernel = launch;
    fake.clEnqueueReadBuffer = read_buffer;
    fake.clEnqueueWriteBuffer = write_buffer;
    fake.clEnqueueCopyBuffer = copy_buffer;
    fake.clEnqueueFillBuffer = fill_buffer;
    fake.clEnqueueMapBuffer = map_buffer;
    fake.clEnqueueUnmapMemObject = unmap_buffer;
    fake.clFinish = finish;
    fake.clGetEventInfo = event_info;
    fake.clGetEventProfilingInfo = stamp;
}

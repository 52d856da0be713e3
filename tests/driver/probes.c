// Looking at, and spoiling, the data of a launch.
#include "fake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// PoCL maps a buffer's own memory, so the address stays good.
static unsigned char *memory_of(cl_command_queue queue, cl_mem buffer) {
    void *memory = pocl.clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0,
                                           buffer_bytes(buffer), 0, nullptr, nullptr, nullptr);
    pocl.clEnqueueUnmapMemObject(queue, buffer, memory, 0, nullptr, nullptr);
    pocl.clFinish(queue);
    return memory;
}

void flip_a_bit(cl_command_queue queue, cl_mem buffer) {
    memory_of(queue, buffer)[1] ^= 4;
}

static bool is_timed_read(const KernelRecord *record) {
    constexpr int KEY = 6;
    return strstr(record->name, "read_") && record->numbers[record->leading_buffers + KEY] == 1;
}

// The whole pages of a buffer.
static size_t pages_of(cl_command_queue queue, cl_mem buffer, unsigned char **first) {
    const size_t page = (size_t)getpagesize();
    unsigned char *memory = memory_of(queue, buffer);
    const size_t skipped = -(uintptr_t)memory % page;
    *first = memory + skipped;
    return (buffer_bytes(buffer) - skipped) / page;
}

void probe_before(cl_command_queue queue, const KernelRecord *record) {
    for (cl_uint i = 0; script_number("count_pages", 0) > 0 && is_timed_read(record) &&
                        i < record->leading_buffers;
         i++) {
        unsigned char *first = nullptr;
        const size_t bytes = pages_of(queue, record->buffers[i], &first) * (size_t)getpagesize();
        madvise(first, bytes, MADV_NOHUGEPAGE);
        madvise(first, bytes, MADV_DONTNEED);
    }
}

static size_t untouched_pages(cl_command_queue queue, cl_mem buffer) {
    unsigned char *first = nullptr;
    const size_t pages = pages_of(queue, buffer, &first);
    unsigned char *present = calloc(pages + 1, 1);
    size_t untouched = 0;
    mincore(first, pages * (size_t)getpagesize(), present);
    for (size_t page = 0; page < pages; page++) {
        untouched += !(present[page] & 1);
    }
    free(present);
    return untouched;
}

void probe_after(cl_command_queue queue, const KernelRecord *record) {
    for (cl_uint i = 0; script_number("count_pages", 0) > 0 && is_timed_read(record) &&
                        i < record->leading_buffers;
         i++) {
        log_line("untouched %zu %s", untouched_pages(queue, record->buffers[i]), record->name);
    }
    char path[160];
    snprintf(path, sizeof path, "%s.data", record->name);
    FILE *file = script_number("save_data", 0) > 0 && strstr(record->name, "_w")
                     ? fopen(path, "wbx")
                     : nullptr;
    if (file) {
        cl_mem buffer = record->buffers[record->leading_buffers - 1];
        fwrite(memory_of(queue, buffer), 1, buffer_bytes(buffer), file);
        fclose(file);
    }
}

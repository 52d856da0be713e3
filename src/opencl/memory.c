#include "opencl/memory.h"

#include "opencl/call.h"

static cl_command_queue queue_of(const Span *span) {
    return span->context->queues[span->queue];
}

bool buffer_create(const Context *context, uint64_t bytes, bool pinned, Buffer *buffer,
                   Problem *problem) {
    cl_int status = CL_SUCCESS;
    return CL_CREATE(problem, status, *buffer, clCreateBuffer, context->handle,
                     CL_MEM_READ_WRITE | (pinned ? CL_MEM_ALLOC_HOST_PTR : 0), (size_t)bytes,
                     nullptr);
}

void buffer_release(Buffer buffer) {
    CL_CALL(clReleaseMemObject, buffer);
}

bool buffer_read(const Context *context, Buffer buffer, uint64_t offset, size_t bytes, void *into,
                 Problem *problem) {
    return CL_TRY(problem, clEnqueueReadBuffer, context->queues[QUEUE_PLAIN], buffer, CL_TRUE,
                  (size_t)offset, bytes, into, 0, nullptr, nullptr);
}

bool enqueue_map(const Span *span, MapAccess access, void **memory, Event *event,
                 Problem *problem) {
    static const cl_map_flags flags[] = {[MAP_TO_READ] = CL_MAP_READ,
                                         [MAP_TO_WRITE] = CL_MAP_WRITE,
                                         [MAP_BOTH_WAYS] = CL_MAP_READ | CL_MAP_WRITE};
    cl_int status = CL_SUCCESS;
    return CL_CREATE(problem, status, *memory, clEnqueueMapBuffer, queue_of(span), span->buffer,
                     !event, flags[access], 0, (size_t)span->bytes, 0, nullptr, event);
}

bool enqueue_unmap(const Span *span, void *memory, Event *event, Problem *problem) {
    return CL_TRY(problem, clEnqueueUnmapMemObject, queue_of(span), span->buffer, memory, 0,
                  nullptr, event) &&
           (event || CL_TRY(problem, clFinish, queue_of(span)));
}

bool enqueue_upload(const Span *span, const void *memory, Event *event, Problem *problem) {
    return CL_TRY(problem, clEnqueueWriteBuffer, queue_of(span), span->buffer, CL_FALSE, 0,
                  (size_t)span->bytes, memory, 0, nullptr, event);
}

bool enqueue_download(const Span *span, void *memory, Event *event, Problem *problem) {
    return CL_TRY(problem, clEnqueueReadBuffer, queue_of(span), span->buffer, CL_FALSE, 0,
                  (size_t)span->bytes, memory, 0, nullptr, event);
}

bool enqueue_copy(const Span *target, Buffer source, Event *event, Problem *problem) {
    return CL_TRY(problem, clEnqueueCopyBuffer, queue_of(target), source, target->buffer, 0, 0,
                  (size_t)target->bytes, 0, nullptr, event);
}

bool enqueue_fill(const Span *span, const uint32_t pattern[static 4], Event *event,
                  Problem *problem) {
    return CL_TRY(problem, clEnqueueFillBuffer, queue_of(span), span->buffer, pattern,
                  4 * sizeof *pattern, 0, (size_t)span->bytes, 0, nullptr, event);
}

// An open device and its queues. It is never closed, since a release is one more call in which a
// driver can hang.
#pragma once

#include "model/device_info.h"

typedef struct Context Context;
typedef struct _cl_event *Event; // NOLINT(bugprone-reserved-identifier)

typedef enum { QUEUE_PLAIN, QUEUE_PROFILING, QUEUE_SECOND, QUEUE_COUNT } Queue;

// nullptr on failure.
Context *context_open(const DeviceInfo *device, Problem *problem);
bool context_has_profiler(const Context *context);
double context_claimed_tick_ns(const Context *context);
// Whether a kernel may have so many parameters.
bool context_takes_parameters(const Context *context, uint32_t buffers, uint32_t numbers);
// For transfers both ways at once.
bool context_add_second_queue(Context *context, Problem *problem);

bool queue_flush(const Context *context, Queue queue, Problem *problem);
// Returns only when the command has really completed.
bool event_wait(const Context *context, Queue queue, Event event, Problem *problem);
// False if the driver gives none.
bool event_stamps(Event event, uint64_t *start, uint64_t *end);
void event_release(Event event);

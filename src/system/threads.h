#pragma once

#include <stddef.h>

// The CPUs that this process may run on; at least 1.
size_t usable_cores(void);

// Calls `work` with each index below `count`, at the same time, and waits for all.
void run_in_threads(void (*work)(void *context, size_t index), void *context, size_t count);

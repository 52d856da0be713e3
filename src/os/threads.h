#pragma once

#include <stddef.h>

// The CPUs that this process may run on; at least 1.
size_t usable_cores(void);
bool may_use_every_core(void);

typedef struct Thread Thread;

// Where no thread can be had, `work` is done before this returns.
Thread *thread_start(void (*work)(void *context), void *context);
// Waits for it, and frees it.
void thread_finish(Thread *thread);

// Calls `work` with each index below `count`, at the same time, and waits for all.
void run_in_threads(void (*work)(void *context, size_t index), void *context, size_t count);
// Calls `work` unless `*done`, which it sets, while other callers wait.
void run_once(bool *done, void (*work)(void));

#include "os/threads.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

struct Thread {
    void (*work)(void *context);
    void *context;
    pthread_t handle;
    bool started;
};

size_t usable_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

bool may_use_every_core(void) {
    return usable_cores() == (size_t)sysconf(_SC_NPROCESSORS_ONLN);
}

static void *run_thread(void *argument) {
    const Thread *thread = argument;
    thread->work(thread->context);
    return nullptr;
}

Thread *thread_start(void (*work)(void *context), void *context) {
    Thread *thread = allocate_zeroed(1, sizeof *thread);
    *thread = (Thread){.work = work, .context = context};
    thread->started = pthread_create(&thread->handle, nullptr, run_thread, thread) == 0;
    if (!thread->started) {
        work(context);
    }
    return thread;
}

void thread_finish(Thread *thread) {
    if (thread->started) {
        pthread_join(thread->handle, nullptr);
    }
    free(thread);
}

typedef struct {
    void (*work)(void *context, size_t index);
    void *context;
    size_t index;
    Thread *thread;
} Share;

static void do_share(void *argument) {
    const Share *share = argument;
    share->work(share->context, share->index);
}

void run_in_threads(void (*work)(void *context, size_t index), void *context, size_t count) {
    Share *shares = allocate_zeroed(count, sizeof *shares);
    for (size_t i = 1; i < count; i++) {
        shares[i] = (Share){.work = work, .context = context, .index = i};
        shares[i].thread = thread_start(do_share, &shares[i]);
    }
    work(context, 0);
    for (size_t i = 1; i < count; i++) {
        thread_finish(shares[i].thread);
    }
    free(shares);
}

void run_once(bool *done, void (*work)(void)) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!*done) {
        work();
        *done = true;
    }
    pthread_mutex_unlock(&lock);
}

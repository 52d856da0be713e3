#include "worker/data.h"

#include "base/units.h"
#include "os/threads.h"
#include "sequence.h"

#include <string.h>

constexpr int MOST_THREADS = 8;
// Well beyond a core's own caches, where data would slow the link.
constexpr uint64_t LEAST_SHARE = 8 * MIB;

typedef uint32_t Words [[gnu::vector_size(32)]];

// Baseline x86-64 has no 32-bit vector multiply, and is three times slower here.
#if defined(__x86_64__) && defined(__GLIBC__)
#define WIDEST_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define WIDEST_VECTORS
#endif

// Writes the data to `target`, or compares `source` with it; one of them is nullptr.
WIDEST_VECTORS static bool walk_host_data(char *target, const char *source, uint64_t bytes,
                                          uint32_t seed) {
    Words counter = (Words){0, 1, 2, 3, 4, 5, 6, 7} * WORD_STEP + seed;
    Words wrong = {};
    for (uint64_t at = 0; at < bytes; at += sizeof counter, counter += 8 * WORD_STEP) {
        Words value = SCRAMBLE(counter);
        if (target) {
            memcpy(target + at, &value, sizeof value);
        } else if (source) {
            Words found;
            memcpy(&found, source + at, sizeof found);
            wrong |= found ^ value;
        }
    }
    return !(wrong[0] | wrong[1] | wrong[2] | wrong[3] | wrong[4] | wrong[5] | wrong[6] | wrong[7]);
}

typedef struct {
    char *target;
    const char *source;
    uint64_t bytes;
    uint32_t seed;
    uint64_t share;
    bool right[MOST_THREADS];
} Walk;

static void walk_share(void *context, size_t index) {
    Walk *walk = context;
    const uint64_t at = index * walk->share;
    walk->right[index] = walk_host_data(walk->target ? walk->target + at : nullptr,
                                        walk->source ? walk->source + at : nullptr,
                                        MIN(walk->share, walk->bytes - at),
                                        walk->seed + (uint32_t)(at / sizeof(uint32_t)) * WORD_STEP);
}

static bool walk_in_threads(Walk walk) {
    const size_t threads = MAX(MIN(MIN(usable_cores(), MOST_THREADS), walk.bytes / LEAST_SHARE), 1);
    walk.share = (walk.bytes / KIB + threads - 1) / threads * KIB;
    run_in_threads(walk_share, &walk, threads);
    return !memchr(walk.right, false, threads);
}

void host_data_fill_alone(void *memory, uint64_t bytes, uint32_t seed) {
    walk_host_data(memory, nullptr, bytes, seed);
}

void host_data_fill(void *memory, uint64_t bytes, uint32_t seed) {
    walk_in_threads((Walk){.target = memory, .bytes = bytes, .seed = seed});
}

bool host_data_check(const void *memory, uint64_t bytes, uint32_t seed, Problem *problem) {
    return walk_in_threads((Walk){.source = memory, .bytes = bytes, .seed = seed}) ||
           fail_on_wrong_data("host memory does not hold what should have arrived", problem);
}

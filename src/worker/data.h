// Making and checking pseudo-random data, on the device and on the host.
#pragma once

#include "worker/session.h"

// The float4s that a launch touches on one side. Its buffers hold one sequence between them.
typedef struct {
    const Buffer *buffers;
    uint32_t buffer_count;
    uint32_t elements; // in each
    uint32_t stride;
    uint32_t first; // only with one buffer
} Region;

// Each word is weights[0] times the data of `seed`, plus weights[1] times that of its SECOND_SEED.
typedef struct {
    uint32_t seed;
    uint32_t weights[2];
    bool one_vector; // the first 16 bytes, over and over
} Expectation;

Region region_of_bytes(const Buffer *buffer, uint64_t bytes);
Expectation plain_data(uint32_t seed);

bool data_init(Session *session, Problem *problem);
// `sum`, unless nullptr, receives the sum of the words written.
bool data_fill(Session *session, const Region *region, uint32_t seed, uint32_t *sum,
               Problem *problem);
// Fails unless every word is as expected. `sum` is as above.
bool data_check(Session *session, const Region *region, const Expectation *expected, uint32_t *sum,
                Problem *problem);
bool data_sum(Session *session, Buffer buffer, uint64_t words, uint32_t *sum, Problem *problem);
// The region's stride is in words. The caches are left as at the end of a lap.
bool data_link_chain(Session *session, const Region *nodes, Problem *problem);

// `bytes` is a multiple of 1 KiB.
void host_data_fill(void *memory, uint64_t bytes, uint32_t seed);
// By this thread only, so that new pages come from its own NUMA node.
void host_data_fill_alone(void *memory, uint64_t bytes, uint32_t seed);
bool host_data_check(const void *memory, uint64_t bytes, uint32_t seed, Problem *problem);

bool fail_on_wrong_data(const char *detail, Problem *problem);

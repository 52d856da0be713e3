// Each kernel's parameters, after any buffers that it measures. This file is both C and OpenCL C:
// the kernels are declared from these lists, and the host sets an argument by its name in them.
#ifdef __OPENCL_VERSION__
#define DECLARED(type, name) type name
#else
#pragma once
#endif

// clang-format off
#define PROOF_PARAMETERS(P) \
    P(__global uint *restrict, sums), P(const uint, seed), P(const uint, mask), P(const uint, key)

// walks.cl says what `detail` and `extent` are to each layout. The walk starts at vector `origin`.
#define SWEEP_PARAMETERS(P) \
    P(const uint, span), P(const uint, detail), P(const uint, extent), PROOF_PARAMETERS(P), \
    P(const uint, origin)
#define CACHE_PARAMETERS(P) \
    P(const uint, blocks), P(const uint, run), P(const uint, total), PROOF_PARAMETERS(P)
#define LATENCY_PARAMETERS(P) P(const uint, start), P(const uint, loads), PROOF_PARAMETERS(P)
#define LOCAL_PARAMETERS(P) \
    P(const uint, count), P(const uint, stride), PROOF_PARAMETERS(P), P(__local VECTOR *, table)

// Each helper covers elements `first` to `end` of `data`, `stride` apart.
#define HELPER_PARAMETERS(P, Data) \
    P(__global Data *, data), P(__global uint2 *, tally), P(const uint, tally_start), \
    P(const uint, first), P(const uint, end), P(const uint, stride)
#define FILL_PARAMETERS(P) HELPER_PARAMETERS(P, uint4), P(const uint, seed)
#define AUDIT_PARAMETERS(P) \
    HELPER_PARAMETERS(P, const uint4), P(const uint, index_mask), P(const uint, seed), \
    P(const uint, weight), P(const uint, second_seed), P(const uint, second_weight)
#define CHAIN_PARAMETERS(P) \
    HELPER_PARAMETERS(P, uint), P(const uint, nodes), P(const uint, bits), P(const uint, skipped)
#define SPIN_PARAMETERS(P) P(__global uint *, result), P(const uint, turns)
// clang-format on

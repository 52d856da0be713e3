// The pseudo-random data and order. This file is both C and OpenCL C, so that the host checks
// what the device made against the same formulas.
#ifdef __OPENCL_VERSION__
#define SHARED_FUNCTION
#else
#pragma once
#define SHARED_FUNCTION static inline
#endif

// Word i of a buffer is SCRAMBLE(i * WORD_STEP + seed). That is one-to-one, so a new seed changes
// every word, and cheap enough for a CPU to write at full speed.
#define WORD_STEP 0x9e3779b1U
#define SCRAMBLE(counter) (((counter) ^ ((counter) >> 15)) * 0x85ebca6bU)

// The seed of an operation's second input.
#define SECOND_SEED(seed) ((seed) ^ 0x5bd1e995U)

// A permutation of 0 .. count - 1, where count is at most 2^bits. Each step is one-to-one on
// numbers of that many bits; repeating until the result is in range keeps it so.
SHARED_FUNCTION unsigned shuffled(unsigned index, unsigned count, unsigned bits) {
    const unsigned all = 0xffffffffU >> (32 - bits);
    const unsigned shift = (bits + 1) / 2;
    do {
        index = (index * 0x9e3779b1U + 0x7f4a7c15U) & all;
        index = ((index ^ (index >> shift)) * 0x85ebca6bU) & all;
        index = ((index ^ (index >> shift)) * 0xc2b2ae35U) & all;
        index ^= index >> shift;
    } while (index >= count);
    return index;
}

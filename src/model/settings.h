// What the user asked to measure. Zero means "the default".
#pragma once

#include <stdint.h>

constexpr int MAX_LIST_VALUES = 256;
constexpr int MAX_STREAMS = 64;
constexpr int MAX_STEPS = 64;
constexpr int MAX_STRIDE = 1 << 28;

#define BIT(index) (UINT32_C(1) << (index))

// Warm data was touched by the launch before. Cold data is in no cache.
typedef enum { DATA_WARM, DATA_COLD, DATA_COUNT } Data;
extern const char *const data_names[];

// Ascending, with no value twice.
typedef struct {
    uint32_t count;
    uint64_t values[MAX_LIST_VALUES];
} NumberList;

typedef struct {
    uint64_t min_size;
    uint64_t max_size;
    uint32_t steps;
    NumberList sizes;
    uint32_t suites;   // BIT(Suite)
    uint32_t ops;      // BIT(Op)
    uint32_t patterns; // BIT(Pattern)
    uint32_t data;     // BIT(Data)
    NumberList streams;
    NumberList strides;
    bool quick;
    uint32_t rounds;
    double timeout_seconds;
} Settings;

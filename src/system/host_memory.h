#pragma once

#include <stdint.h>

// Bytes that this process can still take without swapping or being killed: the least that
// available RAM, its control groups and its resource limits allow.
uint64_t host_memory_available(const char *root);

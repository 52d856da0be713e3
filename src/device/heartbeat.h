// Lets another process see that driver calls still return, and which one did not.
#pragma once

#include <stdint.h>

typedef struct {
    volatile uint64_t calls;
    const char *volatile latest; // a literal, so its address holds in the forking parent too
} Heartbeat;

void heartbeat_attach(Heartbeat *heartbeat);
void heartbeat_note(const char *call);

// The two set-ups of `ab`, as --base and --new describe them.
#pragma once

#include "base/text.h"

// nullptr and empty are the machine as it stands.
typedef struct {
    char *device;
    char *platform;
    TextList environment; // NAME=VALUE, exactly as given
} SideSetup;

// Takes one NAME=VALUE.
bool side_setup_add(SideSetup *setup, const char *text, Problem *problem);
void side_setup_free(SideSetup *setup);

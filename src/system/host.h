// The facts about this machine that go into a result.
#pragma once

#include "result/result.h"

void host_describe(Host *host);
// Settings for the drivers in a worker, unless the user has made them.
void host_prepare_drivers(void);
void host_time_now(char stamp[static 24]);

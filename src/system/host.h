// The facts about this machine that go into a result.
#pragma once

#include "result/result.h"

void host_describe(Host *host);
void host_time_now(char stamp[static 24]);

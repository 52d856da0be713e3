// One status line on stderr, and only when that is a terminal.
#pragma once

#include "base/problem.h"

[[gnu::format(printf, 1, 2)]]
void progress_show(const char *format, ...);
// For a step that may take long: shown at once, however recent the last line was.
[[gnu::format(printf, 1, 2)]]
void progress_show_now(const char *format, ...);
void progress_clear(void);

// Shared libraries that may not be installed.
#pragma once

typedef void AnyFunction(void);

// nullptr if it is not there.
void *library_open(const char *name);
// nullptr without the library, or without the function.
AnyFunction *library_function(void *library, const char *name);

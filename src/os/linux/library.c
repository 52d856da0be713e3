#include "os/library.h"

#include <dlfcn.h>
#include <stddef.h>

void *library_open(const char *name) {
    return dlopen(name, RTLD_LAZY);
}

AnyFunction *library_function(void *library, const char *name) {
    return __extension__(AnyFunction *)(library ? dlsym(library, name) : nullptr);
}

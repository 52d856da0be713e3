#include "os/system.h"

#include "base/small_file.h"

#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

SystemNames system_names(void) {
    SystemNames names = {};
    struct utsname system = {};
    uname(&system);
    TEXT_SET(names.host, "%s", system.nodename);
    TEXT_SET(names.kernel, "%s %s %s", system.sysname, system.release, system.machine);
    const SmallFile release = read_small_file("/etc/os-release");
    const char *name = find_value(release.text, "PRETTY_NAME");
    if (name) {
        name += *name == '"';
        TEXT_SET(names.release, "%.*s", (int)strcspn(name, "\"\n"), name);
    }
    return names;
}

uint32_t system_random_seed(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint32_t)getpid() * 0x01000193U + (uint32_t)now.tv_nsec;
}

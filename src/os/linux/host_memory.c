#include "os/host_memory.h"

#include "base/small_file.h"
#include "base/units.h"

#include <limits.h>
#include <malloc.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    const char *marker; // before the group's path in /proc/self/cgroup
    const char *mount;
    const char *limit;
    const char *usage;
    const char *reclaimable;
} GroupFiles;

static const GroupFiles group_files[] = {
    {"0::", "/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"},
    {"0::", "/sys/fs/cgroup", "memory.high", "memory.current", "inactive_file"},
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "total_inactive_file"},
};

static uint64_t room_under(uint64_t limit, uint64_t used) {
    return limit == 0 ? UINT64_MAX : limit - MIN(used, limit);
}

// A limit may sit on any ancestor, as Slurm's does.
static uint64_t room_in_groups(const char *root, const char *membership, const GroupFiles *files) {
    const char *line = strstr(membership, files->marker);
    if (!line) {
        return UINT64_MAX;
    }
    const char *group = line + strlen(files->marker);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s%.*s", root, files->mount, (int)strcspn(group, "\n"),
             group);
    const char *top = folder + strlen(root) + strlen(files->mount);
    uint64_t room = UINT64_MAX;
    for (char *cut = folder + strlen(folder); cut && cut >= top; cut = strrchr(folder, '/')) {
        *cut = '\0';
        const uint64_t limit = read_number(folder, files->limit);
        const uint64_t used = read_number(folder, files->usage);
        const uint64_t reclaimable =
            find_number(read_small_file("%s/memory.stat", folder).text, files->reclaimable);
        room = MIN(room, room_under(limit, used - MIN(reclaimable, used)));
    }
    return room;
}

static uint64_t room_in_resource_limits(const char *root) {
    const SmallFile status = read_small_file("%s/proc/self/status", root);
    struct rlimit space = {};
    struct rlimit data = {};
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    const uint64_t in_space = room_under(space.rlim_cur, find_number(status.text, "VmSize") * KIB);
    const uint64_t in_data = room_under(data.rlim_cur, find_number(status.text, "VmData") * KIB);
    return MIN(in_space, in_data);
}

uint64_t host_memory_available(const char *root) {
    const uint64_t ram = find_number(read_small_file("%s/proc/meminfo", root).text, "MemAvailable");
    const uint64_t limited = room_in_resource_limits(root);
    uint64_t room = MIN(room_under(ram * KIB, 0), limited);
    const SmallFile membership = read_small_file("%s/proc/self/cgroup", root);
    for (size_t i = 0; i < COUNT_OF(group_files); i++) {
        const uint64_t in_groups = room_in_groups(root, membership.text, &group_files[i]);
        room = MIN(room, in_groups);
    }
    return room;
}

void host_memory_prefer_large_pages(void *memory, uint64_t bytes) {
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t before_first_page = -(uintptr_t)memory % page;
    if (bytes >= 2 * MIB) {
        madvise((char *)memory + before_first_page,
                (size_t)((bytes - before_first_page) / page * page), MADV_HUGEPAGE);
    }
}

void host_memory_map_each_block(void) {
    mallopt(M_MMAP_THRESHOLD, 128 * KIB);
}

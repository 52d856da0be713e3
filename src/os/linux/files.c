#include "os/files.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_by_errno(Problem *problem) {
    return fail(problem, PROBLEM_USAGE, "%s", strerror(errno));
}

// For reading, so that writing to a closed stdout still fails.
void streams_init(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    int file = -1;
    do {
        file = open("/dev/null", O_RDONLY);
    } while (file >= 0 && file <= STDERR_FILENO);
    if (file >= 0) {
        close(file);
    }
}

// The first `length` bytes of `head`, then the other two; allocated, and byte for byte.
static char *splice_name(const char *head, size_t length, const char *middle, const char *tail) {
    char *joined = nullptr;
    return require_memory(
        asprintf(&joined, "%.*s%s%s", (int)length, head, middle, tail) < 0 ? nullptr : joined);
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

// Writing through a symbolic link replaces its target, not the link.
static char *resolve(const char *path) {
    char *real = realpath(path, nullptr);
    return real ? real : require_memory(strdup(path));
}

// Creates a hidden file in the folder of `path`; its allocated name goes to `name`.
static int create_beside(const char *path, char **name) {
    *name = splice_name(path, folder_length(path), ".bwsweep-XXXXXX", "");
    return mkostemp(*name, O_CLOEXEC);
}

static bool can_create_beside(const char *path, Problem *problem) {
    char *name = nullptr;
    const int file = create_beside(path, &name);
    const bool created =
        file >= 0 || (errno == ENOENT ? fail(problem, PROBLEM_USAGE, "its folder does not exist")
                                      : fail_by_errno(problem));
    if (file >= 0) {
        close(file);
        unlink(name);
    }
    free(name);
    return created;
}

bool file_is_open_to_us(const char *path) {
    return access(path, R_OK | W_OK) == 0;
}

bool file_can_save(const char *path, Problem *problem) {
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    if (exists && S_ISDIR(facts.st_mode)) {
        return fail(problem, PROBLEM_USAGE, "it is a folder");
    }
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return fail_by_errno(problem);
    }
    char *target = resolve(path);
    const bool usable = (exists && !S_ISREG(facts.st_mode)) || can_create_beside(target, problem);
    free(target);
    return usable;
}

bool folders_can_make(const char *path, Problem *problem) {
    char *folder = splice_name(path, folder_length(path), "", "");
    while (*folder && access(folder, F_OK) != 0 && errno == ENOENT) {
        folder[strlen(folder) - 1] = '\0';
        folder[folder_length(folder)] = '\0';
    }
    const bool usable = can_create_beside(folder, problem);
    free(folder);
    return usable;
}

static bool look_at(const char *path, struct stat *facts) {
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, facts) : stat(path, facts)) == 0;
}

bool file_is_regular(const char *path) {
    struct stat facts;
    return look_at(path, &facts) && S_ISREG(facts.st_mode);
}

uint64_t file_bytes(const char *path) {
    struct stat facts;
    return look_at(path, &facts) ? (uint64_t)facts.st_size : 0;
}

bool files_are_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return look_at(a, &first) && look_at(b, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

// A folder that cannot be made shows when the file is created.
static void make_folders(const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = splice_name(path, (size_t)(slash - path), "", "");
        mkdir(folder, 0777);
        free(folder);
    }
}

static bool write_and_close(int file, const char *bytes, size_t length, Problem *problem) {
    FILE *stream = file < 0 ? nullptr : fdopen(file, "wb");
    if (!stream) {
        return fail_by_errno(problem);
    }
    // Pipes and devices cannot be synced, and say EINVAL.
    const bool written = (fwrite(bytes, 1, length, stream) == length && fflush(stream) == 0 &&
                          (fsync(file) == 0 || errno == EINVAL)) ||
                         fail_by_errno(problem);
    return (fclose(stream) == 0 || fail_by_errno(problem)) && written;
}

// Exclusive creation settles a race between runs, also on NFS.
static bool claim_free_name(const char *path, char **claimed, Problem *problem) {
    const char *dot = strrchr(path + folder_length(path), '.');
    const size_t stem = dot ? (size_t)(dot - path) : strlen(path);
    for (unsigned number = 2;; number++) {
        const int file = open(*claimed, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            close(file);
            return true;
        }
        if (errno != EEXIST) {
            return fail_by_errno(problem);
        }
        char suffix[16];
        snprintf(suffix, sizeof suffix, "-%u", number);
        free(*claimed);
        *claimed = splice_name(path, stem, suffix, path + stem);
    }
}

static mode_t mode_for_new_file(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool file_save(const char *path, const char *bytes, size_t length, SaveMode mode, char **saved_as,
               Problem *problem) {
    *saved_as = require_memory(strdup(path));
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    if (exists && !S_ISREG(facts.st_mode) && mode != SAVE_UNDER_NEW_NAME) {
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, length, problem);
    }
    if (mode == SAVE_UNDER_NEW_NAME) {
        make_folders(path);
    }
    const bool replacing = mode == SAVE_REPLACING;
    char *target = replacing ? resolve(path) : nullptr;
    char *draft = nullptr;
    const int file = create_beside(replacing ? target : path, &draft);
    if (file >= 0) {
        fchmod(file, exists ? facts.st_mode & 0777 : mode_for_new_file());
    }
    const bool saved =
        write_and_close(file, bytes, length, problem) &&
        (replacing || claim_free_name(path, saved_as, problem)) &&
        (rename(draft, replacing ? target : *saved_as) == 0 || fail_by_errno(problem));
    if (!saved && file >= 0) {
        unlink(draft);
    }
    free(draft);
    free(target);
    return saved;
}

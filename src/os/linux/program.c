#include "os/program.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int STREAMS = 3;

static bool run(char *const arguments[], const int streams[STREAMS], Problem *problem) {
    const char *program = arguments[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAMS; stream++) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    pid_t pid = 0;
    const int refusal = posix_spawnp(&pid, program, &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);

    if (refusal) {
        return fail(problem, PROBLEM_USAGE, "%s: %s", program, strerror(refusal));
    }
    int status = -1;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    char said[1024] = "";
    if (status != 0 && pread(streams[STDERR_FILENO], said, sizeof said - 1, 0) <= 0) {
        snprintf(said, sizeof said, "it gave no reason");
    }
    return status == 0 || fail(problem, PROBLEM_USAGE, "%s failed: %s", program, said);
}

// Files in memory instead of pipes: neither side can block the other.
bool program_filter(char *const arguments[], const char *input, FILE *out, Problem *problem) {
    const char *program = arguments[0];
    int streams[STREAMS];
    bool ready = true;
    for (int stream = 0; stream < STREAMS; stream++) {
        streams[stream] = memfd_create(program, MFD_CLOEXEC);
        ready &= streams[stream] >= 0;
    }
    ready =
        ready && pwrite(streams[STDIN_FILENO], input, strlen(input), 0) == (ssize_t)strlen(input);
    const bool ran =
        ready ? run(arguments, streams, problem)
              : fail(problem, PROBLEM_USAGE, "cannot start %s: %s", program, strerror(errno));
    char block[1 << 16];
    off_t done = 0;
    for (ssize_t got;
         ran && out && (got = pread(streams[STDOUT_FILENO], block, sizeof block, done)) > 0;
         done += got) {
        fwrite(block, 1, (size_t)got, out);
    }
    for (int stream = 0; stream < STREAMS; stream++) {
        close(streams[stream]);
    }
    return ran;
}

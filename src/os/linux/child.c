#include "os/child.h"

#include "base/units.h"
#include "os/clock.h"
#include "os/interrupts.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Where the child finds its end of the stream, and the shared memory.
constexpr int CHILD_STREAM = 3;
constexpr int CHILD_MEMORY = 4;

static void *map_shared(int file) {
    void *page = mmap(nullptr, SHARED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return page == MAP_FAILED ? nullptr : page; // NOLINT(performance-no-int-to-ptr)
}

// Moves a descriptor clear of the numbers that the child's get.
static int lifted(int file) {
    const int higher = fcntl(file, F_DUPFD_CLOEXEC, CHILD_MEMORY + 1);
    close(file);
    return higher;
}

const char *environment_line(const TextList *environment, const char *line) {
    const size_t length = strcspn(line, "=");
    FOR_EACH (char *, other, *environment) {
        if (strncmp(*other, line, length) == 0 && (*other)[length] == '=') {
            return *other;
        }
    }
    return nullptr;
}

// The kernel's link leads to the running program, even if its file has been replaced.
static int spawn(pid_t *pid, char *argument, const TextList *settings, int stream, int memory) {
    LIST(char *) environment = {};
    FOR_EACH (char *, setting, *settings) {
        *LIST_ADD(&environment) = *setting;
    }
    for (char **line = environ; *line; line++) {
        if (!environment_line(settings, *line)) {
            *LIST_ADD(&environment) = *line;
        }
    }
    *LIST_ADD(&environment) = nullptr;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, stream, CHILD_STREAM);
    posix_spawn_file_actions_adddup2(&actions, memory, CHILD_MEMORY);
    // A group of its own takes in the linkers that some drivers start.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    // Where the user ran the dynamic loader, that is the running program, and it needs to be told
    // ours.
    char *const names[] = {program_invocation_name, program_invocation_name, argument, nullptr};
    char *const *arguments = getauxval(AT_BASE) ? names + 1 : names;
    // Opened, since tools such as valgrind redirect that but not an exec.
    const int program = lifted(open("/proc/self/exe", O_PATH | O_CLOEXEC));
    const int refusal = posix_spawn(pid, label("/proc/self/fd/%d", program).text, &actions,
                                    &attributes, arguments, environment.items);
    close(program);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free(environment.items);
    return refusal;
}

bool child_start(Child *child, const char *argument, const TextList *environment,
                 Problem *problem) {
    int ends[2] = {-1, -1};
    void *shared = nullptr;
    pid_t pid = 0;
    const int memory = lifted(memfd_create("bwsweep", MFD_CLOEXEC));
    const bool ready = memory >= 0 && ftruncate(memory, SHARED_BYTES) == 0 &&
                       (shared = map_shared(memory)) &&
                       socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 &&
                       (ends[1] = lifted(ends[1])) >= 0;
    Label word = label("%s", argument);
    const int refusal = ready ? spawn(&pid, word.text, environment, ends[1], memory) : errno;
    close(memory);
    close(ends[1]);
    *child = (Child){refusal ? 0 : pid, {ends[0], shared}};
    if (refusal) {
        child_finish(child);
    }
    return !refusal ||
           fail(problem, PROBLEM_SYSTEM, "cannot start a worker: %s", strerror(refusal));
}

void child_kill(const Child *child) {
    if (child->id > 0) {
        kill((pid_t)-child->id, SIGKILL);
    }
}

void child_pause(const Child *child, bool paused) {
    if (child->id > 0) {
        kill((pid_t)-child->id, paused ? SIGSTOP : SIGCONT);
    }
}

Label child_finish(Child *child) {
    int status = 0;
    child_kill(child);
    close(child->channel.stream);
    const double start = clock_ns();
    while (child->id > 0 && waitpid((pid_t)child->id, &status, WNOHANG) == 0 &&
           clock_ns() - start < (interrupted() ? 0.3 : 5) * SECOND) {
        sleep_ns(0.5 * MILLISECOND);
    }
    if (child->channel.shared) {
        munmap(child->channel.shared, SHARED_BYTES);
    }
    *child = (Child){.channel.stream = -1};
    return WIFSIGNALED(status) ? label("%s", strsignal(WTERMSIG(status)))
                               : label("exit status %d", WEXITSTATUS(status));
}

bool child_join_parent(Channel *channel) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Its name would be that of the kernel's link.
    prctl(PR_SET_NAME, "bwsweep");
    // A job manager signals every process, and it is for the parent to end the run.
    interrupts_catch();
    signal(SIGTTOU, SIG_IGN);
    struct ucred parent = {};
    socklen_t length = sizeof parent;
    if (getsockopt(CHILD_STREAM, SOL_SOCKET, SO_PEERCRED, &parent, &length) != 0 ||
        parent.pid != getppid()) {
        return false;
    }
    fcntl(CHILD_STREAM, F_SETFD, FD_CLOEXEC);
    *channel = (Channel){CHILD_STREAM, map_shared(CHILD_MEMORY)};
    close(CHILD_MEMORY);
    return channel->shared != nullptr;
}

void channels_wait(const Channel *channels, bool *ready, size_t count, double ns) {
    struct pollfd *watched = allocate_zeroed(count, sizeof *watched);
    for (size_t i = 0; i < count; i++) {
        watched[i] = (struct pollfd){.fd = channels[i].stream, .events = POLLIN};
    }
    const bool any = poll(watched, count, (int)(ns / MILLISECOND)) > 0;
    for (size_t i = 0; i < count; i++) {
        ready[i] = any && watched[i].revents;
    }
    free(watched);
}

bool channel_send(const Channel *channel, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t sent =
            send(channel->stream, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        done += (size_t)MAX(sent, 0);
    }
    return true;
}

bool channel_receive(const Channel *channel, void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t received = recv(channel->stream, (char *)bytes + done, length - done, 0);
        if (received == 0 || (received < 0 && errno != EINTR)) {
            return false;
        }
        done += (size_t)MAX(received, 0);
    }
    return true;
}

// This very program, started again as a child that cannot outlive it.
#pragma once

#include "base/text.h"

#include <stdint.h>

// What joins the two: a stream both ways, and a little zeroed memory that both see.
typedef struct {
    int stream;
    void *shared;
} Channel;

constexpr int SHARED_BYTES = 256;

typedef struct {
    int64_t id;
    Channel channel;
} Child;

// `environment` has NAME=VALUE lines, which go before this process's own. The child's stdout goes
// to stderr, so that what it prints cannot garble the data.
bool child_start(Child *child, const char *argument, const TextList *environment, Problem *problem);
// Kills the child and all that it started, without waiting.
void child_kill(const Child *child);
// Keeps the child and all that it started off the processors, or lets them run again.
void child_pause(const Child *child, bool paused);
// Kills and waits, though not for ever on one stuck in the kernel. Returns how it ended.
Label child_finish(Child *child);

// In the child. False if no parent started it so, or the parent is gone.
bool child_join_parent(Channel *channel);

// Waits up to `ns` until a channel has something to read or has ended, and says which have.
void channels_wait(const Channel *channels, bool *ready, size_t count, double ns);
// False once the other side is gone.
bool channel_send(const Channel *channel, const void *bytes, size_t length);
bool channel_receive(const Channel *channel, void *bytes, size_t length);

// The NAME=VALUE line that sets the same name as `line`, which may be just that name; or nullptr.
const char *environment_line(const TextList *environment, const char *line);

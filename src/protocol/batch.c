#include "protocol/batch.h"

#include <stdlib.h>
#include <string.h>

// Not zeroed: most of a message's room is never touched.
Request *batch_add(Batch *batch, RequestKind kind) {
    if (batch->count == batch->capacity) {
        batch->capacity = MAX(2 * batch->capacity, 8);
        batch->requests =
            require_memory(realloc(batch->requests, batch->capacity * sizeof(Request)));
        batch->replies = require_memory(realloc(batch->replies, batch->capacity * sizeof(Reply)));
    }
    batch->requests[batch->count].kind = kind;
    return &batch->requests[batch->count++];
}

void batch_clear(Batch *batch) {
    batch->count = 0;
}

void batch_free(Batch *batch) {
    free(batch->requests);
    free(batch->replies);
    *batch = (Batch){};
}

#define UP_TO(Struct, member) (offsetof(Struct, member) + sizeof((Struct *)0)->member)

static size_t request_bytes(const Request *request) {
    switch (request->kind) {
    case REQUEST_PREPARE:
        return UP_TO(Request, prepare);
    case REQUEST_RUN:
        return UP_TO(Request, run);
    case REQUEST_PROVE:
        return UP_TO(Request, prove);
    default:
        return sizeof *request;
    }
}

static size_t reply_bytes(RequestKind kind, const Reply *reply) {
    if (!reply->done) {
        return sizeof *reply;
    }
    switch (kind) {
    case REQUEST_PREPARE:
        return UP_TO(Reply, prepared);
    case REQUEST_RUN:
    case REQUEST_PROVE:
        return offsetof(Reply, samples.items) + reply->samples.count * sizeof(Sample);
    default:
        return offsetof(Reply, problem);
    }
}

// On the wire, a batch is its length and its messages, each of which starts with its own length.
static void pack(Bytes *wire, const void *message, size_t length) {
    bytes_append(wire, (const char *)&length, sizeof length);
    bytes_append(wire, message, length);
}

static size_t unpack(const char *wire, void *message) {
    size_t length = 0;
    memcpy(&length, wire, sizeof length);
    memcpy(message, wire + sizeof length, length);
    return sizeof length + length;
}

static Bytes wire_start(void) {
    Bytes wire = {};
    pack(&wire, "", 0);
    return wire;
}

static bool wire_send(const Channel *channel, Bytes wire) {
    const size_t length = wire.length - sizeof length;
    memcpy(wire.text, &length, sizeof length);
    const bool sent = channel_send(channel, wire.text, wire.length);
    free(wire.text);
    return sent;
}

// Free `wire->text` whatever the outcome.
static bool wire_receive(const Channel *channel, Bytes *wire) {
    *wire = (Bytes){};
    if (!channel_receive(channel, &wire->length, sizeof wire->length)) {
        return false;
    }
    wire->text = require_memory(malloc(wire->length + 1));
    return channel_receive(channel, wire->text, wire->length);
}

bool batch_send_requests(const Channel *channel, const Batch *batch) {
    Bytes wire = wire_start();
    for (size_t i = 0; i < batch->count; i++) {
        pack(&wire, &batch->requests[i], request_bytes(&batch->requests[i]));
    }
    return wire_send(channel, wire);
}

bool batch_receive_requests(const Channel *channel, Batch *batch) {
    Bytes wire;
    const bool received = wire_receive(channel, &wire);
    batch_clear(batch);
    for (size_t at = 0; received && at < wire.length;) {
        at += unpack(wire.text + at, batch_add(batch, REQUEST_RUN));
    }
    free(wire.text);
    return received;
}

bool batch_send_replies(const Channel *channel, const Batch *batch) {
    Bytes wire = wire_start();
    for (size_t i = 0; i < batch->count; i++) {
        pack(&wire, &batch->replies[i], reply_bytes(batch->requests[i].kind, &batch->replies[i]));
    }
    return wire_send(channel, wire);
}

bool batch_receive_replies(const Channel *channel, Batch *batch) {
    Bytes wire;
    const bool received = wire_receive(channel, &wire);
    for (size_t i = 0, at = 0; received && i < batch->count; i++) {
        at += unpack(wire.text + at, &batch->replies[i]);
    }
    free(wire.text);
    return received;
}

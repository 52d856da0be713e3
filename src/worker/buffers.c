#include "worker/buffers.h"

#include "base/units.h"
#include "os/clock.h"
#include "os/host_memory.h"
#include "worker/data.h"

#include <math.h>
#include <stdlib.h>

// For the driver's compiler, and for everything else that runs on the machine.
constexpr uint64_t HOST_RESERVE = 256 * MIB;
constexpr uint64_t SMALLEST_PAGE = 4 * KIB;
constexpr uint64_t LARGEST_BUFFER = 64 * GIB - KIB;

static void release_side(Session *session, Side *side) {
    for (uint32_t i = 0; i < side->count; i++) {
        buffer_release(side->buffers[i]);
    }
    if (side->count) {
        session->wiped_at_ns =
            fmax(session->wiped_at_ns, clock_ns()) +
            session->policy.wiping_ns_per_byte * (double)(side->count * side->bytes);
    }
    session->content.seed = side == session->sides ? 0 : session->content.seed;
    session->pool.is_settled &= side != session->sides;
    *side = (Side){};
}

static void release_area(const Session *session, HostArea *area) {
    if (!area->pinned_by) {
        free(area->memory);
    } else {
        Problem ignored;
        if (area->memory) {
            enqueue_unmap(&(Span){session->context, QUEUE_PLAIN, area->pinned_by, area->bytes},
                          area->memory, nullptr, &ignored);
        }
        buffer_release(area->pinned_by);
    }
    *area = (HostArea){};
}

static bool side_is_exact(const Side *side, const SideNeeds *needs) {
    return side->count == needs->count && side->bytes == needs->bytes;
}

static bool side_serves(const Side *side, const SideNeeds *needs) {
    return needs->count == 0 || side_is_exact(side, needs) ||
           (needs->at_least && side->count >= needs->count && side->bytes >= needs->bytes);
}

static bool area_is_exact(const Session *session, const Needs *needs, size_t i) {
    const HostArea *area = &session->host_areas[i];
    return area->bytes == needs->host_bytes[i] && (area->pinned_by != nullptr) == needs->pinned;
}

static bool all_are_served(const Session *session, const Needs *needs) {
    bool served = true;
    for (size_t i = 0; i < MOST_SIDES; i++) {
        served &= side_serves(&session->sides[i], &needs->sides[i]);
    }
    for (size_t i = 0; i < COUNT_OF(session->host_areas); i++) {
        served &= needs->host_bytes[i] == 0 || area_is_exact(session, needs, i);
    }
    return served;
}

// Leaves only what is exactly right, so that the total never exceeds what one point needs. Returns
// the bytes of host memory that the rest will take.
static uint64_t release_the_rest(Session *session, const Needs *needs) {
    uint64_t missing = 0;
    // Sides are made in order, so one that stayed would shift those before it from their usual
    // place.
    bool in_place = true;
    for (size_t i = 0; i < MOST_SIDES; i++) {
        const SideNeeds *side = &needs->sides[i];
        in_place &= side_is_exact(&session->sides[i], side);
        if (!in_place) {
            release_side(session, &session->sides[i]);
        }
        missing += session->policy.uses_host_memory && session->sides[i].state == SIDE_UNTOUCHED
                       ? side->count * side->bytes
                       : 0;
    }
    for (size_t i = 0; i < COUNT_OF(session->host_areas); i++) {
        if (!area_is_exact(session, needs, i)) {
            release_area(session, &session->host_areas[i]);
            missing += needs->host_bytes[i];
        }
    }
    return missing;
}

static bool within_device_limits(const DeviceInfo *device, const Needs *needs, Problem *problem) {
    const uint64_t largest =
        MIN(device->max_buffer_bytes ? device->max_buffer_bytes : SIZE_MAX, LARGEST_BUFFER);
    uint64_t total = 0;
    for (size_t i = 0; i < MOST_SIDES; i++) {
        total += needs->sides[i].count * needs->sides[i].bytes;
        if (needs->sides[i].bytes > largest) {
            return fail(problem, PROBLEM_NO_ROOM, "does not fit: a buffer may have at most %s",
                        format_size(largest).text);
        }
    }
    // The driver and the display need some too; overcommitted buffers end up in system memory.
    return !device->memory_bytes || total <= device->memory_bytes / 16 * 15 ||
           refuse_for_memory(device, problem);
}

static bool within_host_memory(uint64_t bytes, Problem *problem) {
    const uint64_t available = bytes ? host_memory_available("") : UINT64_MAX;
    return bytes + bytes / 8 + MIN(HOST_RESERVE, available / 2) <= available ||
           fail(problem, PROBLEM_NO_ROOM, "does not fit in the host memory that is free");
}

// A CPU's driver maps the buffer's own memory.
static void prefer_large_pages(const Session *session, Buffer buffer, uint64_t bytes) {
    const Span span = {session->context, QUEUE_PLAIN, buffer, bytes};
    void *memory = nullptr;
    Problem ignored;
    if (enqueue_map(&span, MAP_TO_READ, &memory, nullptr, &ignored)) {
        host_memory_prefer_large_pages(memory, bytes);
        enqueue_unmap(&span, memory, nullptr, &ignored);
    }
}

static bool allocate_side(Session *session, Side *side, const SideNeeds *needs, Problem *problem) {
    // Till then, the driver would place them around the old ones, and their speed depends on where.
    buffers_await_wiping(session);
    side->bytes = needs->bytes;
    for (; side->count < needs->count; side->count++) {
        Buffer *buffer = &side->buffers[side->count];
        if (!buffer_create(session->context, side->bytes, false, buffer, problem)) {
            return false;
        }
        if (session->policy.is_cpu) {
            prefer_large_pages(session, *buffer, side->bytes);
        }
    }
    return true;
}

// Filling makes a lazy driver allocate now, and keeps page faults out of the timings. For that, one
// element of each page is enough.
static bool fill_side(Session *session, Side *side, SideState state, Problem *problem) {
    const uint32_t stride = state == SIDE_FILLED ? 1 : SMALLEST_PAGE / FLOAT4_BYTES;
    const Region region = {side->buffers, side->count,
                           (uint32_t)((side->bytes / FLOAT4_BYTES + stride - 1) / stride),
                           .stride = stride};
    if (!data_fill(session, &region, session_fresh_seed(session), nullptr, problem)) {
        return false;
    }
    side->state = state;
    session->content.seed = side == session->sides ? 0 : session->content.seed;
    return true;
}

// A CPU's driver takes no page until it is touched, so a fill shows nothing about room. A GPU may
// compress what is left unfilled, and a partial write of that costs more.
static SideState state_needed(const Session *session, const Needs *needs, size_t side) {
    return !session->policy.is_cpu        ? SIDE_FILLED
           : needs->only_room             ? SIDE_UNTOUCHED
           : needs->sides[side].is_output ? SIDE_TOUCHED
                                          : SIDE_FILLED;
}

static bool allocate_area(Session *session, HostArea *area, uint64_t bytes, bool pinned,
                          Problem *problem) {
    area->bytes = bytes;
    if (pinned) {
        if (!buffer_create(session->context, bytes, true, &area->pinned_by, problem) ||
            !enqueue_map(&(Span){session->context, QUEUE_PLAIN, area->pinned_by, bytes},
                         MAP_BOTH_WAYS, &area->memory, nullptr, problem)) {
            return false;
        }
    } else {
        area->memory = aligned_alloc(KIB, (size_t)bytes);
        if (!area->memory) {
            return fail(problem, PROBLEM_ALLOCATION, "the host is out of memory");
        }
    }
    host_data_fill_alone(area->memory, bytes, session_fresh_seed(session));
    return true;
}

static bool allocate_missing(Session *session, const Needs *needs, Problem *problem) {
    bool allocated = true;
    for (size_t i = 0; allocated && i < MOST_SIDES; i++) {
        Side *side = &session->sides[i];
        const SideState state = state_needed(session, needs, i);
        allocated = needs->sides[i].count == 0 ||
                    ((side->count || allocate_side(session, side, &needs->sides[i], problem)) &&
                     (side->state >= state || fill_side(session, side, state, problem)));
    }
    for (size_t i = 0; allocated && i < COUNT_OF(session->host_areas); i++) {
        HostArea *area = &session->host_areas[i];
        allocated = needs->host_bytes[i] == 0 || area->bytes ||
                    allocate_area(session, area, needs->host_bytes[i], needs->pinned, problem);
    }
    return allocated;
}

bool buffers_reserve(Session *session, const Needs *needs, Problem *problem) {
    if (!all_are_served(session, needs) &&
        !(within_device_limits(&session->info, needs, problem) &&
          within_host_memory(release_the_rest(session, needs), problem))) {
        return false;
    }
    if (allocate_missing(session, needs, problem)) {
        return true;
    }
    if (problem->kind == PROBLEM_ALLOCATION || problem->kind == PROBLEM_NO_RESOURCES) {
        return buffers_give_up(session, problem);
    }
    buffers_release(session);
    return false;
}

void buffers_await_wiping(const Session *session) {
    sleep_ns(fmax(session->wiped_at_ns - clock_ns(), 0));
}

void buffers_release(Session *session) {
    release_the_rest(session, &(Needs){});
}

bool buffers_give_up(Session *session, Problem *problem) {
    buffers_release(session);
    return fail(problem, PROBLEM_NO_ROOM, "does not fit: %s", problem->text);
}

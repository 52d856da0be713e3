// Launching and proving a kernel.
#include "base/units.h"
#include "sequence.h"
#include "worker/buffers.h"
#include "worker/data.h"
#include "worker/programs.h"
#include "worker/trial.h"

// PoCL compiles a kernel once for grids under this, and once for the rest.
constexpr int LARGE_GRID = 1 << 16;
// From this size, a launch with nothing to do is a far cheaper first one than a real launch.
constexpr uint64_t WORTH_AN_IDLE_LAUNCH = 64 * MIB;

static const Operation *operation_of(const Trial *trial) {
    return &operations[trial->key.op];
}

// Inputs take the first sides. The next holds the output: the data written, or the sums of a read.
static const Side *output_side(const Trial *trial) {
    return &trial->session->sides[operation_of(trial)->inputs];
}

// Where the next launch starts, in bytes.
static uint64_t next_origin(const Trial *trial) {
    const uint64_t next = trial->session->pool.next;
    return key_is_cold(&trial->key) && next + trial->key.size <= trial->buffer_size ? next : 0;
}

// That the next launch will touch.
static Region region_of(const Trial *trial, const Side *side) {
    const Geometry *geometry = &trial->geometry;
    return (Region){side->buffers, geometry->pointers, geometry->elements, geometry->stride,
                    (uint32_t)(next_origin(trial) / FLOAT4_BYTES)};
}

static uint64_t whole_kib(uint64_t bytes) {
    return (bytes + KIB - 1) / KIB * KIB;
}

static bool reserve(Trial *trial, Problem *problem) {
    const Operation *operation = operation_of(trial);
    const Geometry *geometry = &trial->geometry;
    Needs needs = {.only_room = trial->purpose == FOR_FITTING};
    for (uint32_t side = 0; side < operation->inputs + operation->writes; side++) {
        needs.sides[side].count = geometry->pointers;
        needs.sides[side].is_output = side == operation->inputs;
        needs.sides[side].bytes = whole_kib(trial->buffer_size / geometry->pointers);
    }
    if (!operation->writes) {
        needs.sides[operation->inputs] = (SideNeeds){
            1, whole_kib(geometry->items * sizeof(uint32_t)), .at_least = true, .is_output = true};
    }
    return buffers_reserve(trial->session, &needs, problem);
}

static bool set_proof_arguments(const Trial *trial, uint32_t seed, bool report, Problem *problem) {
    return SET_NUMBERS(&trial->kernel, problem, {"seed", seed}, {"mask", 0},
                       {"key", report ? 0 : 1});
}

static bool set_arguments(Trial *trial, Problem *problem) {
    const Geometry *geometry = &trial->geometry;
    const Kernel *kernel = &trial->kernel;
    Session *session = trial->session;
    for (uint32_t i = 0; i < kernel->leading_buffers; i++) {
        Buffer buffer = session->sides[i / geometry->pointers].buffers[i % geometry->pointers];
        if (!kernel_set_leading_buffer(kernel, i, buffer, problem)) {
            return false;
        }
    }
    Buffer sums = operation_of(trial)->writes ? session->tally : output_side(trial)->buffers[0];
    return kernel_set_numbers(kernel, geometry->arguments, problem) &&
           kernel_set_buffer(kernel, "sums", sums, problem) &&
           set_proof_arguments(trial, session_fresh_seed(session), false, problem) &&
           (!geometry->local_bytes ||
            kernel_set_local_bytes(kernel, "table", geometry->local_bytes, problem));
}

static FirstLaunch *first_launch_of(const Trial *trial) {
    FOR_EACH (FirstLaunch, first, trial->session->first_launches) {
        if (first->kernel == trial->kernel.handle && first->group == trial->shape.group) {
            return first;
        }
    }
    FirstLaunch *first = LIST_ADD(&trial->session->first_launches);
    *first = (FirstLaunch){.kernel = trial->kernel.handle, .group = trial->shape.group};
    return first;
}

static bool aim(Trial *trial, Problem *problem) {
    if (!geometry_for(&trial->key, &trial->shape, &trial->session->info, &trial->geometry,
                      problem)) {
        return false;
    }
    const uint64_t most_items = first_launch_of(trial)->most_items;
    trial->primed = most_items >= (trial->geometry.items < LARGE_GRID ? 1 : LARGE_GRID);
    trial->bytes = trial->geometry.bytes;
    return reserve(trial, problem) && set_arguments(trial, problem);
}

static bool enqueue_grid(Trial *trial, uint64_t items, Queue queue, Event *event,
                         Problem *problem) {
    if (!trial->primed) {
        FirstLaunch *first = first_launch_of(trial);
        first->most_items = MAX(first->most_items, items);
    }
    return enqueue_kernel(trial->session->context, queue, &trial->kernel, items, trial->shape.group,
                          event, problem);
}

static bool take_next_part(Trial *trial, Problem *problem) {
    const uint64_t origin = next_origin(trial);
    trial->session->pool.next = origin + trial->key.size;
    return kernel_set_number(&trial->kernel, "origin",
                             (uint32_t)(origin / (trial->shape.width * sizeof(float))), problem);
}

static bool enqueue(Trial *trial, Queue queue, Event *event, Problem *problem) {
    Content *content = &trial->session->content;
    content->seed = operation_of(trial)->inputs == 0 ? 0 : content->seed;
    content->copied |= operation_of(trial)->writes;
    return (!key_is_cold(&trial->key) || take_next_part(trial, problem)) &&
           enqueue_grid(trial, trial->geometry.items, queue, event, problem);
}

// With a span of 0, no work-item of a grid has anything to do.
static bool launch_idle(Trial *trial, Problem *problem) {
    const uint64_t large_grid =
        (uint64_t)(LARGE_GRID / trial->shape.group + 1) * trial->shape.group;
    Event event = nullptr;
    if (!kernel_set_number(&trial->kernel, "span", 0, problem) ||
        !enqueue_grid(trial, MIN(trial->geometry.items, large_grid), QUEUE_PLAIN, &event,
                      problem) ||
        !event_wait(trial->session->context, QUEUE_PLAIN, event, problem)) {
        return false;
    }
    event_release(event);
    return aim(trial, problem);
}

static bool check_sums(const Trial *trial, uint32_t expected, Problem *problem) {
    uint32_t sum = 0;
    return data_sum(trial->session, output_side(trial)->buffers[0], trial->geometry.items, &sum,
                    problem) &&
           (sum == expected ||
            fail_on_wrong_data("the kernel did not read what the buffer holds", problem));
}

static Content unknown_content(const Trial *trial) {
    return (Content){.elements = trial->geometry.elements, .stride = trial->geometry.stride};
}

// An input is fresh until a launch has turned it into the kind of output that is to be checked.
// So what a write has just proved also serves for a copy, and then for a read.
static bool input_is_fresh(const Trial *trial) {
    const Content *content = &trial->session->content;
    return operation_of(trial)->inputs == 1 && content->seed && !key_is_cold(&trial->key) &&
           content->elements == trial->geometry.elements &&
           content->stride == trial->geometry.stride &&
           !(operation_of(trial)->writes ? content->copied : content->summed);
}

// A fresh seed changes every word, so nothing left by an earlier launch can pass.
static bool refresh_inputs(Trial *trial, Problem *problem) {
    Session *session = trial->session;
    Content *content = &session->content;
    const uint32_t seed = session_fresh_seed(session);
    *content = unknown_content(trial);
    for (uint32_t side = 0; side < operation_of(trial)->inputs; side++) {
        const Region input = region_of(trial, &session->sides[side]);
        if (!data_fill(session, &input, side ? SECOND_SEED(seed) : seed,
                       side ? nullptr : &content->sum, problem)) {
            return false;
        }
    }
    content->seed = seed;
    return true;
}

static bool check_output(Trial *trial, const Region *output, uint32_t seed, Problem *problem) {
    Session *session = trial->session;
    const Operation *operation = operation_of(trial);
    if (!operation->writes) {
        return check_sums(trial, session->content.sum * trial->geometry.times_read + seed, problem);
    }
    const Expectation expected = {seed, {operation->weights[0], operation->weights[1]}, false};
    Content written = unknown_content(trial);
    if (!data_check(session, output, &expected, &written.sum, problem)) {
        return false;
    }
    written.seed = seed;
    Side *side = &session->sides[operation->inputs];
    side->state =
        (uint64_t)output->elements * FLOAT4_BYTES == side->bytes ? SIDE_FILLED : side->state;
    session->content = operation->inputs == 0 ? written : session->content;
    return true;
}

static bool launch_over_data(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem) {
    if (!mode.proof) {
        return trial_launch_command(trial, mode, sample, problem);
    }
    Session *session = trial->session;
    if (!input_is_fresh(trial) && !refresh_inputs(trial, problem)) {
        return false;
    }
    const uint32_t seed = session->content.seed;
    session->content.summed |= !operation_of(trial)->writes;
    const Region output = region_of(trial, output_side(trial));
    const bool proved = set_proof_arguments(trial, seed, true, problem) &&
                        trial_launch_command(trial, mode, sample, problem) &&
                        set_proof_arguments(trial, session_fresh_seed(session), false, problem) &&
                        check_output(trial, &output, seed, problem);
    // What is known of one part of a pool says nothing of the rest.
    session->content.seed = key_is_cold(&trial->key) ? 0 : session->content.seed;
    return proved;
}

static uint32_t chain_word(const Trial *trial) {
    const uint32_t nodes = trial->geometry.elements;
    return shuffled((uint32_t)(trial->chain_position % nodes), nodes, bits_to_count(nodes)) *
           trial->geometry.stride;
}

// Each launch goes on where the last one stopped, or it would find its own loads in the cache.
static bool launch_along_chain(Trial *trial, LaunchMode mode, Sample *sample, Problem *problem) {
    const uint32_t start = chain_word(trial);
    const uint32_t seed = session_fresh_seed(trial->session);
    trial->chain_position += trial->bytes / sizeof(uint32_t);
    return kernel_set_number(&trial->kernel, "start", start, problem) &&
           set_proof_arguments(trial, seed, mode.proof, problem) &&
           trial_launch_command(trial, mode, sample, problem) &&
           (!mode.proof || check_sums(trial, chain_word(trial) + seed, problem));
}

static bool link_chain(Trial *trial, Problem *problem) {
    const Region nodes = region_of(trial, &trial->session->sides[0]);
    trial->session->content.seed = 0;
    return data_link_chain(trial->session, &nodes, problem);
}

// One lap of the pool, in order. Without it, parts ahead could be in a cache, and writes could
// land in one without having to push out earlier ones.
static bool settle_pool(Trial *trial, Problem *problem) {
    constexpr int PARTS = 8;
    Pool *pool = &trial->session->pool;
    if (trial->buffer_size / (trial->shape.width * sizeof(float)) > UINT32_MAX) {
        return fail(problem, PROBLEM_NO_ROOM, "does not fit: beyond what this kernel can index");
    }
    if (pool->is_settled && pool->op == trial->key.op &&
        (pool->streaming == trial->shape.streaming || trial->purpose == FOR_SCREENING)) {
        return true;
    }
    const uint64_t size = trial->key.size;
    trial->key.size = MAX(trial->buffer_size / PARTS / KIB, 1) * KIB;
    *pool = (Pool){.op = trial->key.op, .streaming = trial->shape.streaming};
    bool settled = aim(trial, problem);
    for (int part = 0; settled && part < PARTS; part++) {
        Sample unused;
        settled = trial_launch(trial, LAUNCH_PLAIN, &unused, problem);
    }
    trial->key.size = size;
    pool->is_settled = settled;
    return settled && aim(trial, problem);
}

static uint32_t power_of_two_below(uint32_t value) {
    return UINT32_C(1) << (31 - __builtin_clz(value));
}

bool kernel_trial_prepare(Trial *trial, Problem *problem) {
    const KernelSpec spec = kernel_spec(&trial->key, &trial->shape);
    if (!programs_find(trial->session, &spec, trial->key.pattern == PATTERN_TUNED, &trial->kernel,
                       problem)) {
        return false;
    }
    if (spec.required_group > trial->kernel.group_limit) {
        return fail(problem, PROBLEM_UNSUPPORTED, "does not fit: the kernel allows groups of %u",
                    trial->kernel.group_limit);
    }
    if (trial->shape.group > trial->kernel.group_limit) {
        trial->shape.group = power_of_two_below(trial->kernel.group_limit);
    }
    const bool chain = trial->shape.layout == LAYOUT_CHAIN;
    trial->needs_repeats = key_has_repeats(&trial->key) && trial->shape.repeats == 0;
    trial->shape.repeats += trial->needs_repeats;
    trial->aim = aim;
    trial->enqueue = enqueue;
    trial->launch = chain ? launch_along_chain : launch_over_data;
    trial->launch_queued = chain ? nullptr : trial_queue_commands;
    trial->has_profiler = context_has_profiler(trial->session->context);
    if (!aim(trial, problem)) {
        return false;
    }
    if (key_is_cold(&trial->key)) {
        return settle_pool(trial, problem);
    }
    const bool needs_idle_launch = !trial->primed && trial->purpose != FOR_FITTING &&
                                   trial->shape.layout == LAYOUT_GRID &&
                                   trial->key.size >= WORTH_AN_IDLE_LAUNCH;
    return chain ? link_chain(trial, problem) : !needs_idle_launch || launch_idle(trial, problem);
}

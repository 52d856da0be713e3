#include "worker/data.h"

#include "base/units.h"
#include "os/clock.h"
#include "sequence.h"

#include <math.h>

constexpr int MOST_GROUPS = 2048;
constexpr int HELPER_GROUP = 256;
constexpr int LEAST_SHARE = 1024;
constexpr int HOST_SUM_WORDS = 4096;
// Mesa's CPU device cuts a loop short after 65,535 turns.
constexpr int LONGEST_LOOP = 1 << 15;
// Enough lines for the largest caches.
constexpr int MOST_VISITED = 1 << 21;

// Some drivers reset a GPU that stays busy for half a second.
constexpr double batch_target_ns = 100 * MILLISECOND;

typedef struct {
    uint32_t count;
    uint32_t sum;
} Tally;

// One helper's work on a region, which may take several launches.
typedef struct {
    Helper helper;
    const Region *region;
    Expectation expected;
    uint32_t nodes;   // of a chain
    uint32_t skipped; // those before the region
    uint32_t tally_start;
    bool started;
    uint64_t batch_bytes;
    double batch_start_ns;
    Event events[MAX_STREAMS]; // a batch has at most one launch for each buffer
    size_t event_count;
} Pass;

Region region_of_bytes(const Buffer *buffer, uint64_t bytes) {
    return (Region){buffer, 1, (uint32_t)(bytes / FLOAT4_BYTES), .stride = 1};
}

Expectation plain_data(uint32_t seed) {
    return (Expectation){.seed = seed, .weights = {1, 0}};
}

bool fail_on_wrong_data(const char *detail, Problem *problem) {
    return fail(problem, PROBLEM_WRONG_DATA, "wrong data: %s", detail);
}

bool data_init(Session *session, Problem *problem) {
    return buffer_create(session->context, MOST_GROUPS * sizeof(Tally), false, &session->tally,
                         problem);
}

static uint32_t group_size(const Session *session, Helper helper) {
    return session->policy.is_cpu ? 1 : MIN(session->helpers[helper].group_limit, HELPER_GROUP);
}

static uint32_t group_count(const Session *session, const Pass *pass) {
    // A CPU gets many shares, which keeps its loops short.
    const uint32_t wanted = pass->helper == HELPER_VISIT ? 1
                            : session->policy.is_cpu     ? MOST_GROUPS
                                                         : 8 * compute_units_of(&session->info);
    return MIN(MIN(wanted, MOST_GROUPS), pass->region->elements / LEAST_SHARE + 1);
}

// The seed that continues a sequence in buffer number `buffer`.
static uint32_t seed_in_buffer(const Region *region, uint32_t buffer, uint32_t seed) {
    return seed + buffer * region->elements * 4 * WORD_STEP;
}

static bool set_own_arguments(const Kernel *kernel, const Pass *pass, uint32_t buffer,
                              Problem *problem) {
    const Region *region = pass->region;
    const Expectation *expected = &pass->expected;
    const uint32_t seed = seed_in_buffer(region, buffer, expected->seed);
    switch (pass->helper) {
    case HELPER_FILL:
        return kernel_set_number(kernel, "seed", seed, problem);
    case HELPER_AUDIT:
        return SET_NUMBERS(
            kernel, problem, {"index_mask", expected->one_vector ? 0 : UINT32_MAX}, {"seed", seed},
            {"weight", expected->weights[0]},
            {"second_seed", seed_in_buffer(region, buffer, SECOND_SEED(expected->seed))},
            {"second_weight", expected->weights[1]});
    default:
        return SET_NUMBERS(kernel, problem, {"nodes", pass->nodes},
                           {"bits", bits_to_count(pass->nodes)}, {"skipped", pass->skipped});
    }
}

static bool enqueue(Session *session, Pass *pass, uint32_t buffer, uint32_t first, uint32_t end,
                    Problem *problem) {
    const Region *region = pass->region;
    const Kernel *kernel = &session->helpers[pass->helper];
    const uint32_t tally_start = pass->started ? 0 : pass->tally_start;
    const uint32_t group = group_size(session, pass->helper);
    const uint32_t items = group * group_count(session, pass);
    pass->started = true;
    return kernel_set_buffer(kernel, "data", region->buffers[buffer], problem) &&
           kernel_set_buffer(kernel, "tally", session->tally, problem) &&
           SET_NUMBERS(kernel, problem, {"tally_start", tally_start}, {"first", first},
                       {"end", end}, {"stride", region->stride}) &&
           set_own_arguments(kernel, pass, buffer, problem) &&
           enqueue_kernel(session->context, QUEUE_PLAIN, kernel, items, group,
                          &pass->events[pass->event_count++], problem);
}

// Only its event tells of a launch that found no room.
static bool await_launches(const Session *session, Pass *pass, Problem *problem) {
    for (size_t i = 0; i < pass->event_count; i++) {
        if (!event_wait(session->context, QUEUE_PLAIN, pass->events[i], problem)) {
            return false;
        }
        event_release(pass->events[i]);
    }
    pass->event_count = 0;
    return true;
}

// Waits for a full batch, and sizes the next from its time.
static bool end_batch(Session *session, Pass *pass, Problem *problem) {
    if (!await_launches(session, pass, problem)) {
        return false;
    }
    const double growth = fmin(batch_target_ns / (clock_ns() - pass->batch_start_ns), 4);
    session->helper_batch_bytes =
        (uint64_t)fmax(fmin((double)session->helper_batch_bytes * growth, 4.0 * GIB), MIB);
    pass->batch_bytes = 0;
    pass->batch_start_ns = clock_ns();
    return true;
}

static bool run_pass(Session *session, Pass pass, Tally *total, Problem *problem) {
    const Region *region = pass.region;
    pass.tally_start = session_fresh_seed(session);
    pass.batch_start_ns = clock_ns();
    // A scattered element costs a whole line of memory, and more for its address.
    const uint64_t cost = (uint64_t)FLOAT4_BYTES * MIN(region->stride, 16);
    for (uint32_t buffer = 0; buffer < region->buffer_count; buffer++) {
        for (uint32_t first = 0, end = 0; first < region->elements; first = end) {
            const uint64_t room = ((session->helper_batch_bytes - pass.batch_bytes) / cost | 3) + 1;
            end = (uint32_t)MIN(first + room, region->elements);
            pass.batch_bytes += (end - first) * cost;
            if (!enqueue(session, &pass, buffer, region->first + first, region->first + end,
                         problem) ||
                (pass.batch_bytes >= session->helper_batch_bytes &&
                 !end_batch(session, &pass, problem))) {
                return false;
            }
        }
    }
    Tally tallies[MOST_GROUPS] = {};
    const uint32_t groups = group_count(session, &pass);
    if (!buffer_read(session->context, session->tally, 0, groups * sizeof *tallies, tallies,
                     problem) ||
        !await_launches(session, &pass, problem)) {
        return false;
    }
    *total = (Tally){};
    for (uint32_t group = 0; group < groups; group++) {
        total->count += tallies[group].count - pass.tally_start;
        total->sum += tallies[group].sum - pass.tally_start;
    }
    return true;
}

static bool covers(const Tally *tally, const Region *region) {
    return tally->count == region->elements * region->buffer_count;
}

static bool prepare(Session *session, Pass pass, uint32_t *sum, Problem *problem) {
    Tally tally;
    if (!run_pass(session, pass, &tally, problem)) {
        return false;
    }
    if (sum) {
        *sum = tally.sum;
    }
    return covers(&tally, pass.region) ||
           fail_on_wrong_data("the driver did not run all of the kernel that makes the data",
                              problem);
}

bool data_fill(Session *session, const Region *region, uint32_t seed, uint32_t *sum,
               Problem *problem) {
    return prepare(session, (Pass){HELPER_FILL, region, .expected = plain_data(seed)}, sum,
                   problem);
}

bool data_link_chain(Session *session, const Region *nodes, Problem *problem) {
    Pass pass = {HELPER_LINK, nodes, .nodes = nodes->elements};
    bool ready = prepare(session, pass, nullptr, problem);
    Region piece = *nodes;
    pass = (Pass){HELPER_VISIT, &piece, .nodes = pass.nodes,
                  .skipped = pass.nodes - MIN(pass.nodes, MOST_VISITED)};
    for (; ready && pass.skipped < pass.nodes; pass.skipped += piece.elements) {
        piece.elements =
            MIN(pass.nodes - pass.skipped, LONGEST_LOOP * group_size(session, HELPER_VISIT));
        ready = prepare(session, pass, nullptr, problem);
    }
    return ready;
}

// The kernel and its auditor come from one compiler, so the host looks at the last vector itself.
static bool spot_check(const Session *session, const Region *region, const Expectation *expected,
                       Problem *problem) {
    const uint32_t buffer = region->buffer_count - 1;
    const uint64_t index = (uint64_t)(region->first + region->elements - 1) * region->stride;
    uint32_t words[4] = {};
    if (!buffer_read(session->context, region->buffers[buffer], index * FLOAT4_BYTES, sizeof words,
                     words, problem)) {
        return false;
    }
    for (uint32_t lane = 0; lane < 4; lane++) {
        const uint32_t word = (expected->one_vector ? 0 : (uint32_t)index * 4) + lane;
        const uint32_t counter = seed_in_buffer(region, buffer, word * WORD_STEP);
        if (words[lane] !=
            expected->weights[0] * SCRAMBLE(counter + expected->seed) +
                expected->weights[1] * SCRAMBLE(counter + SECOND_SEED(expected->seed))) {
            return fail_on_wrong_data("the host reads other values than the kernels do", problem);
        }
    }
    return true;
}

bool data_check(Session *session, const Region *region, const Expectation *expected, uint32_t *sum,
                Problem *problem) {
    Tally tally;
    if (!run_pass(session, (Pass){HELPER_AUDIT, region, .expected = *expected}, &tally, problem)) {
        return false;
    }
    if (sum) {
        *sum = tally.sum;
    }
    return (covers(&tally, region) ||
            fail_on_wrong_data("the buffer does not hold what should have been written",
                               problem)) &&
           spot_check(session, region, expected, problem);
}

bool data_sum(Session *session, Buffer buffer, uint64_t words, uint32_t *sum, Problem *problem) {
    const Region on_device = {&buffer, 1, words > HOST_SUM_WORDS ? (uint32_t)(words / 4) : 0,
                              .stride = 1};
    const uint64_t done = (uint64_t)on_device.elements * 4;
    Tally tally = {};
    uint32_t rest[HOST_SUM_WORDS] = {};
    if ((done > 0 && !run_pass(session, (Pass){HELPER_AUDIT, &on_device, .expected = plain_data(0)},
                               &tally, problem)) ||
        (done < words && !buffer_read(session->context, buffer, done * sizeof *rest,
                                      (size_t)(words - done) * sizeof *rest, rest, problem))) {
        return false;
    }
    *sum = tally.sum;
    for (uint64_t i = 0; i < words - done; i++) {
        *sum += rest[i];
    }
    return true;
}

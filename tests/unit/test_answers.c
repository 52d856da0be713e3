// What a run on the simulated clock adds to its range, and what follows from its points.
#include "analysis/estimate.h"
#include "analysis/pointers.h"
#include "analysis/summary.h"
#include "base/units.h"
#include "report/placing.h"
#include "support/simulated_device.h"
#include "support/testing.h"

#include <stdlib.h>

static const Settings tuned_to_1m = {.max_size = MIB, .patterns = BIT(PATTERN_TUNED)};

#define assert_within(value, expected, share) assert_near((value) / (expected), 1, share)

TEST(a_short_range_gets_the_default_runs_points_of_memory) {
    Result result = {};
    simulate_gpu();
    const DeviceRun *run = measure_simulated(&result, tuned_to_1m);
    for (Op op = OP_READ; op <= OP_COPY; op++) {
        assert_int_equal(run->summary[op].size, MIB);
        assert_int_equal(run->memory[op].size, GIB);
        assert_true(memory_point(run, op)->is_reference);
    }
    simulate_gpu();
    const double gbps = run->memory[OP_COPY].gbps;
    run = measure_simulated(&result, (Settings){.quick = true});
    assert_ptr_equal(memory_point(run, OP_COPY), headline_point(run, OP_COPY));
    assert_within(run->memory[OP_COPY].gbps, gbps, 0.001);
    result_free(&result);
}

TEST(a_cpus_reference_is_four_times_its_cache_and_every_pool_has_a_long_lap) {
    Result result = {};
    simulate_cpu();
    const DeviceRun *run = measure_simulated(&result, (Settings){.min_size = MIB,
                                                                 .max_size = 127 * MIB,
                                                                 .steps = 3,
                                                                 .ops = BIT(OP_READ),
                                                                 .patterns = BIT(PATTERN_TUNED),
                                                                 .rounds = 1});
    assert_int_equal(run->memory[OP_READ].size, 128 * MIB);
    size_t cold = 0;
    FOR_EACH (const Point, point, run->points) {
        if (key_is_cold(&point->key)) {
            assert_true(point->pool_bytes / point->key.size * point->key.size >= 128 * MIB / 5 * 4);
            cold++;
        }
    }
    assert_int_equal(cold, 22);
    result_free(&result);
}

static double slow_from_256m(const LaunchRecord *launch) {
    return launch->key.size >= 256 * MIB ? 1.2 : 1;
}

TEST(the_model_finds_each_timers_fixed_cost_and_is_withheld_where_no_line_fits) {
    Result result = {};
    simulate_gpu();
    const Settings reads = {.ops = BIT(OP_READ), .patterns = BIT(PATTERN_TUNED)};
    const TimeModel *models = measure_simulated(&result, reads)->models[OP_READ];
    assert_within(models[TIMER_PROFILER].fixed_ns, 2000, 0.03);
    assert_within(models[TIMER_HOST].fixed_ns, 12000, 0.01);
    assert_within(models[TIMER_PROFILER].gbps, 3000, 0.005);
    assert_within(models[TIMER_HOST].gbps, 3000, 0.005);
    simulate_gpu();
    simulated.slowness = slow_from_256m;
    models = measure_simulated(&result, reads)->models[OP_READ];
    assert_true(isnan(models[TIMER_PROFILER].gbps) && isnan(models[TIMER_HOST].gbps));
    result_free(&result);
}

static double cached_up_to_32m(const LaunchRecord *launch) {
    return launch->key.size <= 32 * MIB && !key_is_cold(&launch->key) ? 0.5 : 1;
}

TEST(an_estimate_follows_the_curves_and_guesses_no_warm_time_across_a_gap) {
    Result result = {};
    simulate_gpu();
    simulated.slowness = cached_up_to_32m;
    const DeviceRun *run = measure_simulated(&result, (Settings){.patterns = BIT(PATTERN_TUNED)});
    for (uint64_t bytes = 100 * KIB; bytes < TIB; bytes = bytes * 7 + 1) {
        const Estimate estimate = estimate_make(run, &(Workload){bytes, bytes / 3, NAN});
        const double moving_ns = (double)bytes * 4 / 3 / 3000;
        assert_within(estimate.ns[DATA_COLD][TIMER_HOST], 12000 + moving_ns, 0.01);
        if (bytes < 24 * MIB || bytes > 128 * MIB) {
            assert_within(estimate.ns[DATA_WARM][TIMER_HOST],
                          12000 + moving_ns / (bytes < 24 * MIB ? 2 : 1), 0.01);
        }
    }
    simulate_gpu();
    run = measure_simulated(&result, tuned_to_1m);
    const Estimate estimate = estimate_make(run, &(Workload){40 * MIB, 0, NAN});
    assert_within(estimate.ns[DATA_COLD][TIMER_HOST], 12000 + 40.0 * MIB / 3000, 0.01);
    assert_true(isnan(estimate.ns[DATA_WARM][TIMER_HOST]));
    result_free(&result);
}

TEST(one_pointer_and_many_run_next_to_each_other_and_take_turns_to_go_first) {
    Result result = {};
    simulate_gpu();
    measure_simulated(&result, (Settings){.sizes = {1, {MIB}}, .ops = BIT(OP_READ), .rounds = 4});
    const LaunchRecord *before = simulated.launches.items;
    uint32_t turns = 0;
    FOR_EACH (const LaunchRecord, launch, simulated.launches) {
        if (launch->key.streams == 16 && before->key.streams == 16 &&
            launch->key.pattern != before->key.pattern && launch->worker == before->worker) {
            assert_int_equal(before->key.pattern, turns++ % 2 ? PATTERN_MULTI : PATTERN_STRIDED);
        }
        before = launch;
    }
    assert_int_equal(turns, 4);
    result_free(&result);
}

// Each worker has a speed of its own, and many pointers are slower under 8 MiB.
static double drifting(const LaunchRecord *launch) {
    return (1 + launch->worker % 3) *
           (launch->key.pattern == PATTERN_MULTI && launch->key.size < 8 * MIB ? 1.4 : 1);
}

TEST(drift_between_rounds_neither_hides_a_winner_nor_makes_one) {
    Result result = {};
    simulate_cpu();
    simulated.slowness = drifting;
    const DeviceRun *run = measure_simulated(&result, (Settings){.min_size = MIB,
                                                                 .max_size = 64 * MIB,
                                                                 .ops = BIT(OP_READ),
                                                                 .data = BIT(DATA_WARM)});
    DuelList duels = duels_of(run, OP_READ, contest_streams(run), TIMER_PROFILER);
    assert_int_equal(duels.count, 7);
    FOR_EACH (const Duel, duel, duels) {
        assert_int_equal(duel->winner, duel->one->key.size < 8 * MIB ? WINNER_ONE : WINNER_NEITHER);
    }
    free(duels.items);
    result_free(&result);
}

static double held_up_now_and_then(const LaunchRecord *launch) {
    static uint32_t count;
    return launch->key.size == GIB && ++count % 30 == 0 ? 8 : 1;
}

static double held_up_often(const LaunchRecord *launch) {
    static uint32_t count;
    return launch->key.size == GIB && ++count % 3 == 0 ? 8 : 1;
}

TEST(many_launches_that_are_held_up_make_a_device_busy_and_a_few_do_not) {
    for (int often = 0; often <= 1; often++) {
        Result result = {};
        simulate_gpu();
        simulated.slowness = often ? held_up_often : held_up_now_and_then;
        const DeviceRun *run = measure_simulated(&result, (Settings){.quick = true});
        assert_int_equal(notices_have(&run->warnings, PROBLEM_BUSY), often);
        result_free(&result);
    }
}

TEST(labels_cover_no_curve_and_no_other_label) {
    Room room = {.frame = {0, 0, 1000, 600}};
    Box boxes[3];
    for (int kind = 0; kind < 3; kind++) {
        room_add_line(&room, (Dot){{0, 590}, kind, true}, (Spot){1000, 20 + 15 * kind});
    }
    for (int kind = 0; kind < 3; kind++) {
        Spot anchor;
        const Box *box = &boxes[kind];
        assert_true(room_place_label(&room, kind, (Spot){200, 22}, &boxes[kind], &anchor));
        FOR_EACH (const Dot, dot, room.dots) {
            assert_false(dot->at.x > box->left && dot->at.x < box->right && dot->at.y > box->top &&
                         dot->at.y < box->bottom);
        }
        for (const Box *other = boxes; other < box; other++) {
            assert_true(other->right < box->left || box->right < other->left ||
                        other->bottom < box->top || box->bottom < other->top);
        }
    }
    room_free(&room);
    double heights[] = {10, 10, 11, 300};
    spread_apart(heights, COUNT_OF(heights), 30, 0, 600);
    assert_true(heights[0] >= 0 && heights[1] - heights[0] > 29 && heights[2] - heights[1] > 29);
    assert_true(heights[3] == 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_range_gets_the_default_runs_points_of_memory),
        cmocka_unit_test(a_cpus_reference_is_four_times_its_cache_and_every_pool_has_a_long_lap),
        cmocka_unit_test(the_model_finds_each_timers_fixed_cost_and_is_withheld_where_no_line_fits),
        cmocka_unit_test(an_estimate_follows_the_curves_and_guesses_no_warm_time_across_a_gap),
        cmocka_unit_test(one_pointer_and_many_run_next_to_each_other_and_take_turns_to_go_first),
        cmocka_unit_test(drift_between_rounds_neither_hides_a_winner_nor_makes_one),
        cmocka_unit_test(many_launches_that_are_held_up_make_a_device_busy_and_a_few_do_not),
        cmocka_unit_test(labels_cover_no_curve_and_no_other_label),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

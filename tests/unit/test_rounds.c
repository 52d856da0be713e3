// Whole runs on a simulated clock: their order, their budgets and their workers.
#include "base/units.h"
#include "os/clock.h"
#include "runner/plan.h"
#include "runner/schedule.h"
#include "support/simulated_device.h"
#include "support/testing.h"

#include <stdlib.h>

static Result result;

static DeviceRun *measure(Settings given) {
    result_free(&result);
    return measure_simulated(&result, given);
}

static Settings one_point(Op op, uint64_t size, uint32_t rounds) {
    return (Settings){.sizes = {1, {size}},
                      .ops = BIT(op),
                      .patterns = BIT(PATTERN_STRIDED),
                      .streams = {1, {1}},
                      .data = BIT(DATA_WARM),
                      .rounds = rounds};
}

static void assert_true_figures(const DeviceRun *run) {
    FOR_EACH (const Point, point, run->points) {
        const double ns = 2000 + (double)point->bytes / simulated.gbps;
        assert_int_equal(point->status, STATUS_OK);
        assert_near(point_launch_ns(point, TIMER_PROFILER), ns, simulated.tick_ns);
        assert_near(point_launch_ns(point, TIMER_HOST) / (ns + simulated.launch_ns), 1, 0.004);
        assert_true(point->timings[TIMER_PROFILER].round_count >= MIN(result.settings.rounds, 2));
    }
}

TEST(both_timers_are_true_at_any_speed_however_slow_the_compiler) {
    for (int i = 0; i < 8; i++) {
        (i % 2 ? simulate_cpu : simulate_gpu)();
        simulated.compile_ns = 70 * MILLISECOND;
        simulated.gbps /= i & 2 ? 10 : 1;
        assert_true_figures(measure((Settings){.rounds = i & 4 ? 1 : 3}));
    }
}

TEST(each_sample_is_a_proof_or_has_one_after_it) {
    for (int i = 0; i < 2; i++) {
        (i ? simulate_cpu : simulate_gpu)();
        const DeviceRun *run = measure((Settings){});
        size_t proofs = 0;
        FOR_EACH (const LaunchRecord, launch, simulated.launches) {
            const bool is_last =
                launch + 1 == simulated.launches.items + simulated.launches.count ||
                key_compare(&launch[1].key, &launch->key) != 0;
            assert_true(launch->mode.proof || !is_last || launch->purpose != FOR_MEASURING);
            proofs += launch->mode.proof;
        }
        assert_int_equal(run->verification.launches, simulated.launches.count);
        assert_int_equal(run->verification.verified_launches, proofs);
        assert_true(proofs > 8 * run->points.count);
    }
}

static size_t period;
static size_t phase;

static bool now_and_then(const LaunchRecord *) {
    return simulated.launches.count % period == phase;
}

TEST(no_regular_fault_slips_through) {
    for (period = 2; period <= 16; period++) {
        for (phase = 0; phase < period; phase++) {
            (phase % 2 ? simulate_cpu : simulate_gpu)();
            simulated.goes_wrong = now_and_then;
            assert_int_equal(measure(one_point(period % 3, 4 * MIB, 1))->points.items->status,
                             STATUS_FAILED);
        }
    }
}

static double cold_for_90_ms(const LaunchRecord *launch) {
    return launch->worked_ns < 90 * MILLISECOND ? 1.1 : 1;
}

TEST(a_headline_waits_for_load_and_not_for_the_compiler) {
    simulate_gpu();
    simulated.compile_ns = 200 * MILLISECOND;
    simulated.slowness = cold_for_90_ms;
    assert_true_figures(measure((Settings){.quick = true, .rounds = 1}));
}

TEST(a_slow_point_takes_one_launch_for_both_timers_and_sits_out_every_other_round) {
    simulate_cpu();
    Settings settings = one_point(OP_WRITE, GIB, 5);
    settings.sizes = (NumberList){2, {512 * MIB, GIB}};
    const Point *point = measure(settings)->points.items + 1;
    assert_int_equal(point->timings[TIMER_HOST].round_count, 3);
    assert_int_equal(point->timings[TIMER_PROFILER].round_count, 3);
    size_t launches = 0;
    FOR_EACH (const LaunchRecord, launch, simulated.launches) {
        launches += launch->key.size == GIB && launch->worker > 1;
    }
    assert_int_equal(launches, 2);
}

static size_t hiccup_at;

static double one_hiccup(const LaunchRecord *) {
    return simulated.launches.count == hiccup_at ? 3 : 1;
}

TEST(one_slow_launch_is_no_figure_even_in_a_single_round) {
    for (hiccup_at = 0; hiccup_at < 5; hiccup_at++) {
        simulate_cpu();
        simulated.slowness = one_hiccup;
        assert_true_figures(measure(one_point(OP_WRITE, GIB, 1)));
    }
}

static double one_stall(const LaunchRecord *launch) {
    static size_t seen;
    seen = launch->key.size < 4 * MIB ? 0 : seen + 1;
    return seen == hiccup_at && launch->worker == 1 ? 500 : 1;
}

TEST(a_stall_does_not_make_a_short_point_seem_slow) {
    for (hiccup_at = 1; hiccup_at < 6; hiccup_at++) {
        simulate_cpu();
        simulated.slowness = one_stall;
        Settings settings = one_point(OP_WRITE, 0, 3);
        settings.sizes = (NumberList){2, {KIB, 4 * MIB}};
        const DeviceRun *run = measure(settings);
        assert_true_figures(run);
        assert_true(run->points.items[1].timings[TIMER_HOST].round_ns[0] < MILLISECOND);
    }
}

static double first_round_is_slow(const LaunchRecord *launch) {
    return launch->worker == 1 ? 2 : 1;
}

TEST(a_slow_point_whose_rounds_differ_gets_the_third) {
    simulate_cpu();
    simulated.slowness = first_round_is_slow;
    assert_true_figures(measure(one_point(OP_WRITE, GIB, 3)));
}

TEST(workers_open_together_but_measure_in_turns) {
    simulate_gpu();
    measure(one_point(OP_COPY, MIB, 5));
    assert_int_equal(simulated.openings, 5);
    assert_int_equal(simulated.most_seen_open, 3);
    uint32_t worker = 1;
    FOR_EACH (const LaunchRecord, launch, simulated.launches) {
        assert_in_range(launch->worker - worker, 0, 1);
        worker = launch->worker;
    }
    assert_int_equal(worker, 5);
}

TEST(they_open_alone_where_memory_may_be_short) {
    simulate_gpu();
    measure(one_point(OP_COPY, 21 * GIB, 3));
    assert_int_equal(simulated.most_seen_open, 1);
    simulate_gpu();
    measure((Settings){.sizes = {1, {21 * GIB}}, .patterns = BIT(PATTERN_SPARSE)});
    assert_int_equal(simulated.most_seen_open, 1);
}

TEST(a_device_that_admits_fewer_still_gets_every_round) {
    for (uint32_t i = 0; i < 4; i++) {
        simulate_gpu();
        simulated.most_open = 1 + i / 2;
        simulated.makes_others_wait = i % 2;
        const DeviceRun *run = measure(one_point(OP_READ, MIB, 4));
        assert_int_equal(run->points.items->timings[TIMER_HOST].round_count, 4);
        assert_int_equal(run->faults.count, 0);
        assert_true(clock_ns() < 2 * SECOND);
    }
}

static DeviceRun planned(Settings given) {
    simulate_gpu();
    const Settings settings = settings_completed(&given);
    return (DeviceRun){simulated.info, .points = plan_points(&settings, &simulated.info,
                                                             (uint64_t[SWEEP_OP_COUNT]){})};
}

TEST(a_second_look_at_one_point_gives_it_the_same_times) {
    DeviceRun whole = planned((Settings){.suites = BIT(SUITE_COUNT) - 1});
    Schedule first = schedule_round(&whole.points, &whole, 0, 3);
    size_t featured = 0;
    FOR_EACH (const Slot, slot, first) {
        Schedule again = schedule_round(&(PointList){slot->point, 1, 1}, &whole, 0, 5);
        assert_near(again.items->timing_ns, slot->timing_ns, 0);
        assert_near(again.items->warm_ns, slot->warm_ns, 0);
        assert_near(again.items->proving_ns, slot->proving_ns, 0);
        assert_near(again.items->load_first_ns, slot->load_first_ns, 0);
        featured += slot->is_featured;
        free(again.items);
    }
    assert_int_equal(featured, 3 + 3);
    free(first.items);
    free(whole.points.items);
}

TEST(the_sweep_ascends_and_makes_each_set_of_buffers_once) {
    DeviceRun whole = planned((Settings){.data = BIT(DATA_WARM)});
    Schedule schedule = schedule_round(&whole.points, &whole, 0, 3);
    size_t sets = 1;
    for (const Slot *slot = schedule.items + 1; slot < schedule.items + schedule.count; slot++) {
        const PointKey *keys[] = {&slot[-1].point->key, &slot->point->key};
        assert_true(keys[0]->size <= keys[1]->size);
        sets += keys[0]->size != keys[1]->size ||
                (keys[0]->pattern == PATTERN_MULTI ? keys[0]->streams : 1) !=
                    (keys[1]->pattern == PATTERN_MULTI ? keys[1]->streams : 1);
    }
    assert_int_equal(sets, 14 * 2 + 5);
    free(schedule.items);
    free(whole.points.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_timers_are_true_at_any_speed_however_slow_the_compiler),
        cmocka_unit_test(each_sample_is_a_proof_or_has_one_after_it),
        cmocka_unit_test(no_regular_fault_slips_through),
        cmocka_unit_test(a_headline_waits_for_load_and_not_for_the_compiler),
        cmocka_unit_test(
            a_slow_point_takes_one_launch_for_both_timers_and_sits_out_every_other_round),
        cmocka_unit_test(one_slow_launch_is_no_figure_even_in_a_single_round),
        cmocka_unit_test(a_stall_does_not_make_a_short_point_seem_slow),
        cmocka_unit_test(a_slow_point_whose_rounds_differ_gets_the_third),
        cmocka_unit_test(workers_open_together_but_measure_in_turns),
        cmocka_unit_test(they_open_alone_where_memory_may_be_short),
        cmocka_unit_test(a_device_that_admits_fewer_still_gets_every_round),
        cmocka_unit_test(a_second_look_at_one_point_gives_it_the_same_times),
        cmocka_unit_test(the_sweep_ascends_and_makes_each_set_of_buffers_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

#include "base/units.h"
#include "runner/profiler_trust.h"
#include "support/simulated_device.h"
#include "support/testing.h"

typedef struct {
    ProfilerEvidence evidence;
    TimerAccount timers;
} Case;

static void note(Case *seen, double host_ns, double profiler_ns) {
    profiler_note(&seen->evidence,
                  &(Samples){host_ns, 1, {{.host_ns = host_ns, .profiler_ns = profiler_ns}}},
                  &seen->timers);
}

// A launch costs 10 µs, and the tick is 1 ns but claimed to be 1 µs.
static Case calibrated(void) {
    Case seen = {
        .evidence.longest_launch_ns = INFINITY,
        .timers = {.launch_ns = 9999, .profiled_launch_ns = 9999, .claimed_tick_ns = 1000}};
    note(&seen, 9999, 1);
    return seen;
}

static bool trusts(double host_ns, double profiler_ns) {
    Case seen = calibrated();
    for (int i = 0; i < LONG_LAUNCHES_TO_CONDEMN; i++) {
        note(&seen, host_ns, profiler_ns);
    }
    return seen.timers.profiler_trusted;
}

TEST(it_may_exceed_the_host_by_2_percent_and_a_tick) {
    assert_true(trusts(100000, 103000));
    assert_false(trusts(100000, 103001));
}

TEST(only_a_long_launch_can_be_too_short_and_its_cost_is_set_aside) {
    assert_true(trusts(999999, 1));
    assert_false(trusts(1000000, 965000));
    assert_true(trusts(1000000, 966000));
}

TEST(one_long_launch_that_agrees_clears_the_others) {
    Case seen = calibrated();
    for (int i = 0; i < 20; i++) {
        note(&seen, 5000000, 1000000);
    }
    assert_false(seen.timers.profiler_trusted);
    note(&seen, 1000000, 990000);
    assert_true(seen.timers.profiler_trusted);
}

static double tick_found(double step) {
    Random random = {5};
    Case seen = {.timers.launch_ns = NAN};
    for (int i = 0; i < 100; i++) {
        note(&seen, 1e9,
             floor((double)(100 + random_below(&random, 200)) * step + random_uniform(&random)));
    }
    return seen.timers.real_tick_ns;
}

TEST(the_real_tick_is_found) {
    assert_near(tick_found(32), 32, 0);
    assert_near(tick_found(10.02), 10, 0);
    assert_near(tick_found(83.333), 83, 1);
    assert_near(tick_found(1), 1, 0);
}

TEST(a_run_finds_a_profiler_that_is_5_percent_off_whatever_its_tick_and_launch_cost) {
    static const double ticks_ns[] = {1, 32, 1000, 100 * MICROSECOND};
    static const double costs_ns[] = {3 * MICROSECOND, 50 * MICROSECOND, 2 * MILLISECOND};
    static const double scales[] = {1, 0.95, 1.05, 0.81, 0.01};
    for (size_t i = 0; i < COUNT_OF(ticks_ns) * COUNT_OF(costs_ns) * COUNT_OF(scales); i++) {
        simulate_gpu();
        simulated.tick_ns = ticks_ns[i % COUNT_OF(ticks_ns)];
        simulated.launch_ns = costs_ns[i % COUNT_OF(costs_ns)];
        simulated.stamp_scale = scales[i % COUNT_OF(scales)];
        Result result = {};
        const DeviceRun *run = measure_simulated(
            &result, (Settings){.quick = true, .max_size = MIB, .ops = BIT(OP_READ), .rounds = 1});
        assert_int_equal(run->timers.profiler_trusted, simulated.stamp_scale == 1);
        result_free(&result);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_may_exceed_the_host_by_2_percent_and_a_tick),
        cmocka_unit_test(only_a_long_launch_can_be_too_short_and_its_cost_is_set_aside),
        cmocka_unit_test(one_long_launch_that_agrees_clears_the_others),
        cmocka_unit_test(the_real_tick_is_found),
        cmocka_unit_test(
            a_run_finds_a_profiler_that_is_5_percent_off_whatever_its_tick_and_launch_cost),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

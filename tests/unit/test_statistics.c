// Quantiles and intervals.
#include "analysis/statistics.h"
#include "analysis/summary.h"
#include "support/simulation.h"

TEST(student_quantiles_match_the_tables) {
    assert_near(student_quantile(0.025, 1), 12.706, 1e-3);
    assert_near(student_quantile(0.025, 2), 4.303, 1e-3);
    assert_near(student_quantile(0.05, 5), 2.015, 1e-3);
    assert_near(student_quantile(0.0005, 20), 3.850, 1e-3);
    assert_near(student_quantile(0.025, 120), 1.980, 1e-3);
}

TEST(half_of_any_values_lie_on_each_side_of_the_median) {
    Random random = {6};
    for (size_t count = 1; count < 60; count++) {
        double values[60];
        for (size_t i = 0; i < count; i++) {
            values[i] = random_normal(&random);
        }
        const double median = sort_for_median(values, count);
        size_t below = 0;
        size_t above = 0;
        for (size_t i = 0; i < count; i++) {
            below += values[i] < median;
            above += values[i] > median;
        }
        assert_int_equal(below, count / 2);
        assert_int_equal(above, count / 2);
    }
}

static double coverage(Conditions conditions, int pairs) {
    Random random = {7};
    double inside = 0;
    double all = 0;
    for (int pair = 0; pair < pairs; pair++) {
        Result runs = {};
        simulate_run(&runs, &conditions, &random);
        const Point *again = simulate_run(&runs, &conditions, &random)->points.items;
        FOR_EACH (const Point, point, runs.devices.items[0].points) {
            const Timing *first = &point->timings[TIMER_PROFILER];
            const double value = again++->timings[TIMER_PROFILER].value;
            inside += first->low <= value && value <= first->high;
            all++;
        }
        result_free(&runs);
    }
    return inside / all;
}

TEST(a_rerun_lands_in_the_interval_95_times_in_100) {
    assert_near(coverage((Conditions){.large_noise = 0.05, .launch_noise = 0.05}, 20), 0.96, 0.025);
    assert_near(coverage((Conditions){.large_noise = 0.05, .launch_noise = 0.05, .rounds = 9}, 20),
                0.96, 0.025);
    assert_near(coverage((Conditions){.large_noise = 0.01, .quick = true}, 400), 0.96, 0.035);
}

TEST(a_quiet_point_stays_quiet_beside_a_noisy_one) {
    Random random = {15};
    Result runs = {};
    DeviceRun *run =
        simulate_run(&runs, &(Conditions){.large_noise = 0.001, .launch_noise = 0.001}, &random);
    FOR_EACH (Point, point, run->points) {
        const bool is_noisy = point->key.pattern == PATTERN_MULTI || point->key.op == OP_COPY;
        point->timings[TIMER_PROFILER].round_ns[0] *= is_noisy ? 2 : 1;
    }
    summarise(run);
    assert_true(run->summary[OP_WRITE].high < 1.01 * run->summary[OP_WRITE].gbps);
    assert_true(run->summary[OP_COPY].high > 1.3 * run->summary[OP_COPY].gbps);
    result_free(&runs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(student_quantiles_match_the_tables),
        cmocka_unit_test(half_of_any_values_lie_on_each_side_of_the_median),
        cmocka_unit_test(a_quiet_point_stays_quiet_beside_a_noisy_one),
        cmocka_unit_test(a_rerun_lands_in_the_interval_95_times_in_100),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

// How often compare and fleet raise a false alarm or miss a drop, in seeded simulations.
#include "analysis/comparison.h"
#include "analysis/fleet.h"
#include "analysis/summary.h"
#include "base/units.h"
#include "support/simulation.h"

#include <stdlib.h>

static const Conditions usual = {
    .large_noise = 0.001, .launch_noise = 0.03, .drift = 0.0005, .slowed_rounds = 0.002};

// Of the second device against the first.
static Outcome outcome_of(const Result *runs, double threshold_percent) {
    NamedResult files[] = {{"base", *runs}, {"new", *runs}};
    files[0].result.devices.count = files[1].result.devices.count = 1;
    files[1].result.devices.items++;
    Comparison comparison =
        compare_results(files, 2, &(Tolerance){.threshold_percent = threshold_percent});
    const Outcome outcome = comparison_outcome(&comparison);
    comparison_free(&comparison);
    return outcome;
}

static void assert_rates(const Conditions *conditions) {
    constexpr int COMPARISONS = 300;
    Random random = {8};
    int outcomes[OUTCOME_REGRESSION + 1] = {};
    int caught = 0;
    for (int i = 0; i < COMPARISONS; i++) {
        Result runs = {};
        simulate_run(&runs, conditions, &random);
        DeviceRun *now = simulate_run(&runs, conditions, &random);
        outcomes[outcome_of(&runs, NAN)]++;
        Point *victim = nullptr;
        while (!victim || victim->key.size < 256 * MIB || victim->key.stride > 16) {
            victim = &now->points.items[random_below(&random, now->points.count)];
        }
        slow_down(now, victim, 0.1);
        caught += outcome_of(&runs, NAN) == OUTCOME_REGRESSION;
        result_free(&runs);
    }
    print_message("%d false alarms, %d inconclusive and %d drops caught in %d comparisons\n",
                  outcomes[OUTCOME_REGRESSION], outcomes[OUTCOME_INCONCLUSIVE], caught,
                  COMPARISONS);
    assert_in_range(outcomes[OUTCOME_REGRESSION], 0, COMPARISONS / 200);
    assert_in_range(outcomes[OUTCOME_PASS], COMPARISONS * 95 / 100, COMPARISONS);
    assert_in_range(caught, COMPARISONS * 95 / 100, COMPARISONS);
}

TEST(compare_is_right_when_whole_rounds_are_slowed) {
    assert_rates(&usual);
}

TEST(compare_is_right_when_single_points_are_slowed) {
    Conditions conditions = usual;
    conditions.slows_points_apart = true;
    assert_rates(&conditions);
}

static void slow_a_round(DeviceRun *run, Random *random) {
    const bool everywhere = random_below(random, 2);
    const size_t chosen = random_below(random, run->points.count);
    const uint64_t round = random_below(random, run->points.items->timings->round_count);
    const uint64_t timers = 1 + random_below(random, 3);
    const double factor = exp(0.5 * pow(random_uniform(random), 3));
    for (size_t i = 0; i < run->points.count; i++) {
        for (Timer timer = 0; timer < TIMER_COUNT && (everywhere || i == chosen); timer++) {
            run->points.items[i].timings[timer].round_ns[round] *= timers & BIT(timer) ? factor : 1;
        }
    }
    summarise(run);
}

TEST(a_slower_round_never_moves_the_outcome_towards_a_pass) {
    Random random = {13};
    int moves[OUTCOME_REGRESSION + 1] = {};
    for (int i = 0; i < 200; i++) {
        const double noise = 0.1 * pow(random_uniform(&random), 3);
        Conditions conditions = {noise, noise, .quick = i % 50,
                                 .rounds = 2 + (uint32_t)random_below(&random, 6)};
        Result runs = {};
        simulate_run(&runs, &conditions, &random)->info.shares_host_memory = i % 2;
        conditions.rounds = 1 + (uint32_t)random_below(&random, 9);
        DeviceRun *now = simulate_run(&runs, &conditions, &random);
        Outcome before = outcome_of(&runs, NAN);
        for (int step = 0; step < 40; step++) {
            slow_a_round(now, &random);
            const Outcome after = outcome_of(&runs, NAN);
            assert_true(after >= before);
            moves[after] += after > before;
            before = after;
        }
        result_free(&runs);
    }
    assert_true(moves[OUTCOME_INCONCLUSIVE] > 50 && moves[OUTCOME_REGRESSION] > 50);
}

TEST(a_drop_of_twice_the_threshold_seldom_passes_however_noisy_the_device) {
    constexpr int COMPARISONS = 1000;
    Random random = {14};
    int passes = 0;
    for (int i = 0; i < COMPARISONS; i++) {
        const Conditions conditions = {.large_noise = 0.05 * random_uniform(&random),
                                       .quick = true};
        Result runs = {};
        simulate_run(&runs, &conditions, &random);
        DeviceRun *now = simulate_run(&runs, &conditions, &random);
        slow_down(now, now->points.items, 0.06);
        passes += outcome_of(&runs, 3) == OUTCOME_PASS;
        result_free(&runs);
    }
    assert_in_range(passes, 0, COMPARISONS / 50);
}

// Halves the speed of the first `count` points from 256 MiB to `up_to`. One round of another point
// of the baseline took `swing` times as long.
static Outcome outcome_of_halving(size_t count, uint64_t up_to, double swing,
                                  bool shares_host_memory) {
    Random random = {15};
    Result runs = {};
    const Conditions quiet = {.large_noise = 0.001, .launch_noise = 0.001};
    DeviceRun *base = simulate_run(&runs, &quiet, &random);
    base->info.shares_host_memory = shares_host_memory;
    for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
        base->points.items[base->points.count - 1].timings[timer].round_ns[0] *= swing;
    }
    summarise(base);
    DeviceRun *now = simulate_run(&runs, &quiet, &random);
    for (Point *point = now->points.items; count; point++) {
        if (point->key.size >= 256 * MIB && point->key.size <= up_to) {
            slow_down(now, point, 0.5);
            count--;
        }
    }
    const Outcome outcome = outcome_of(&runs, NAN);
    result_free(&runs);
    return outcome;
}

TEST(a_lone_drop_that_the_host_may_explain_is_inconclusive) {
    assert_int_equal(outcome_of_halving(1, GIB, 2.5, true), OUTCOME_INCONCLUSIVE);
    assert_int_equal(outcome_of_halving(1, GIB, 1.5, true), OUTCOME_REGRESSION);
    assert_int_equal(outcome_of_halving(2, GIB, 2.5, true), OUTCOME_REGRESSION);
    assert_int_equal(outcome_of_halving(2, 256 * MIB, 2.5, true), OUTCOME_REGRESSION);
    assert_int_equal(outcome_of_halving(1, GIB, 2.5, false), OUTCOME_REGRESSION);
}

// The devices with a finding, where the first GPU of all is slower by `slow_share`.
static size_t findings_in_fleet(double slow_share, Random *random) {
    constexpr int HOSTS = 64;
    constexpr int GPUS = 8;
    const FleetRules rules = {NAN, {NAN, {NAN, NAN, NAN, NAN}}, HOSTS, GPUS};
    Conditions conditions = usual;
    conditions.quick = true;
    Fleet fleet = {};
    for (int host = 0; host < HOSTS; host++) {
        Result result = {};
        TEXT_SET(result.host.name, "node%d", host);
        for (int gpu = 0; gpu < GPUS; gpu++) {
            simulate_run(&result, &conditions, random);
        }
        for (size_t i = 0; host == 0 && i < result.devices.items->points.count; i++) {
            slow_down(result.devices.items, &result.devices.items->points.items[i], slow_share);
        }
        fleet_add(&fleet, "simulated", &result, &rules);
        result_free(&result);
    }
    fleet_judge(&fleet, &rules);
    assert_int_equal(fleet.members.count, HOSTS * GPUS);
    assert_true(slow_share == 0 || fleet.members.items[0].findings.count > 0);
    const size_t findings = fleet_members_with_findings(&fleet);
    fleet_free(&fleet);
    return findings;
}

TEST(at_most_one_of_100_healthy_fleets_raises_an_alarm) {
    Random random = {9};
    int alarms = 0;
    for (int i = 0; i < 100; i++) {
        alarms += findings_in_fleet(0, &random) > 0;
    }
    print_message("%d alarms in 100 fleets\n", alarms);
    assert_in_range(alarms, 0, 1);
}

TEST(one_gpu_in_512_that_is_5_percent_slow_is_caught) {
    Random random = {10};
    for (int i = 0; i < 20; i++) {
        assert_int_equal(findings_in_fleet(0.05, &random), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compare_is_right_when_whole_rounds_are_slowed),
        cmocka_unit_test(compare_is_right_when_single_points_are_slowed),
        cmocka_unit_test(a_slower_round_never_moves_the_outcome_towards_a_pass),
        cmocka_unit_test(a_drop_of_twice_the_threshold_seldom_passes_however_noisy_the_device),
        cmocka_unit_test(a_lone_drop_that_the_host_may_explain_is_inconclusive),
        cmocka_unit_test(at_most_one_of_100_healthy_fleets_raises_an_alarm),
        cmocka_unit_test(one_gpu_in_512_that_is_5_percent_slow_is_caught),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

// Steps and slides in simulated years of nightly runs.
#include "analysis/trend.h"
#include "os/dates.h"
#include "support/simulation.h"

constexpr int NIGHTS = 365;
constexpr int DAY = 86400;

// The share by which a point is slower on a night.
typedef double Slowness(const PointKey *key, int night);

typedef struct {
    EntryList entries;
    Trend trend;
} Year;

// `memory` is how much of one night's drift the next one keeps.
static const DeviceTrend *simulate_year(Year *year, Slowness *slowness, double drift, double memory,
                                        Random *random) {
    static char paths[NIGHTS][8];
    double state = 0;
    *year = (Year){.entries = {}};
    for (int night = 0; night < NIGHTS; night++) {
        Result result = {};
        DeviceRun *run =
            simulate_run(&result, &(Conditions){.large_noise = 0.002, .quick = true}, random);
        state = memory * state + drift * random_normal(random);
        const double bad_night = random_uniform(random) < 0.01 ? 0.7 : 1;
        FOR_EACH (Point, point, run->points) {
            for (Timing *timing = point->timings; timing < point->timings + TIMER_COUNT; timing++) {
                timing->value *= (1 - slowness(&point->key, night)) * exp(state) * bad_night;
            }
        }
        date_from_seconds((double)night * DAY, result.started);
        TEXT_SET(run->info.driver, "%d", night / 100);
        TEXT_SET(paths[night], "%d", night);
        entries_add(&year->entries, paths[night], &result);
        result_free(&result);
    }
    year->trend = trend_of(&year->entries, NAN);
    assert_int_equal(year->trend.devices.count, 1);
    return year->trend.devices.items;
}

static void year_free(Year *year) {
    trend_free(&year->trend);
    entries_free(&year->entries);
}

static double flat(const PointKey *, int) {
    return 0;
}

static double step_in_copy(const PointKey *key, int night) {
    return key->op == OP_COPY && night >= 200 ? 0.02 : 0;
}

static double slide(const PointKey *key, int night) {
    return flat(key, night) + 0.05 * night / NIGHTS;
}

static double slide_and_step(const PointKey *key, int night) {
    return slide(key, night) + step_in_copy(key, night);
}

static double bad_month(const PointKey *key, int night) {
    return flat(key, night) + (night >= 100 && night < 130 ? 0.04 : 0);
}

TEST(a_step_of_2_percent_is_dated_and_has_what_else_changed) {
    Random random = {1};
    Year year;
    const DeviceTrend *trend = simulate_year(&year, step_in_copy, 0.001, 0, &random);
    const Event *event = trend->events.items;
    assert_int_equal(trend->events.count, 1);
    assert_false(event->is_slide);
    assert_string_equal(event->first->path, "200");
    assert_int_equal(event->parts.count, 1);
    assert_contains(event->parts.items->points.text, "copy tuned");
    assert_near(event->parts.items->percent, -2, 0.15);
    assert_contains(event->differences.items[0], "driver: 1 → 2");
    year_free(&year);
}

TEST(a_slide_of_5_percent_is_one_finding) {
    Random random = {2};
    Year year;
    const DeviceTrend *trend = simulate_year(&year, slide, 0.005, 0, &random);
    assert_int_equal(trend->events.count, 1);
    assert_true(trend->events.items->is_slide);
    assert_near(trend->events.items->parts.items->percent, -5, 0.4);
    year_free(&year);
}

TEST(a_slide_does_not_hide_a_step) {
    Random random = {3};
    Year year;
    const DeviceTrend *trend = simulate_year(&year, slide_and_step, 0.001, 0, &random);
    assert_int_equal(trend->events.count, 2);
    assert_true(trend->events.items[0].is_slide);
    assert_string_equal(trend->events.items[1].first->path, "200");
    year_free(&year);
}

TEST(a_drop_that_was_mended_is_two_steps) {
    Random random = {4};
    Year year;
    const DeviceTrend *trend = simulate_year(&year, bad_month, 0.001, 0, &random);
    assert_int_equal(trend->events.count, 2);
    assert_string_equal(trend->events.items[0].first->path, "100");
    assert_string_equal(trend->events.items[1].first->path, "130");
    year_free(&year);
}

TEST(flat_years_show_nothing_even_with_bad_nights_and_lingering_drift) {
    Random random = {5};
    int with_findings = 0;
    for (int i = 0; i < 100; i++) {
        Year year;
        with_findings +=
            simulate_year(&year, flat, 0.001 * (1 + i % 20), i % 2 * 0.5, &random)->events.count >
            0;
        year_free(&year);
    }
    print_message("findings in %d of 100 flat years\n", with_findings);
    assert_in_range(with_findings, 0, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_of_2_percent_is_dated_and_has_what_else_changed),
        cmocka_unit_test(a_slide_of_5_percent_is_one_finding),
        cmocka_unit_test(a_slide_does_not_hide_a_step),
        cmocka_unit_test(a_drop_that_was_mended_is_two_steps),
        cmocka_unit_test(flat_years_show_nothing_even_with_bad_nights_and_lingering_drift),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

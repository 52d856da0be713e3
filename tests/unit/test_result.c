// The JSON round trip, and what is derived from a result.
#include "analysis/levels.h"
#include "analysis/summary.h"
#include "model/result_file.h"
#include "model/result_json.h"
#include "support/simulation.h"

#include <stdlib.h>

static char *as_text(const Result *result) {
    json_t *root = result_to_json(result);
    char *text = json_dumps(root, JSON_STYLE);
    json_decref(root);
    return text;
}

TEST(any_result_survives_the_round_trip) {
    Random random = {11};
    for (uint32_t i = 0; i < 20; i++) {
        Result result = {};
        DeviceRun *run = simulate_run(
            &result, &(Conditions){0.01, 0.1, .quick = i % 2, .rounds = 1 + i}, &random);
        FOR_EACH (Point, point, run->points) {
            if (random_below(&random, 4) == 0) {
                point_reject(point, random_below(&random, 2) ? STATUS_FAILED : STATUS_SKIPPED,
                             "a \"reason\" \\ é");
            } else if (random_below(&random, 4) == 0) {
                timing_clear(&point->timings[TIMER_PROFILER]);
            }
        }
        summarise(run);
        run->info.hardware.ecc = (Answer)random_below(&random, 3);
        run->info.memory_bytes = random_below(&random, TIB);
        run->peak.gbps = i % 3 ? 1 + 5000 * random_uniform(&random) : NAN;
        notices_add(&run->warnings, PROBLEM_PROFILER, OP_COUNT, "warning %u", i);
        char *text = as_text(&result);
        Result loaded;
        Problem problem;
        assert_true(result_parse(text, strlen(text), &loaded, &problem));
        assert_int_equal(loaded.devices.items->info.memory_bytes, run->info.memory_bytes);
        assert_int_equal(loaded.devices.items->points.count, run->points.count);
        char *again = as_text(&loaded);
        assert_string_equal(text, again);
        free(text);
        free(again);
        result_free(&loaded);
        result_free(&result);
    }
}

TEST(without_tuned_the_headline_is_the_fastest_at_the_largest_size) {
    Random random = {12};
    Result result = {};
    DeviceRun *run = simulate_run(&result, &(Conditions){.large_noise = 0.01}, &random);
    assert_int_equal(run->summary[OP_READ].pattern, PATTERN_TUNED);
    double fastest = 0;
    FOR_EACH (Point, point, run->points) {
        if (point->key.pattern == PATTERN_TUNED && point->key.size == GIB) {
            point_reject(point, STATUS_FAILED, "wrong data");
        }
        fastest = point->key.op == OP_READ && point->key.size == GIB
                      ? fmax(fastest, point_best_value(point))
                      : fastest;
    }
    summarise(run);
    assert_near(run->summary[OP_READ].gbps, fastest, 0);
    result_free(&result);
}

static Result load_h100(void) {
    Result result;
    Problem problem;
    assert_true(result_load("tests/fixtures/format-1.json", &result, &problem));
    return result;
}

static void assert_h100_levels(DeviceRun *run) {
    levels_find(run);
    assert_int_equal(run->levels.count, 3);
    assert_in_range(run->levels.items[0].size, 128 * KIB, 512 * KIB);
    assert_in_range(run->levels.items[1].size, 20 * MIB, 64 * MIB);
    assert_string_equal(run->levels.items[2].name, "memory");
    assert_near(run->levels.items[2].gbps, 3150, 100);
}

TEST(the_h100s_levels_come_from_its_curves_alone) {
    Result result = load_h100();
    DeviceRun *run = result.devices.items;
    run->info.hardware.last_cache_bytes = 0;
    assert_h100_levels(run);
    assert_near(run->levels.items[0].ns, 20, 2);
    FOR_EACH (Point, point, run->points) {
        point->status = point->key.suite == SUITE_LATENCY ? STATUS_SKIPPED : point->status;
    }
    assert_h100_levels(run);
    result_free(&result);
}

TEST(a_range_that_ends_in_a_cache_names_no_memory) {
    Result result = load_h100();
    DeviceRun *run = result.devices.items;
    FOR_EACH (Point, point, run->points) {
        point->status = point->key.size > 8 * MIB ? STATUS_SKIPPED : point->status;
    }
    levels_find(run);
    assert_int_equal(run->levels.count, 2);
    assert_string_equal(run->levels.items[1].name, "unnamed");
    assert_int_equal(run->levels.items[1].size, 0);
    result_free(&result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_result_survives_the_round_trip),
        cmocka_unit_test(without_tuned_the_headline_is_the_fastest_at_the_largest_size),
        cmocka_unit_test(the_h100s_levels_come_from_its_curves_alone),
        cmocka_unit_test(a_range_that_ends_in_a_cache_names_no_memory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

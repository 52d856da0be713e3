// Plans, and the arithmetic of a launch.
#include "base/units.h"
#include "model/geometry.h"
#include "runner/candidates.h"
#include "runner/plan.h"
#include "runner/schedule.h"
#include "sequence.h"
#include "support/testing.h"

#include <stdlib.h>

static const DeviceInfo gpu = {
    .type = DEVICE_GPU, .compute_units = 132, .max_group = 1024, .local_bytes = 48 * KIB};
static const uint64_t all_fit[SWEEP_OP_COUNT] = {};

static PointList plan_of(Settings given) {
    const Settings settings = settings_completed(&given);
    return plan_points(&settings, &gpu, all_fit);
}

TEST(the_default_sweep_has_177_points_and_42_cold_ones_and_quick_has_3) {
    PointList points = plan_of((Settings){});
    PointList quick = plan_of((Settings){.quick = true});
    assert_int_equal(points.count, 177 + 42);
    assert_int_equal(quick.count, 3);
    assert_int_equal(quick.items[0].key.size, GIB);
    free(points.items);
    free(quick.items);
}

static void assert_range(Settings settings, uint64_t first, uint64_t last, size_t count) {
    SizeList sizes = plan_sweep_sizes(&settings, &gpu);
    assert_int_equal(sizes.count, count);
    assert_int_equal(sizes.items[0], first);
    assert_int_equal(sizes.items[count - 1], last);
    free(sizes.items);
}

TEST(a_lone_bound_moves_the_other_and_the_range_ends_on_its_bound) {
    assert_range((Settings){.min_size = 4 * GIB}, 4 * GIB, 4 * GIB, 1);
    assert_range((Settings){.max_size = 16 * KIB}, 16 * KIB, 16 * KIB, 1);
    assert_range((Settings){.max_size = 3 * GIB / 2}, 64 * KIB, 3 * GIB / 2, 16);
    assert_range((Settings){.steps = 8}, 64 * KIB, GIB, 14 * 8 + 1);
}

TEST(the_default_range_ends_in_memory_on_a_gpu_with_a_huge_cache) {
    const DeviceInfo mi300 = {.vendor_id = VENDOR_AMD, .hardware.last_cache_bytes = 256 * MIB};
    const struct {
        Settings settings;
        Suite suite;
        uint64_t last;
    } cases[] = {{{}, SUITE_SWEEP, 2 * GIB},
                 {{.max_size = GIB}, SUITE_SWEEP, GIB},
                 {{}, SUITE_TRANSFER, 128 * MIB}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SizeList sizes = plan_sizes(&cases[i].settings, &suite_rows[cases[i].suite]->sizes, &mi300);
        assert_int_equal(sizes.items[sizes.count - 1], cases[i].last);
        free(sizes.items);
    }
}

TEST(any_plan_is_sorted_valid_in_range_and_scheduled_once) {
    Random random = {3};
    for (int i = 0; i < 200; i++) {
        Settings given = {.min_size = KIB * (1 + random_below(&random, 5000)),
                          .steps = (uint32_t)random_below(&random, 4),
                          .suites = (uint32_t)random_below(&random, 32),
                          .ops = (uint32_t)random_below(&random, 16),
                          .patterns = (uint32_t)random_below(&random, 32),
                          .quick = random_below(&random, 4) == 0};
        given.max_size = given.min_size * (1 + random_below(&random, 300));
        const DeviceRun run = {.info = gpu, .points = plan_of(given)};
        assert_true(run.points.count > 0);
        FOR_EACH (const Point, point, run.points) {
            assert_true(key_is_valid(&point->key));
            assert_in_range(point->key.size, given.min_size, given.max_size);
            assert_true(point == run.points.items || key_compare(&point[-1].key, &point->key) < 0);
        }
        Schedule schedule = schedule_round(&run.points, &run, 0, 3);
        assert_int_equal(schedule.count, run.points.count);
        free(schedule.items);
        free(run.points.items);
    }
}

TEST(every_candidate_covers_any_size_exactly) {
    Random random = {4};
    for (int i = 0; i < 400; i++) {
        const DeviceInfo device = {.type = i % 2 ? DEVICE_CPU : DEVICE_GPU,
                                   .compute_units = (uint32_t)random_below(&random, 200),
                                   .max_group = 1024};
        const PointKey key = {SUITE_SWEEP,
                              OP_COPY,
                              PATTERN_TUNED,
                              VARIANT_NONE,
                              1,
                              1,
                              KIB * (1 + random_below(&random, UINT64_C(1) << (i % 25)))};
        ShapeList shapes = tuning_candidates(i % 4 < 2 ? OP_COPY : OP_READ, &device);
        FOR_EACH (const Shape, shape, shapes) {
            Geometry geometry;
            Problem problem;
            assert_true(geometry_for(&key, shape, &device, &geometry, &problem));
            const uint64_t span = geometry.arguments[0].value;
            const uint64_t vectors = key.size / 4 / shape->width;
            const bool runs = shape->layout == LAYOUT_RUN;
            assert_int_equal(geometry.bytes, 2 * key.size);
            assert_int_equal(geometry.items % shape->group, 0);
            assert_true(geometry.items * (runs ? geometry.arguments[1].value : 1) >= span);
            assert_true(span > 0 && span * shape->accesses <= vectors);
            assert_int_equal(runs ? geometry.arguments[2].value : span * shape->accesses, vectors);
        }
        free(shapes.items);
    }
}

TEST(bytes_need_64_bits_and_an_index_past_32_is_refused) {
    PointKey key = {SUITE_SWEEP, OP_COPY, PATTERN_STRIDED, VARIANT_NONE, 16, 1, 16 * GIB};
    const Shape shape = fixed_shape(&key, &gpu);
    Geometry geometry;
    Problem problem;
    assert_true(geometry_for(&key, &shape, &gpu, &geometry, &problem));
    assert_int_equal(geometry.bytes, 32 * GIB);
    key.size = 64 * GIB;
    assert_false(geometry_for(&key, &shape, &gpu, &geometry, &problem));
}

TEST(the_random_order_is_a_permutation_that_scatters) {
    static const uint32_t counts[] = {1, 2, 8, 63, 64, 1000, 65537};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const uint32_t count = counts[i];
        bool *seen = allocate_zeroed(count, sizeof *seen);
        uint32_t neighbours = 0;
        for (uint32_t index = 0, last = 0; index < count; index++) {
            const uint32_t place = shuffled(index, count, bits_to_count(count));
            assert_true(place < count && !seen[place]);
            seen[place] = true;
            neighbours += place / 4 == last / 4;
            last = place;
        }
        assert_true(neighbours < 16);
        free(seen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_sweep_has_177_points_and_42_cold_ones_and_quick_has_3),
        cmocka_unit_test(a_lone_bound_moves_the_other_and_the_range_ends_on_its_bound),
        cmocka_unit_test(the_default_range_ends_in_memory_on_a_gpu_with_a_huge_cache),
        cmocka_unit_test(any_plan_is_sorted_valid_in_range_and_scheduled_once),
        cmocka_unit_test(every_candidate_covers_any_size_exactly),
        cmocka_unit_test(bytes_need_64_bits_and_an_index_past_32_is_refused),
        cmocka_unit_test(the_random_order_is_a_permutation_that_scatters),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

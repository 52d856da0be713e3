// The search for a shape, on a simulated clock.
#include "base/units.h"
#include "support/simulated_device.h"
#include "support/testing.h"

static Result result;

static const DeviceRun *tune(Op op, NumberList sizes) {
    result_free(&result);
    return measure_simulated(&result, (Settings){.sizes = sizes,
                                                 .ops = BIT(op),
                                                 .patterns = BIT(PATTERN_TUNED),
                                                 .data = BIT(DATA_WARM),
                                                 .rounds = 1});
}

static double tiles_win_when_large(const LaunchRecord *launch) {
    const bool suits =
        launch->key.size < 32 * MIB ? launch->shape.width == 8 : launch->shape.accesses == 8;
    return suits ? 0.9 : 1;
}

TEST(each_size_gets_its_own_winner_whatever_else_runs) {
    const NumberList sizes = {4, {8 * MIB, 100 * MIB, GIB, 16 * GIB}};
    simulate_gpu();
    simulated.slowness = tiles_win_when_large;
    const Point *points = tune(OP_READ, sizes)->points.items;
    const Shape together[] = {points[0].shape, points[1].shape, points[2].shape, points[3].shape};
    for (uint32_t i = 0; i < sizes.count; i++) {
        assert_int_equal(i ? together[i].accesses : together[i].width, 8);
        simulate_gpu();
        simulated.slowness = tiles_win_when_large;
        const Shape *alone =
            &tune(OP_READ, (NumberList){1, {sizes.values[i]}})->points.items->shape;
        assert_true(alone->accesses == together[i].accesses && alone->width == together[i].width);
    }
}

static double streaming_wins_beyond_the_cache(const LaunchRecord *launch) {
    return launch->shape.streaming == (launch->key.size >= 128 * MIB) ? 1 : 1.8;
}

TEST(a_slow_device_screens_in_its_cache_but_decides_in_memory) {
    simulate_cpu();
    simulated.slowness = streaming_wins_beyond_the_cache;
    assert_true(tune(OP_COPY, (NumberList){1, {GIB}})->points.items->shape.streaming);
    size_t at_full_size = 0;
    FOR_EACH (const LaunchRecord, launch, simulated.launches) {
        at_full_size += launch->purpose == FOR_SCREENING && launch->key.size == GIB;
    }
    assert_in_range(at_full_size, 1, 4);
}

static double later_is_a_shade_faster(const LaunchRecord *launch) {
    return launch->shape.group == 512 ? 0.9998 : 1;
}

TEST(a_tie_goes_to_the_earlier_candidate) {
    simulate_gpu();
    simulated.tick_ns = 1;
    simulated.slowness = later_is_a_shade_faster;
    const Shape *shape = &tune(OP_WRITE, (NumberList){1, {GIB}})->points.items->shape;
    assert_true(shape->layout == LAYOUT_GRID && shape->accesses == 1 && shape->group == 256);
}

static bool is_a_grid(const LaunchRecord *launch) {
    return launch->shape.layout == LAYOUT_GRID;
}

static double grids_skip_their_work(const LaunchRecord *launch) {
    return is_a_grid(launch) ? 0.1 : 1;
}

TEST(wrong_candidates_cannot_win_however_many_and_fast) {
    simulate_gpu();
    simulated.slowness = grids_skip_their_work;
    simulated.goes_wrong = is_a_grid;
    const DeviceRun *run = tune(OP_READ, (NumberList){2, {64 * MIB, GIB}});
    assert_int_equal(points_with_status(&run->points, STATUS_OK), 2);
    assert_near(run->summary[OP_READ].gbps, 2983, 1);
    assert_contains(run->faults.items->text, "the tuner dropped 14 shapes of read");
}

// Only the slower shapes last ten ticks, and would seem faster without the launch cost.
static double one_is_faster(const LaunchRecord *launch) {
    return launch->shape.width == 8 ? 0.6 : 1;
}

TEST(a_coarse_tick_does_not_make_it_mix_the_timers) {
    simulate_gpu();
    simulated.tick_ns = 1000;
    simulated.slowness = one_is_faster;
    assert_int_equal(tune(OP_READ, (NumberList){1, {32 * MIB}})->points.items->shape.width, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_size_gets_its_own_winner_whatever_else_runs),
        cmocka_unit_test(a_slow_device_screens_in_its_cache_but_decides_in_memory),
        cmocka_unit_test(a_tie_goes_to_the_earlier_candidate),
        cmocka_unit_test(wrong_candidates_cannot_win_however_many_and_fast),
        cmocka_unit_test(a_coarse_tick_does_not_make_it_mix_the_timers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

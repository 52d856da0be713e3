// The worker's sampler, on a simulated clock.
#include "base/units.h"
#include "os/clock.h"
#include "support/simulated_device.h"
#include "support/testing.h"

// A launch takes 100 µs by host clock.
static Sampler sampler_of_gpu(void) {
    simulate_gpu();
    simulated.gbps = MIB / 88e3;
    PointKey key = plain_key(OP_WRITE);
    key.size = MIB;
    return sampler_make(simulated_trial(&key));
}

static Samples run(Sampler *sampler, RunRequest request) {
    Samples samples;
    Problem problem;
    request.most = request.most ? request.most : MOST_SAMPLES;
    assert_true(sampler_run(sampler, &request, &samples, &problem));
    return samples;
}

TEST(a_budget_buys_so_many_samples_and_at_least_one) {
    Sampler sampler = sampler_of_gpu();
    assert_int_equal(run(&sampler, (RunRequest){.for_ns = 1.95 * MILLISECOND}).count, 20);
    assert_int_equal(run(&sampler, (RunRequest){.for_ns = SECOND, .most = 5}).count, 5);
    assert_int_equal(run(&sampler, (RunRequest){.for_ns = SECOND}).count, MOST_SAMPLES);
    assert_int_equal(run(&sampler, (RunRequest){}).count, 1);
}

TEST(compiling_is_neither_warm_up_nor_a_sample) {
    Sampler sampler = sampler_of_gpu();
    simulated.compile_ns = SECOND;
    const Samples samples = run(&sampler, (RunRequest){.warm_ns = 9.95 * MILLISECOND});
    assert_int_equal(simulated.launches.count, 1 + 100 + 1);
    assert_near(samples.items[0].host_ns, 100e3, 1);
    assert_near(sampler.busy_ns, 10.1 * MILLISECOND, 1e3);
}

static double third_is_slow(const LaunchRecord *) {
    return simulated.launches.count == 2 ? 1000 : 1;
}

TEST(a_hiccup_uses_no_budget_up) {
    Sampler sampler = sampler_of_gpu();
    simulated.slowness = third_is_slow;
    assert_int_equal(run(&sampler, (RunRequest){.for_ns = 1.95 * MILLISECOND}).count, 20);
}

TEST(no_sample_is_taken_while_the_driver_wipes) {
    Sampler sampler = sampler_of_gpu();
    sampler.trial->session->wiped_at_ns = 5 * MILLISECOND;
    run(&sampler, (RunRequest){});
    assert_near(simulated.launches.items[simulated.launches.count - 1].at_ns, 5.05e6, 0.06e6);
}

TEST(queued_samples_have_no_launch_cost_and_no_host_time) {
    Sampler sampler = sampler_of_gpu();
    const Samples samples = run(&sampler, (RunRequest){WAY_QUEUED, 1, .for_ns = 2 * MILLISECOND});
    assert_int_equal(samples.count, 19);
    assert_near(samples.items[18].profiler_ns, 90e3, 32);
    assert_true(isnan(samples.items[18].host_ns));
}

TEST(proofs_fill_their_time_on_both_queues_and_keep_no_rhythm) {
    Sampler sampler = sampler_of_gpu();
    Samples samples;
    Problem problem;
    assert_true(
        sampler_prove(&sampler, &(ProveRequest){.for_ns = 40 * MILLISECOND}, &samples, &problem));
    assert_near(clock_ns(), 44 * MILLISECOND, 4 * MILLISECOND);
    size_t proofs[2] = {};
    FOR_EACH (const LaunchRecord, launch, simulated.launches) {
        proofs[launch->mode.profiled] += launch->mode.proof;
    }
    assert_true(proofs[0] > 70 && proofs[1] > 70);
    assert_int_equal(sampler.trial->work.verified_launches, proofs[0] + proofs[1]);
    assert_int_equal(sampler.trial->work.verified_bytes, (proofs[0] + proofs[1]) * MIB);
    assert_in_range(simulated.launches.count - proofs[0] - proofs[1], 10, 45);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_budget_buys_so_many_samples_and_at_least_one),
        cmocka_unit_test(compiling_is_neither_warm_up_nor_a_sample),
        cmocka_unit_test(a_hiccup_uses_no_budget_up),
        cmocka_unit_test(no_sample_is_taken_while_the_driver_wipes),
        cmocka_unit_test(queued_samples_have_no_launch_cost_and_no_host_time),
        cmocka_unit_test(proofs_fill_their_time_on_both_queues_and_keep_no_rhythm),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

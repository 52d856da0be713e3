// What is normal and what is low, by family.
#include "analysis/data_file.h"
#include "analysis/healthy.h"
#include "analysis/identity.h"
#include "analysis/verdict.h"
#include "base/units.h"
#include "support/testing.h"

// Its peak is 1000 GB/s.
static DeviceRun reading(const char *name, double percent) {
    DeviceRun run = {.info.type = DEVICE_GPU, .peak.gbps = 1000, .timers.launch_ns = 10000};
    TEXT_SET(run.info.name, "%s", name);
    correct_class(&run.info);
    run.summary[OP_READ] = (Headline){.gbps = 10 * percent, .size = GIB};
    return run;
}

static Verdict verdict_at(const char *name, double percent) {
    const DeviceRun run = reading(name, percent);
    return verdict_of(&run);
}

TEST(a_healthy_card_is_normal_and_at_half_of_that_low) {
    static const struct {
        const char *name;
        double percent;
    } cards[] = {
        {"Quadro GV100", 66},
        {"Tesla P100-SXM2-16GB", 74},
        {"Tesla K80", 63.4},
        {"AMD Instinct MI355X", 68},
        {"AMD Instinct MI300X", 73},
        {"AMD Instinct MI300A", 58},
        {"AMD Instinct MI50/MI60", 74.8},
        {"Intel(R) Data Center GPU Max 1100", 60},
        {"Intel(R) Data Center GPU Max 1550", 61},
    };
    for (size_t i = 0; i < COUNT_OF(cards); i++) {
        assert_int_equal(verdict_at(cards[i].name, cards[i].percent).kind, VERDICT_NORMAL);
        assert_int_equal(verdict_at(cards[i].name, cards[i].percent / 2).kind, VERDICT_LOW);
    }
}

TEST(every_row_has_floors_and_is_low_at_half_its_peak) {
    FOR_EACH (const PeakRow, row, *peak_table()) {
        Label name;
        const char *names = row->driver_names[0] ? row->driver_names : row->model;
        next_item(&names, &name);
        assert_int_equal(verdict_at(name.text, 49.9).kind, VERDICT_LOW);
        assert_int_equal(verdict_at(name.text, 95).kind, VERDICT_NORMAL);
    }
}

TEST(one_familys_healthy_figure_is_low_for_another) {
    const Verdict verdict = verdict_at("NVIDIA H100 80GB HBM3", 74);
    assert_int_equal(verdict.kind, VERDICT_LOW);
    assert_contains(verdict.text, "(Hopper with HBM3) reach 90 to 97% in their best operation.");
    assert_null(strstr(verdict.text, "thin"));
}

TEST(thin_evidence_is_named_and_calls_only_a_clear_shortfall_low) {
    const Verdict doubtful = verdict_at("NVIDIA B200", 75);
    assert_int_equal(doubtful.kind, VERDICT_CANNOT_TELL);
    assert_contains(doubtful.text, "The evidence is thin: 2 published results.");
    assert_int_equal(verdict_at("NVIDIA B200", 65).kind, VERDICT_LOW);
    const Verdict unlisted = verdict_at("Unheard of", 65);
    assert_int_equal(unlisted.kind, VERDICT_CANNOT_TELL);
    assert_contains(unlisted.text, "The evidence is thin");
    assert_int_equal(verdict_at("Unheard of", 50).kind, VERDICT_LOW);
}

TEST(ecc_lowers_the_floor_of_gddr_alone) {
    DeviceRun gddr = reading("NVIDIA RTX A6000", 72);
    assert_int_equal(verdict_of(&gddr).kind, VERDICT_LOW);
    gddr.info.hardware.ecc = ANSWER_YES;
    assert_int_equal(verdict_of(&gddr).kind, VERDICT_NORMAL);
    DeviceRun hbm = reading("NVIDIA H200", 72);
    hbm.info.hardware.ecc = ANSWER_YES;
    assert_int_equal(verdict_of(&hbm).kind, VERDICT_LOW);
}

TEST(the_cost_of_a_launch_does_not_make_a_card_low) {
    DeviceRun run = reading("Tesla V100-SXM2-16GB", 70);
    run.info.hardware.last_cache_bytes = 6 * MIB;
    run.summary[OP_READ].size = 32 * MIB;
    assert_contains(verdict_of(&run).text, "32 MiB is too small to hide the cost of a launch");
    run.summary[OP_READ].gbps = 400;
    assert_int_equal(verdict_of(&run).kind, VERDICT_LOW);
}

TEST(a_large_cache_cannot_make_a_card_normal_or_excuse_a_slow_one) {
    DeviceRun run = reading("AMD Instinct MI300X", 75);
    run.info.vendor_id = VENDOR_AMD;
    complete_cache(&run.info);
    assert_contains(verdict_of(&run).text,
                    "may fit in a cache. Run: bwsweep -d 0 --quick --max 2G");
    run.summary[OP_READ].gbps /= 2;
    assert_int_equal(verdict_of(&run).kind, VERDICT_LOW);
}

TEST(hardly_a_result_is_low_by_the_floor_of_the_others_in_its_family) {
    const HealthyResultList *results = healthy_results();
    size_t called_low = 0;
    FOR_EACH (const HealthyResult, left_out, *results) {
        double shares[64];
        size_t count = 0;
        FOR_EACH (const HealthyResult, other, *results) {
            if (other != left_out && strcmp(other->family, left_out->family) == 0) {
                assert_true(count < COUNT_OF(shares));
                shares[count++] = other->percent;
            }
        }
        assert_true(left_out->source[0] && left_out->percent < 100);
        called_low += count > 0 && left_out->percent < range_of_family(shares, count).low_under;
    }
    assert_true(100 * called_low < results->count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_healthy_card_is_normal_and_at_half_of_that_low),
        cmocka_unit_test(every_row_has_floors_and_is_low_at_half_its_peak),
        cmocka_unit_test(one_familys_healthy_figure_is_low_for_another),
        cmocka_unit_test(thin_evidence_is_named_and_calls_only_a_clear_shortfall_low),
        cmocka_unit_test(ecc_lowers_the_floor_of_gddr_alone),
        cmocka_unit_test(the_cost_of_a_launch_does_not_make_a_card_low),
        cmocka_unit_test(a_large_cache_cannot_make_a_card_normal_or_excuse_a_slow_one),
        cmocka_unit_test(hardly_a_result_is_low_by_the_floor_of_the_others_in_its_family),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

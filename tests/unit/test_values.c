// Sizes, rates, dates and text, as people type them.
#include "analysis/peak.h"
#include "base/units.h"
#include "cli/values.h"
#include "support/testing.h"

#include <inttypes.h>
#include <jansson.h>

static uint64_t size_of(const char *text) {
    uint64_t bytes = 0;
    Problem problem;
    return parse_size(text, &bytes, &problem) ? bytes : 0;
}

TEST(sizes_are_binary_however_they_are_spelled) {
    static const char *const spellings[] = {"64K",         "64k",     "64KB",  "64kb",
                                            "64KiB",       "64 KiB",  "65536", " 64K\r",
                                            "64\xc2\xa0K", "0.0625M", "66000"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_int_equal(size_of(spellings[i]), 65536);
    }
    assert_int_equal(size_of("1.5G"), 3 * GIB / 2);
    assert_int_equal(size_of("16G"), UINT64_C(17179869184));
}

TEST(what_is_no_size_is_refused) {
    static const char *const texts[] = {
        "",    "K",     "0",   "1023", "-1K", "1,5G",  "1.2.3M",
        "1e6", "0x400", "nan", "1KK",  "1X",  "1025T", "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(size_of(texts[i]), 0);
    }
}

TEST(any_size_is_rounded_down_to_1k_and_printed_closely) {
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const uint64_t bytes =
            KIB + random_below(&random, UINT64_C(1) << (10 + random_below(&random, 39)));
        const uint64_t size = size_of(label("%" PRIu64, bytes).text);
        assert_int_equal(size, bytes - bytes % KIB);
        assert_near((double)size_of(format_size(size).text), (double)size,
                    (double)size / 1000 + KIB);
    }
}

static double peak_of(const char *text) {
    Peak peak;
    Problem problem;
    return parse_peak(text, &peak, &problem) ? peak.gbps : -1;
}

TEST(peaks_take_every_form) {
    assert_near(peak_of("153.6"), 153.6, 1e-9);
    assert_near(peak_of("153.6 gb/s"), 153.6, 1e-9);
    assert_near(peak_of("3.35TB/s"), 3350, 1e-9);
    assert_near(peak_of("100GiB/s"), 107.374, 1e-3);
    assert_near(peak_of("2xDDR5-5600"), 89.6, 1e-9);
    assert_near(peak_of("12 × ddr5 4800"), 460.8, 1e-9);
    assert_near(peak_of("128bit-LPDDR5X-7500"), 120, 1e-9);
    assert_near(peak_of("256-bit GDDR6 14000 MT/s"), 448, 1e-9);
}

TEST(ambiguous_peaks_are_refused) {
    static const char *const texts[] = {"0",       "3,350",      "14Gbps",
                                        "448Gb/s", "DDR5-5600",  "4xLPDDR5-6400",
                                        "2xDDR5",  "2xDDR5-5.6", "1.5xDDR4-3200"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_true(peak_of(texts[i]) < 0);
    }
}

TEST(dates_become_utc) {
    char stamp[24];
    Problem problem;
    assert_true(parse_utc_time("2027-1-2", stamp, &problem));
    assert_string_equal(stamp, "2027-01-02T00:00:00Z");
    assert_true(parse_utc_time("2027-01-02T00:30:00+01:00", stamp, &problem));
    assert_string_equal(stamp, "2027-01-01T23:30:00Z");
    assert_false(parse_utc_time("01/02/2027", stamp, &problem));
}

TEST(any_bytes_become_one_line_that_json_takes) {
    Random random = {2};
    for (int i = 0; i < 2000; i++) {
        char raw[24] = "";
        char clean[12];
        for (size_t at = 0; at + 1 < sizeof raw; at++) {
            raw[at] = (char)(random_below(&random, 2) ? 0x80 + random_below(&random, 128)
                                                      : 1 + random_below(&random, 127));
        }
        text_clean(clean, sizeof clean, raw);
        json_t *text = json_string(clean);
        assert_non_null(text);
        assert_null(strpbrk(clean, "\n\r\t\033\177"));
        json_decref(text);
    }
}

TEST(figures_keep_three_digits) {
    assert_string_equal(format_figure(3207.3).text, "3207");
    assert_string_equal(format_figure(46.04).text, "46.0");
    assert_string_equal(format_figure(0.01234).text, "0.0123");
    assert_string_equal(format_figure(NAN).text, "-");
    assert_string_equal(format_duration(14700).text, "14.7 µs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_binary_however_they_are_spelled),
        cmocka_unit_test(what_is_no_size_is_refused),
        cmocka_unit_test(any_size_is_rounded_down_to_1k_and_printed_closely),
        cmocka_unit_test(peaks_take_every_form),
        cmocka_unit_test(ambiguous_peaks_are_refused),
        cmocka_unit_test(dates_become_utc),
        cmocka_unit_test(any_bytes_become_one_line_that_json_takes),
        cmocka_unit_test(figures_keep_three_digits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

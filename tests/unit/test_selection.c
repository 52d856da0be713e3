#include "analysis/same_device.h"
#include "analysis/selection.h"
#include "base/units.h"
#include "support/testing.h"

#include <stdlib.h>

static DeviceInfo machine[] = {
    {0, "Core i7", .type = DEVICE_CPU, .platform = "Portable Computing Language",
     .version = "OpenCL 3.0 PoCL", .shares_host_memory = true},
    {1, "Iris Xe", .type = DEVICE_GPU, .platform = "Intel", .pci = "0000:00:02.0",
     .shares_host_memory = true},
    {2, "FPGA", .type = DEVICE_ACCELERATOR, .platform = "Intel"},
    {3, "RTX 4090", .type = DEVICE_GPU, .platform = "NVIDIA CUDA", .pci = "0000:3b:00.0",
     .uuid = "c86d8e9e-cc92"},
    {4, "gfx1100", "Radeon RX 7900 XTX", .type = DEVICE_GPU, .platform = "AMD", .pci = "c8:00.0"},
};
static const DeviceList devices = {machine, COUNT_OF(machine), COUNT_OF(machine)};

// A bit for each device chosen; 0 for a refusal.
static uint32_t chosen(const char *selector, const char *platform) {
    DeviceList list = {};
    Problem problem;
    uint32_t bits = 0;
    const bool fine = select_devices(&devices, selector, platform, false, &list, &problem);
    FOR_EACH (const DeviceInfo, device, list) {
        bits |= UINT32_C(1) << device->index;
    }
    free(list.items);
    return fine ? bits : 0;
}

TEST(the_default_is_discrete_then_integrated) {
    assert_int_equal(chosen(nullptr, nullptr), 1 << 3);
    assert_int_equal(chosen(nullptr, "intel"), 1 << 1);
    assert_int_equal(chosen(nullptr, "pocl"), 1 << 0);
}

TEST(each_kind_of_selector_finds_its_device) {
    static const char *const selectors[] = {"3",
                                            " 3 ",
                                            "4090",
                                            "rtx",
                                            "0000:3b:00.0",
                                            "00000000:3B:00.0",
                                            "3b:00",
                                            "GPU-c86d8e9e-cc92"};
    for (size_t i = 0; i < COUNT_OF(selectors); i++) {
        assert_int_equal(chosen(selectors[i], nullptr), 1 << 3);
    }
    assert_int_equal(chosen("radeon", nullptr), 1 << 4);
    assert_int_equal(chosen("0000:c8:00.0", nullptr), 1 << 4);
    assert_int_equal(chosen("CPU", nullptr), 1 << 0);
    assert_int_equal(chosen("all", nullptr), 0x1f);
    assert_int_equal(chosen("all-gpus", nullptr), 0x1a);
}

TEST(none_or_several_are_refused) {
    assert_int_equal(chosen("7", nullptr), 0);
    assert_int_equal(chosen("gpu", nullptr), 0);
    assert_int_equal(chosen("3", "AMD"), 0);
}

TEST(a_baseline_follows_its_card_and_takes_no_other) {
    DeviceInfo wanted = {9,
                         "Old name",
                         .type = DEVICE_GPU,
                         .platform = "NVIDIA CUDA",
                         .pci = "0000:01:00.0",
                         .uuid = "c86d8e9e-cc92"};
    DeviceInfo found;
    Problem problem;
    assert_true(find_same_device(&devices, &wanted, nullptr, &found, &problem));
    assert_int_equal(found.index, 3);
    wanted.uuid[0] = 'f';
    assert_false(find_same_device(&devices, &wanted, nullptr, &found, &problem));
}

static bool is_followed(DeviceInfo before, DeviceInfo now) {
    DeviceInfo found;
    Problem problem;
    return find_same_device(&(DeviceList){&now, 1, 1}, &before, nullptr, &found, &problem);
}

#define CARD(title, gib, units, ...)                                                               \
    (DeviceInfo) {                                                                                 \
        .name = title, .memory_bytes = (uint64_t)((gib) * GIB), .compute_units = (units),          \
        __VA_ARGS__                                                                                \
    }

TEST(a_rename_is_followed_but_not_to_other_hardware) {
    assert_true(is_followed(CARD("Old", 8, 36, ), CARD("New", 7.5, 36, )));
    assert_false(is_followed(CARD("Old", 8, 36, ), CARD("New", 16, 36, )));
    assert_false(is_followed(CARD("Old", 8, 36, ), CARD("New", 8, 40, )));
    assert_false(is_followed(CARD("GeForce RTX 2080", 8, 46, ), CARD("GeForce RTX 3070", 8, 46, )));
    assert_false(is_followed(CARD("Old", 80, 132, ), CARD("New", 93, 132, )));
    assert_true(is_followed(CARD("AMD Radeon Graphics (rembrandt, LLVM 15.0.6)", 2, 12, ),
                            CARD("AMD Radeon Graphics (radeonsi, rembrandt, LLVM 17.0.6)", 15, 12,
                                 .shares_host_memory = true)));
    assert_false(is_followed(CARD("Same", 8, 28, ), CARD("Same", 12, 28, )));
    assert_false(is_followed(CARD("gfx1100", 24, 48, .board = "XTX"),
                             CARD("gfx1100", 20, 42, .board = "XT")));
}

TEST(another_card_in_the_same_slot_is_not_the_baselines) {
    assert_false(
        is_followed(CARD("Old", 8, 36, .pci = "03:00.0"), CARD("New", 16, 60, .pci = "03:00.0")));
    assert_false(is_followed(CARD("Same", 8, 36, .uuid = "a", .hardware.pci_device_id = 1),
                             CARD("Same", 8, 36, .uuid = "a", .hardware.pci_device_id = 2)));
#define NAVI_31 .uuid = "a", .hardware.pci_device_id = 0x744c
    assert_false(is_followed(CARD("gfx1100", 16, 40, NAVI_31), CARD("gfx1100", 24, 48, NAVI_31)));
    assert_true(is_followed(CARD("gfx1100", 24, 96, NAVI_31),
                            CARD("gfx1100", 24, 48, NAVI_31, .board = "Radeon RX 7900 XTX")));
    assert_false(is_followed(CARD("Instinct MI300X", 192, 304, .uuid = "a"),
                             CARD("Instinct MI300X", 24, 38, .uuid = "a")));
    // A driver that loses memory is for the comparison to find.
    assert_true(is_followed(CARD("Same", 8, 36, .uuid = "a"), CARD("Same", 4, 36, .uuid = "a")));
}

TEST(a_cpu_is_known_by_its_brand) {
    const DeviceInfo before = CARD("pthread-znver3-AMD EPYC 7B13", 21, 2, .type = DEVICE_CPU);
    assert_true(is_followed(before, CARD("cpu-haswell-AMD EPYC 7B13", 16, 4, .type = DEVICE_CPU)));
    assert_false(
        is_followed(before, CARD("pthread-znver4-AMD EPYC 9B14", 21, 2, .type = DEVICE_CPU)));
    assert_false(is_followed(before, CARD("pthread-cortex-a72", 21, 4, .type = DEVICE_CPU)));
    assert_false(is_followed(
        before, CARD("pthread-skylake-avx512-Intel(R) Xeon(R)", 21, 8, .type = DEVICE_CPU)));
}

TEST(one_card_under_two_driver_versions_is_not_guessed) {
    DeviceInfo twice[] = {CARD("Card", 8, 36, .uuid = "a", .driver = "1", .index = 0),
                          CARD("Card", 8, 36, .uuid = "a", .driver = "1", .index = 1)};
    DeviceInfo found;
    Problem problem;
    const DeviceInfo wanted = CARD("Card", 8, 36, .uuid = "a", .driver = "1", .index = 5);
    assert_true(find_same_device(&(DeviceList){twice, 2, 2}, &wanted, nullptr, &found, &problem));
    twice[1].driver[0] = '2';
    assert_false(find_same_device(&(DeviceList){twice, 2, 2}, &wanted, nullptr, &found, &problem));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_is_discrete_then_integrated),
        cmocka_unit_test(each_kind_of_selector_finds_its_device),
        cmocka_unit_test(none_or_several_are_refused),
        cmocka_unit_test(a_baseline_follows_its_card_and_takes_no_other),
        cmocka_unit_test(a_rename_is_followed_but_not_to_other_hardware),
        cmocka_unit_test(another_card_in_the_same_slot_is_not_the_baselines),
        cmocka_unit_test(a_cpu_is_known_by_its_brand),
        cmocka_unit_test(one_card_under_two_driver_versions_is_not_guessed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

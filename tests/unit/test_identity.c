// A device's class, link and cache, where its driver gets them wrong.
#include "analysis/identity.h"
#include "analysis/peak.h"
#include "base/units.h"
#include "model/policy.h"
#include "support/testing.h"

static DeviceInfo gpu(uint32_t vendor, const char *name, const char *board, uint32_t id) {
    DeviceInfo device = {.type = DEVICE_GPU, .vendor_id = vendor, .hardware.pci_device_id = id};
    TEXT_SET(device.name, "%s", name);
    TEXT_SET(device.board, "%s", board);
    return device;
}

static void assert_class(DeviceInfo device, bool flag, bool shares_host_memory) {
    device.shares_host_memory = flag;
    correct_class(&device);
    if (device.shares_host_memory != shares_host_memory) {
        print_error("%s (%s) has the wrong class\n", device.name, device.board);
        _fail(__FILE__, __LINE__);
    }
}

TEST(integrated_graphics_are_known_whatever_the_flag_says) {
    static const char *const names[] = {
        "gfx1035",
        "gfx1036",
        "gfx90c:xnack-",
        "gfx902-xnack",
        "gfx1103",
        "Spectre",
        "AMD Radeon Graphics",
        "AMD Radeon Vega 10 Graphics",
        "AMD Radeon 780M Graphics",
        "AMD Radeon Graphics (radeonsi, raphael_mendocino, LLVM 17.0.6, DRM 3.57, 6.8.0)",
        "AMD Radeon Graphics (rembrandt, LLVM 15.0.6, DRM 3.49, 6.1.0-13-amd64)",
        "AMD KABINI (DRM 2.50.0, LLVM 9.0.1)",
        "Mesa Intel(R) UHD Graphics 770 (ADL-S GT1)",
        "Mali-G52 (Panfrost)",
        "Orin",
        "Apple M2",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_class(gpu(0, names[i], "", 0), false, true);
    }
    assert_class(gpu(VENDOR_AMD, "gfx1030", "AMD Radeon Graphics", 0x1681), false, true);
    assert_class(gpu(VENDOR_AMD, "gfx942", "AMD Instinct MI300A", 0), false, true);
}

TEST(a_card_with_a_like_name_stays_discrete) {
    static const char *const names[] = {
        "gfx906",
        "gfx1030",
        "gfx1290",
        "AMD Radeon Graphics (RADV NAVI31)",
        "Vega 10 XL/XT [Radeon RX Vega 56/64]",
        "AMD Radeon Vega Frontier Edition",
        "Intel(R) Iris(R) Xe MAX Graphics",
        "AMD Radeon Graphics (radeonsi, gfx1290, ACO, DRM 3.64)",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_class(gpu(VENDOR_AMD, names[i], "", 0), false, false);
    }
    assert_class(gpu(VENDOR_AMD, "gfx1290", "AMD Radeon Graphics", 0), false, false);
    assert_class(gpu(VENDOR_INTEL, "Intel(R) Arc(TM) A750 Graphics", "", 0), true, false);
}

TEST(the_flag_decides_for_an_unknown_chip) {
    assert_class(gpu(VENDOR_AMD, "gfx1290", "AMD Radeon Graphics", 0), true, true);
    assert_class(gpu(VENDOR_AMD, "gfx1100", "AMD Radeon Graphics", 0x19ff), true, true);
    assert_class(gpu(VENDOR_AMD, "gfx942", "", 0), true, true);
    assert_class(gpu(VENDOR_AMD, "gfx942", "", 0), false, false);
}

TEST(integrated_graphics_get_no_peak_from_their_clock) {
    DeviceRun run = {.info = gpu(VENDOR_AMD, "gfx1035", "AMD Radeon Graphics", 0)};
    run.info.hardware = (Hardware){.bus_bits = 128, .memory_clock_mhz = 2400};
    correct_class(&run.info);
    peak_look_up(&run, "");
    assert_true(isnan(run.peak.gbps));
}

static LinkKind link_of(DeviceInfo device) {
    correct_class(&device);
    return device.link;
}

TEST(the_kind_of_link_follows_from_the_chip) {
    assert_int_equal(link_of(gpu(VENDOR_AMD, "gfx1100", "", 0)), LINK_BY_SWITCH);
    assert_int_equal(link_of(gpu(VENDOR_INTEL, "Intel(R) Graphics [0x56a5]", "", 0)),
                     LINK_BY_SWITCH);
    assert_int_equal(link_of(gpu(VENDOR_AMD, "Ellesmere", "", 0)), LINK_DIRECT);
    assert_int_equal(link_of(gpu(VENDOR_NVIDIA, "NVIDIA H200", "", 0)), LINK_DIRECT);
    assert_int_equal(link_of(gpu(VENDOR_NVIDIA, "NVIDIA GH200 480GB", "", 0)), LINK_NOT_PCIE);
    assert_int_equal(link_of(gpu(VENDOR_NVIDIA, "NVIDIA GB200", "", 0)), LINK_NOT_PCIE);
    assert_int_equal(link_of(gpu(VENDOR_AMD, "gfx1036", "", 0)), LINK_NOT_PCIE);
}

static uint64_t memory_from(const char *chip, uint64_t listed_cache) {
    DeviceInfo device = gpu(VENDOR_AMD, chip, "", 0);
    device.hardware.last_cache_bytes = listed_cache;
    complete_cache(&device);
    return policy_of(&device).memory_from;
}

TEST(four_times_an_infinity_cache_is_not_memory) {
    assert_int_equal(memory_from("gfx1030", 128 * MIB), GIB);
    assert_int_equal(memory_from("gfx1100", 80 * MIB), 640 * MIB);
    assert_int_equal(memory_from("gfx1100", 6 * MIB), 768 * MIB);
    assert_int_equal(memory_from("gfx942", 0), 2 * GIB);
    assert_int_equal(memory_from("gfx908", 8 * MIB), 32 * MIB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integrated_graphics_are_known_whatever_the_flag_says),
        cmocka_unit_test(a_card_with_a_like_name_stays_discrete),
        cmocka_unit_test(the_flag_decides_for_an_unknown_chip),
        cmocka_unit_test(integrated_graphics_get_no_peak_from_their_clock),
        cmocka_unit_test(the_kind_of_link_follows_from_the_chip),
        cmocka_unit_test(four_times_an_infinity_cache_is_not_memory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

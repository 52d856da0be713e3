// Device names as drivers give them: each has the right peak or none.
#include "analysis/chips.h"
#include "analysis/data_file.h"
#include "analysis/peak.h"
#include "analysis/peak_table.h"
#include "base/units.h"
#include "support/testing.h"

#include <stdlib.h>

#define UNKNOWN 0

static DeviceInfo card(const char *name, double gib) {
    DeviceInfo device = {.type = DEVICE_GPU, .memory_bytes = (uint64_t)(gib * GIB)};
    TEXT_SET(device.name, "%s", name);
    return device;
}

static DeviceRun assert_peak(const DeviceInfo *device, double gbps) {
    DeviceRun run = {.info = *device};
    peak_look_up(&run, "");
    if (fabs(fmax(run.peak.gbps, UNKNOWN) - gbps) > 0.01 || !run.peak_note[0]) {
        print_error("%s gives %g, not %g: %s\n", device_title(device), run.peak.gbps, gbps,
                    run.peak_note);
        _fail(__FILE__, __LINE__);
    }
    return run;
}

TEST(by_name_and_memory_size) {
    static const struct {
        const char *name;
        double gib;
        double gbps;
    } cases[] = {
        {"Tesla K40m", 11.2, 288},
        {"Tesla K80", 11.2, 240},
        {"Tesla P100-PCIE-16GB", 15.9, 732},
        {"Tesla T4", 14.6, 320},
        {"A100-PCIE-40GB", 39.6, 1555},
        {"NVIDIA B200", 178.4, 7700},
        {"NVIDIA B300 SXM6 AC", 267.7, 7750},
        {"TITAN V", 11.8, 652.8},
        {"TITAN X (Pascal)", 11.9, 480},
        {"GeForce GTX TITAN X", 11.9, 336.5},
        {"TITAN Xp", 11.9, 547.7},
        {"NVIDIA TITAN Xp", 12, 547.7},
        {"GeForce GTX 1080", 7.9, UNKNOWN},
        {"Graphics Device", 10.9, UNKNOWN},
        {"NVIDIA GeForce GTX 1060 6GB", 5.9, UNKNOWN},
        {"NVIDIA GeForce GTX 1060 3GB", 2.9, 192},
        {"GeForce GTX 1650", 3.8, UNKNOWN},
        {"NVIDIA GeForce RTX 2070 SUPER", 7.8, 448},
        {"NVIDIA GeForce RTX 2070 Super", 7.8, 448},
        {"NVIDIA GeForce RTX 2080 SUPER", 7.8, 496},
        {"NVIDIA GeForce RTX 2080 Super", 7.8, 448},
        {"NVIDIA GeForce RTX 2080 with Max-Q Design", 7.8, 384},
        {"NVIDIA GeForce RTX 3060", 11.8, 360},
        {"NVIDIA GeForce RTX 3060", 7.8, 240},
        {"NVIDIA GeForce RTX 3060", 0, UNKNOWN},
        {"NVIDIA GeForce RTX 3060 Laptop GPU", 5.8, UNKNOWN},
        {"NVIDIA GeForce RTX 3070 Laptop GPU", 7.8, UNKNOWN},
        {"NVIDIA GeForce RTX 3050Ti Laptop GPU", 3.8, UNKNOWN},
        {"NVIDIA GeForce RTX 3080", 9.8, 760},
        {"NVIDIA GeForce RTX 3080", 11.8, 912},
        {"NVIDIA GeForce RTX 4090", 23.6, 1008},
        {"NVIDIA GeForce RTX 4090 Laptop GPU", 15.7, 576},
        {"NVIDIA GeForce RTX 5060", 7.5, 448},
        {"NVIDIA GeForce RTX 3050", 5.8, 168},
        {"NVIDIA GeForce RTX 3050", 7.8, 224},
        {"GeForce GTX 1050", 1.95, 112},
        {"GeForce GTX 1050", 2.95, 84},
        {"NVIDIA GeForce RTX 3060 Ti", 7.8, UNKNOWN},
        {"NVIDIA GeForce RTX 4070", 11.7, UNKNOWN},
        {"NVIDIA GeForce RTX 4070 Ti", 11.7, 504},
        {"NVIDIA GeForce RTX 4070 Ti SUPER", 15.7, 672},
        {"NVIDIA GeForce RTX 4070 Laptop GPU", 7.7, 256},
        {"GeForce GT 1030", 1.95, UNKNOWN},
        {"Quadro RTX 6000", 23.6, UNKNOWN},
        {"Quadro RTX 8000", 47.4, UNKNOWN},
        {"NVIDIA RTX PRO 6000 Blackwell Workstation Edition", 95, 1792},
        {"NVIDIA RTX PRO 6000 Blackwell Server Edition", 95, 1597},
        {"NVIDIA A2", 14.6, 200},
        {"NVIDIA A16", 14.6, 200},
        {"NVIDIA A10", 22, 600},
        {"NVIDIA RTX A1000", 7.7, 192},
        {"NVIDIA L4", 22, 300},
        {"NVIDIA L40", 44.3, 864},
        {"NVIDIA L40S", 44.3, 864},
        {"NVIDIA T400", 1.9, 80},
        {"Tesla M10", 7.9, 83},
        {"Tesla M60", 7.4, 160},
        {"Tesla M4", 3.7, 88},
        {"Tesla V100-SXM2-16GB", 15.8, 900},
        {"NVIDIA H100 80GB HBM3", 79.2, 3350},
        {"NVIDIA H100 PCIe", 79.1, 2000},
        {"NVIDIA H100", 93, UNKNOWN},
        {"NVIDIA H200", 139.8, 4800},
        {"NVIDIA H200 NVL", 139.8, 4800},
        {"NVIDIA GH200 120GB", 94.5, 4000},
        {"NVIDIA GH200 480GB", 94.5, 4000},
        {"NVIDIA GH200 144G HBM3e", 142.5, 4800},
        {"NVIDIA A100 80GB PCIe", 79.1, 1935},
        {"NVIDIA A100-PCIE-40GB", 39.4, 1555},
        {"NVIDIA A100-SXM4-80GB", 79.1, 2039},
        {"NVIDIA GB200", 184, 8000},
        {"NVIDIA A100-SXM4-80GB", 9.5, UNKNOWN},
        {"NVIDIA A100-SXM4-40GB MIG 7g.40gb", 39.2, UNKNOWN},
        {"NVIDIA A10-4Q", 4, UNKNOWN},
        {"GRID T4-8Q", 0, UNKNOWN},
        {"NVIDIA A10-24Q", 23, 600},
        {"NVIDIA H800", 79.6, 3350},
        {"NVIDIA H800 PCIe", 79.1, 2000},
        {"NVIDIA H20", 95, 4000},
        {"NVIDIA L2", 22, 300},
        {"Orin", 15, 102.4},
        {"Orin", 61.3, 204.8},
        {"Orin", 7.4, UNKNOWN},
        {"gfx906", 16, 1024},
        {"gfx906+sram-ecc", 16, 1024},
        {"gfx908:sramecc+:xnack-", 32, 1228.8},
        {"gfx90a:sramecc+:xnack-", 64, 1638.4},
        {"gfx902-xnack", 2, UNKNOWN},
        {"gfx942", 192, 5300},
        {"gfx803", 8, UNKNOWN},
        {"gfx1030", 16, UNKNOWN},
        {"gfx1031", 12, UNKNOWN},
        {"gfx1032", 8, UNKNOWN},
        {"gfx1100", 24, 960},
        {"gfx1101", 16, UNKNOWN},
        {"Cypress", 1, UNKNOWN},
        {"Cypress", 2, UNKNOWN},
        {"Juniper", 1, UNKNOWN},
        {"ATI RV710", 0.5, UNKNOWN},
        {"Cayman", 2, UNKNOWN},
        {"Hawaii", 4, UNKNOWN},
        {"Fiji", 4, 512},
        {"Ellesmere", 8, UNKNOWN},
        {"Tahiti", 3, UNKNOWN},
        {"AMD Radeon RX 570 Series (radeonsi, polaris10, LLVM 18.1.8, DRM 3.57, 6.10.2-aosc-main)",
         4, 224},
        {"Radeon RX 570 Series (POLARIS10, DRM 3.33.0, 5.3.6, LLVM 9.0.0)", 8, 224},
        {"AMD HAWAII (DRM 2.43.0, LLVM 3.7.0)", 16, UNKNOWN},
        {"AMD Radeon HD - FirePro D700 Compute Engine", 6, 263},
        {"Intel(R) Arc(TM) A770 Graphics", 7.6, 512},
        {"Intel(R) Arc(TM) A770 Graphics", 15.1, 560},
        {"Intel(R) Data Center GPU Max 1100", 45.6, 1228.8},
        {"Intel(R) Data Center GPU Max 1550", 60.8, 1638.4},
        {"Intel(R) Data Center GPU Max 1550", 121.6, 3276.8},
        {"Intel(R) Graphics [0x56a0]", 15.1, 560},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const DeviceInfo device = card(cases[i].name, cases[i].gib);
        assert_peak(&device, cases[i].gbps);
    }
}

TEST(by_amds_board_name) {
    static const struct {
        const char *name;
        const char *board;
        double gib;
        double gbps;
    } cases[] = {
        {"gfx803", "AMD Radeon RX 550 / 550 Series", 4, 112},
        {"gfx906:sramecc+:xnack-", "AMD Instinct MI50/MI60", 32, 1024},
        {"gfx90a:sramecc+:xnack-", "AMD Instinct MI250X", 64, 1638.4},
        {"gfx942", "AMD Instinct MI300X", 192, 5300},
        {"gfx942", "AMD Instinct MI300A", 128, 5300},
        {"gfx942", "AMD Instinct MI325X", 256, 6000},
        {"gfx942", "AMD Instinct MI300X", 24, UNKNOWN},
        {"gfx942", "AMD Instinct MI300X VF", 191.7, 5300},
        {"gfx942", "AMD Instinct MI300X VF", 48, UNKNOWN},
        {"gfx1101", "AMD Radeon Pro V710 MxGPU", 4.3, UNKNOWN},
        {"gfx908", "Device 738c", 32, 1228.8},
        {"gfx906", "AMD Radeon Graphics", 16, 1024},
        {"gfx1151", "Radeon 8060S Graphics", 62, 256},
        {"gfx1010:xnack-", "AMD Radeon RX 5700 XT", 8, 448},
        {"gfx1010", "AMD Radeon RX 5600 XT", 6, UNKNOWN},
        {"gfx1030", "AMD Radeon RX 6800 XT", 16, 512},
        {"gfx1034", "AMD Radeon(TM) RX 6400", 4, 128},
        {"gfx1036", "AMD Radeon Graphics", 2, UNKNOWN},
        {"gfx1100", "AMD Radeon RX 7900 XTX", 24, 960},
        {"gfx1100", "Radeon RX 7900 XTX", 24, 960},
        {"gfx1100", "Radeon RX 7900 XT", 20, 800},
        {"gfx1101", "AMD Radeon RX 7800 XT", 16, 624},
        {"gfx1201", "AMD Radeon RX 9070 XT", 15.9, 640},
        {"Tahiti", "AMD Radeon HD 7900 Series", 3, UNKNOWN},
        {"Ellesmere", "AMD Radeon RX 580 2048SP", 8, 224},
        {"Ellesmere", "Radeon RX 580 Series", 8, UNKNOWN},
        {"Ellesmere", "Radeon RX590 GME", 8, 256},
        {"Ellesmere", "Radeon (TM) RX 480 Graphics", 4, 224},
        {"Ellesmere", "Radeon (TM) RX 480 Graphics", 8, 256},
        {"Baffin", "Radeon RX 550 Series", 4, UNKNOWN},
        {"gfx900", "AMD Radeon RX Vega", 8, UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DeviceInfo device = card(cases[i].name, cases[i].gib);
        TEXT_SET(device.board, "%s", cases[i].board);
        assert_peak(&device, cases[i].gbps);
    }
}

TEST(chips_that_share_memory_by_name_and_units) {
    static const struct {
        const char *name;
        uint32_t units;
        double gbps;
    } cases[] = {
        {"NVIDIA GB10", 0, 273},
        {"NVIDIA Tegra X1", 0, 25.6},
        {"Orin", 0, UNKNOWN},
        {"Intel(R) Arc(TM) 140V GPU (16GB)", 64, 136.5},
        {"Intel(R) Arc(TM) Graphics", 128, UNKNOWN},
        {"Apple M1", 8, 68.25},
        {"Apple M1 Pro", 16, 200},
        {"Apple M4", 10, 120},
        {"Apple M3 Max", 30, 300},
        {"Apple M3 Max", 40, 400},
        {"Apple M4 Max", 32, 410},
        {"Apple M4 Max", 40, 546},
        {"Apple M4 Max", 0, UNKNOWN},
        {"Mesa Intel(R) Iris(R) Xe Graphics (TGL GT2)", 96, UNKNOWN},
        {"Intel(R) Graphics Gen9 [0x1912]", 24, UNKNOWN},
        {"Intel(R) Gen9 HD Graphics NEO", 24, UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DeviceInfo device = card(cases[i].name, 10.7);
        device.shares_host_memory = true;
        device.compute_units = cases[i].units;
        assert_peak(&device, cases[i].gbps);
    }
}

TEST(by_nvidias_memory_clock) {
    static const struct {
        const char *name;
        double gib;
        uint32_t bits;
        uint32_t mhz;
        double gbps;
    } cases[] = {
        {"GeForce GTX 1080", 7.9, 256, 5005, 320},
        {"GeForce GTX 1080", 7.9, 256, 5505, 352},
        {"GeForce GTX 1060 6GB", 5.9, 192, 4004, 192},
        {"GeForce GTX 1060 6GB", 5.9, 192, 4513, 216},
        {"GeForce GTX 1650", 3.8, 128, 4001, 128},
        {"GeForce GTX 1650", 3.8, 128, 6001, 192},
        {"GeForce GT 1030", 1.95, 64, 1050, 16.8},
        {"GeForce RTX 3060 Ti", 7.8, 256, 9501, 608},
        {"GeForce RTX 4070", 11.7, 192, 10501, 504},
        {"GeForce RTX 4070", 11.7, 0, 10001, 480},
        {"GeForce RTX 3060 Laptop GPU", 5.8, 192, 6001, 288},
        {"GeForce RTX 3060 Laptop GPU", 5.8, 192, 7001, 336},
        {"Quadro RTX 8000", 47, 384, 6501, 624},
        {"NVIDIA H100 80GB HBM3", 79.2, 5120, 2619, 3350},
        {"NVIDIA H100 80GB HBM3", 79.2, 5120, 5238, 3350},
        {"NVIDIA H100 80GB HBM3", 79.2, 5120, 2000, 3350},
        {"NVIDIA B200", 178, 8192, 3996, 7700},
        {"Graphics Device", 10.9, 352, 5505, 484.44},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DeviceInfo device = card(cases[i].name, cases[i].gib);
        device.vendor_id = VENDOR_NVIDIA;
        device.hardware = (Hardware){.bus_bits = cases[i].bits, .memory_clock_mhz = cases[i].mhz};
        assert_peak(&device, cases[i].gbps);
    }
}

TEST(by_amds_units_and_memory_clock) {
    static const struct {
        const char *name;
        const char *board;
        double gib;
        uint32_t units;
        uint32_t bits;
        uint32_t mhz;
        double gbps;
    } cases[] = {
        {"Ellesmere", "Radeon RX 580 Series", 8, 36, 256, 1750, 224},
        {"Ellesmere", "Radeon RX 580 Series", 8, 36, 256, 2000, 256},
        {"gfx1010", "AMD Radeon RX 5600 XT", 6, 18, 192, 875, 336},
        {"gfx900", "AMD Radeon RX Vega", 8, 56, 0, 0, 409.6},
        {"gfx900", "AMD Radeon RX Vega", 8, 64, 0, 0, 483.8},
        {"gfx900", "AMD Radeon RX Vega", 8, 56, 2048, 920, 471.04},
        {"gfx908", "", 32, 120, 4096, 1200, 1228.8},
        {"gfx1100", "", 24, 48, 384, 1249, 960},
        {"gfx1100", "", 16, 44, 256, 1249, 639.488},
        {"Juniper", "", 1, 10, 0, 0, UNKNOWN},
        {"gfx803", "AMD Radeon RX 560 Series", 2, 14, 128, 1750, 112},
        {"gfx1031", "Device 73ff", 10, 18, 160, 1000, 320},
        {"gfx1030", "", 16, 36, 0, 0, 512},
        {"gfx1030", "", 16, 40, 0, 0, UNKNOWN},
        {"gfx1030", "", 16, 20, 0, 0, UNKNOWN},
        {"gfx942", "AMD Instinct MI300A", 128, 76, 8192, 1300, UNKNOWN},
        {"gfx942", "AMD Instinct MI300A", 21, 38, 8192, 1300, UNKNOWN},
        {"gfx942", "AMD Instinct MI300X", 192, 152, 8192, 1300, UNKNOWN},
        {"gfx942", "AMD Instinct MI300A", 128, 228, 8192, 1300, 5300},
        {"gfx803", "", 8, 36, 256, 2000, UNKNOWN},
        {"gfx803", "AMD Radeon RX 550 / 550 Series", 4, 8, 64, 1750, 56},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DeviceInfo device = card(cases[i].name, cases[i].gib);
        TEXT_SET(device.board, "%s", cases[i].board);
        device.vendor_id = VENDOR_AMD;
        device.compute_units = cases[i].units;
        device.hardware = (Hardware){.bus_bits = cases[i].bits, .memory_clock_mhz = cases[i].mhz};
        assert_peak(&device, cases[i].gbps);
    }
}

TEST(by_pci_device_id) {
    static const struct {
        uint32_t vendor;
        uint32_t id;
        const char *name;
        const char *board;
        double gib;
        double gbps;
    } cases[] = {
        {VENDOR_AMD, 0x73bf, "gfx1030", "Navi 21 [Radeon RX 6800/6800 XT / 6900 XT]", 16, 512},
        {VENDOR_AMD, 0x73a5, "gfx1030", "", 16, 576},
        {VENDOR_AMD, 0x744c, "gfx1100", "AMD Radeon Graphics", 20, 800},
        {VENDOR_AMD, 0x744c, "gfx1100", "AMD Radeon Graphics", 0, UNKNOWN},
        {VENDOR_AMD, 0x73a0, "gfx1030", "", 16, UNKNOWN},
        {VENDOR_AMD, 0x163f, "gfx1030", "AMD Custom GPU 0405", 1, 88},
        {VENDOR_INTEL, 0x56a1, "Intel(R) Graphics", "", 7.6, 512},
        {VENDOR_INTEL, 0x56a1, "Intel(R) Graphics", "", 0.237, 512},
        {VENDOR_INTEL, 0x56a0, "Intel(R) Graphics", "", 0.237, UNKNOWN},
        {VENDOR_INTEL, 0x64a0, "Intel(R) Arc(TM) Graphics", "", 14, 136.5},
        {VENDOR_INTEL, 0x738c, "Intel(R) Graphics", "", 32, UNKNOWN},
        {VENDOR_NVIDIA, 0x2330, "NVIDIA Graphics Device", "", 79, 3350},
        {VENDOR_NVIDIA, 0x2330, "NVIDIA H100XM-40C", "", 40, UNKNOWN},
        {VENDOR_NVIDIA, 0x24c9, "NVIDIA GeForce RTX 3060 Ti", "", 7.8, 608},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DeviceInfo device = card(cases[i].name, cases[i].gib);
        TEXT_SET(device.board, "%s", cases[i].board);
        device.vendor_id = cases[i].vendor;
        device.hardware.pci_device_id = cases[i].id;
        assert_peak(&device, cases[i].gbps);
    }
}

TEST(a_cpu_has_no_peak_but_may_get_a_suggestion) {
    static const char *const names[] = {"llvmpipe (LLVM 19.1.7, 256 bits)",
                                        "       Intel(R) Xeon(R) CPU E5-2670 0 @ 2.60GHz",
                                        "pthread", "pthread-AMD EPYC 7662 64-Core Processor",
                                        "cpu-haswell-AMD Ryzen Threadripper PRO 3955WX 16-Cores"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        DeviceInfo device = card(names[i], 64);
        device.type = DEVICE_CPU;
        device.shares_host_memory = true;
        DeviceRun run = assert_peak(&device, UNKNOWN);
        peak_look_up(&run, "2xDDR5-5600");
        assert_contains(run.peak_note, "--peak 2xDDR5-5600, an estimate");
    }
}

TEST(a_card_in_mig_mode_has_no_peak) {
    DeviceInfo device = card("NVIDIA H100 80GB HBM3", 79);
    device.hardware.sliced = ANSWER_YES;
    assert_peak(&device, UNKNOWN);
}

TEST(every_row_of_the_table_is_consistent) {
    assert_true(peak_table()->count > 400);
    FOR_EACH (const PeakRow, row, *peak_table()) {
        const double by_bus = row->bus_bits / 8.0 * row->data_rate_gtps;
        assert_true(row->model[0] && row->seen_in[0]);
        assert_true(by_bus == 0 || fabs(by_bus / row->gbps - 1) < 0.03);
        assert_true(!row->chip[0] || chip_with_key(row->chip));
        const char *ids = row->chip[0] ? row->pci_ids : "";
        for (Label id; next_item(&ids, &id);) {
            assert_ptr_equal(chip_with_id(row->vendor, (uint32_t)strtoul(id.text, nullptr, 16)),
                             chip_with_key(row->chip));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_name_and_memory_size),
        cmocka_unit_test(by_amds_board_name),
        cmocka_unit_test(chips_that_share_memory_by_name_and_units),
        cmocka_unit_test(by_nvidias_memory_clock),
        cmocka_unit_test(by_amds_units_and_memory_clock),
        cmocka_unit_test(by_pci_device_id),
        cmocka_unit_test(a_cpu_has_no_peak_but_may_get_a_suggestion),
        cmocka_unit_test(a_card_in_mig_mode_has_no_peak),
        cmocka_unit_test(every_row_of_the_table_is_consistent),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

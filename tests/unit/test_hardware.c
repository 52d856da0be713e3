// sysfs, procfs and udev, on trees made here.
#include "base/units.h"
#include "support/testing.h"
#include "system/files.h"
#include "system/hardware.h"
#include "system/host_memory.h"
#include "system/missing_drivers.h"

#include <ftw.h>
#include <stdlib.h>

#define CARD "sys/bus/pci/devices/0000:c8:00.0/"
#define NODE "sys/devices/virtual/kfd/kfd/topology/nodes/"

static char root[32];

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

static void remove_tree(void) {
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

// Pairs of path and content, ending with NULL.
static void make_tree(const char *const *files) {
    strcpy(root, "/tmp/bwsweep-XXXXXX"); // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
    assert_non_null(mkdtemp(root));
    for (; *files; files += 2) {
        char *path = text_format("%s/%s", root, files[0]);
        char *saved = NULL;
        Error error;
        assert_true(
            file_save(path, files[1], strlen(files[1]), SAVE_UNDER_NEW_NAME, &saved, &error));
        free(saved);
        free(path);
    }
}

#define TREE(...) make_tree((const char *const[]){__VA_ARGS__, NULL})

TEST(an_amd_card_is_read_from_sysfs_and_kfd) {
    // clang-format off
    TREE(CARD "device", "0x744c\n",
         CARD "pp_dpm_mclk", "0: 96Mhz \n1: 456Mhz *\n2: 772Mhz *\n3: 1249Mhz \n",
         CARD "ras/features", "feature mask: 0x3\n",
         CARD "max_link_speed", "16.0 GT/s PCIe\n", CARD "max_link_width", "16\n",
         CARD "current_link_speed", "2.5 GT/s PCIe\n", CARD "current_link_width", "4\n",
         NODE "0/properties", "simd_count 0\nlocation_id 0\ndomain 0\n",
         NODE "1/properties", "simd_count 96\nlocation_id 768\ndomain 0\n",
         NODE "1/mem_banks/0/properties", "heap_type 1\nwidth 128\nmem_clk_max 1000\n",
         NODE "2/properties", "simd_count 192\nlocation_id 51200\ndomain 0\n",
         NODE "2/mem_banks/0/properties", "heap_type 1\nwidth 384\nmem_clk_max 1200\n",
         NODE "2/caches/0/properties", "level 1\nsize 32\n",
         NODE "2/caches/1/properties", "level 3\nsize 98304\n");
    // clang-format on
    DeviceRun run = {.info = {.vendor_id = VENDOR_AMD, .pci = "c8:00.0"}};
    const Hardware *hardware = &run.info.hardware;
    hardware_describe(root, &run.info);
    const LoadState load = hardware_under_load(root, &run.info);
    hardware_note_load(&load, &run);
    remove_tree();
    assert_string_equal(run.info.pci, "0000:c8:00.0");
    assert_int_equal(hardware->pci_device_id, 0x744c);
    assert_int_equal(hardware->bus_bits, 384);
    assert_int_equal(hardware->memory_clock_mhz, 1249);
    assert_int_equal(hardware->last_cache_bytes, 96 * MIB);
    assert_int_equal(hardware->ecc, ANSWER_YES);
    assert_int_equal(run.throttling.lowest_memory_clock_mhz, 772);
    assert_near(hardware->link_gtps, 2.5, 0);
    assert_near(hardware->link_max_gtps, 16, 0);
    assert_int_equal(hardware->link_width, 4);
}

TEST(what_an_old_kernel_or_an_ambiguous_address_leaves_out_is_unknown) {
    TREE(CARD "pp_dpm_mclk", "", CARD "current_compute_partition", "CPX\n", NODE "1/properties",
         "simd_count 8\nlocation_id 51200\ndomain 0\n", NODE "1/caches/0/properties",
         "level 1\nsize 16\n", "sys/bus/pci/devices/0001:c8:00.0/device", "0x74a1\n");
    DeviceInfo placed = {.vendor_id = VENDOR_AMD, .pci = "0000:c8:00.0"};
    DeviceInfo ambiguous = {.vendor_id = VENDOR_AMD, .pci = "c8:00.0"};
    hardware_describe(root, &placed);
    hardware_describe(root, &ambiguous);
    remove_tree();
    assert_int_equal(placed.hardware.memory_clock_mhz, 0);
    assert_int_equal(placed.hardware.last_cache_bytes, 0);
    assert_int_equal(placed.hardware.sliced, ANSWER_YES);
    assert_string_equal(ambiguous.pci, "c8:00.0");
    assert_int_equal(ambiguous.hardware.pci_device_id, 0);
}

#define CACHE(cpu, index, level, size, shared)                                                     \
    "sys/devices/system/cpu/cpu" #cpu "/cache/index" #index "/level", level,                       \
        "sys/devices/system/cpu/cpu" #cpu "/cache/index" #index "/size", size,                     \
        "sys/devices/system/cpu/cpu" #cpu "/cache/index" #index "/shared_cpu_list", shared

TEST(a_cpus_last_cache_is_summed_over_its_dies) {
    TREE(CACHE(0, 2, "2", "512K", "0"), CACHE(0, 3, "3", "32768K", "0-7"),
         CACHE(1, 3, "3", "32768K", "0-7"), CACHE(8, 2, "2", "512K", "8"),
         CACHE(8, 3, "3", "98304K", "8-15"));
    DeviceInfo cpu = {.type = DEVICE_CPU};
    hardware_describe(root, &cpu);
    remove_tree();
    assert_int_equal(cpu.hardware.last_cache_bytes, 128 * MIB);
}

TEST(memory_modules_suggest_a_peak) {
    TREE("run/udev/data/+dmi:id",
         "E:MEMORY_DEVICE_0_DATA_WIDTH=64\nE:MEMORY_DEVICE_0_SIZE=17179869184\nE:MEMORY_DEVICE_0_"
         "TYPE=DDR5\n"
         "E:MEMORY_DEVICE_0_TYPE_DETAIL=Synchronous\nE:MEMORY_DEVICE_0_SPEED_MTS=6400\nE:MEMORY_"
         "DEVICE_0_CONFIGURED_SPEED_MTS=5600\n"
         "E:MEMORY_DEVICE_1_DATA_WIDTH=64\nE:MEMORY_DEVICE_1_PRESENT=0\n"
         "E:MEMORY_DEVICE_2_DATA_WIDTH=64\nE:MEMORY_DEVICE_2_SIZE=17179869184\n");
    assert_string_equal(memory_modules_guess(root).text, "2xDDR5-5600");
    remove_tree();
    assert_string_equal(memory_modules_guess(root).text, "");
}

TEST(the_tightest_memory_limit_counts_wherever_it_sits) {
    TREE("proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable: 8000000 kB\n", "proc/self/cgroup",
         "0::/job/step\n", "sys/fs/cgroup/job/step/memory.max", "max\n",
         "sys/fs/cgroup/job/memory.max", "1000000\n", "sys/fs/cgroup/job/memory.current",
         "700000\n", "sys/fs/cgroup/job/memory.stat", "anon 1\ninactive_file 200000\n");
    assert_int_equal(host_memory_available(root), 500000);
    remove_tree();
}

TEST(a_gpu_without_an_opencl_device_gets_advice) {
    TREE("sys/bus/pci/devices/0/class", "0x030200\n", "sys/bus/pci/devices/0/vendor", "0x10de\n",
         "proc/driver/nvidia/version", "NVRM\n", "sys/bus/pci/devices/1/class", "0x030000\n",
         "sys/bus/pci/devices/1/vendor", "0x8086\n", "sys/bus/pci/devices/2/class", "0x060000\n",
         "sys/bus/pci/devices/2/vendor", "0x1002\n");
    DeviceInfo cpu = {.type = DEVICE_CPU, .vendor_id = VENDOR_INTEL};
    TextList advice = {0};
    missing_drivers_advise(root, &(DeviceList){&cpu, 1, 1}, &advice);
    remove_tree();
    assert_int_equal(advice.count, 2);
    assert_contains(advice.items[0], "/etc/OpenCL/vendors/nvidia.icd");
    assert_contains(advice.items[1], "RUSTICL_ENABLE=iris");
    text_list_free(&advice);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_amd_card_is_read_from_sysfs_and_kfd),
        cmocka_unit_test(what_an_old_kernel_or_an_ambiguous_address_leaves_out_is_unknown),
        cmocka_unit_test(a_cpus_last_cache_is_summed_over_its_dies),
        cmocka_unit_test(memory_modules_suggest_a_peak),
        cmocka_unit_test(the_tightest_memory_limit_counts_wherever_it_sits),
        cmocka_unit_test(a_gpu_without_an_opencl_device_gets_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

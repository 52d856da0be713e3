// sysfs, procfs and udev, on trees made here.
#include "base/units.h"
#include "os/files.h"
#include "os/host_memory.h"
#include "support/testing.h"
#include "telemetry/hardware.h"
#include "telemetry/missing_drivers.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

#define CARD "sys/bus/pci/devices/0000:c8:00.0/"
#define NODE "sys/devices/virtual/kfd/kfd/topology/nodes/"

static char root[32];

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

static void remove_tree(void) {
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void write_file(const char *folder, const char *name, const char *content) {
    char *path = text_format("%s/%s", folder, name);
    char *saved = nullptr;
    Problem problem;
    assert_true(file_save(path, content, strlen(content), SAVE_UNDER_NEW_NAME, &saved, &problem));
    free(saved);
    free(path);
}

// Pairs of path and content, ending with nullptr.
static void make_tree(const char *const *files) {
    strcpy(root, "/tmp/bwsweep-XXXXXX"); // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
    assert_non_null(mkdtemp(root));
    for (; *files; files += 2) {
        write_file(root, files[0], files[1]);
    }
}

#define TREE(...) make_tree((const char *const[]){__VA_ARGS__, nullptr})

static void describe(DeviceInfo *devices, size_t count) {
    hardware_locate(root, &(DeviceList){devices, count, count});
    for (size_t i = 0; i < count; i++) {
        hardware_describe(root, &devices[i]);
    }
}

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
    describe(&run.info, 1);
    const LoadState load = hardware_under_load(root, &run.info);
    run_note_load(&run, &load);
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
         "level 1\nsize 16\n", NODE "2/properties", "simd_count 8\nlocation_id 51200\ndomain 1\n",
         "sys/bus/pci/devices/0001:c8:00.0/device", "0x74a1\n");
    DeviceInfo placed = {.vendor_id = VENDOR_AMD, .pci = "0000:c8:00.0"};
    DeviceInfo ambiguous = {.vendor_id = VENDOR_AMD, .pci = "c8:00.0"};
    describe(&placed, 1);
    describe(&ambiguous, 1);
    remove_tree();
    assert_int_equal(placed.hardware.memory_clock_mhz, 0);
    assert_int_equal(placed.hardware.last_cache_bytes, 0);
    assert_int_equal(placed.hardware.sliced, ANSWER_YES);
    assert_string_equal(ambiguous.pci, "c8:00.0");
    assert_int_equal(ambiguous.hardware.pci_device_id, 0);
}

#define TWIN(node, domain, place)                                                                  \
    NODE #node "/properties", "simd_count 8\nlocation_id " #place "\ndomain " #domain "\n"

TEST(cards_that_differ_only_in_their_domain_get_it_from_kfds_order) {
    TREE(TWIN(2, 0, 256), TWIN(9, 1, 256), TWIN(10, 2, 256), NODE "11/properties", "");
    const DeviceInfo card = {.vendor_id = VENDOR_AMD, .pci = "01:00.0"};
    DeviceInfo all[] = {card, card, card};
    DeviceInfo chosen[] = {card, card};
    describe(all, 3);
    setenv("ROCR_VISIBLE_DEVICES", "2,0", 1);
    describe(chosen, 2);
    unsetenv("ROCR_VISIBLE_DEVICES");
    remove_tree();
    assert_string_equal(all[1].pci, "0001:01:00.0");
    assert_string_equal(all[2].pci, "0002:01:00.0");
    assert_string_equal(chosen[0].pci, "0002:01:00.0");
    assert_string_equal(chosen[1].pci, "0000:01:00.0");
}

TEST(a_partition_is_found_under_its_cards_first_function) {
    TREE(CARD "current_compute_partition", "TPX\n");
    DeviceInfo third = {.vendor_id = VENDOR_AMD, .pci = "c8:00.2"};
    describe(&third, 1);
    remove_tree();
    assert_string_equal(third.pci, "0000:c8:00.2");
    assert_int_equal(third.hardware.sliced, ANSWER_YES);
}

TEST(another_vendors_device_at_the_address_is_not_the_card) {
    TREE(CARD "vendor", "0x8086\n", CARD "device", "0x0d57\n");
    DeviceInfo card = {.vendor_id = VENDOR_AMD, .pci = "c8:00.0"};
    describe(&card, 1);
    remove_tree();
    assert_int_equal(card.hardware.pci_device_id, 0);
}

// Each device in the chain has one lane more than the one above it. The last is the card.
static uint32_t lanes_behind(const char *const *vendors, size_t count, LinkKind kind) {
    TREE("sys/bus/pci/devices/.keep", "");
    char folder[256];
    TEXT_SET(folder, "%s/sys/devices/pci0000:00", root);
    for (size_t i = 0; i < count; i++) {
        TEXT_APPEND(folder, "/0000:0%zu:00.0", i);
        write_file(folder, "vendor", vendors[i]);
        write_file(folder, "current_link_width", label("%zu", i + 1).text);
    }
    DeviceInfo card = {.vendor_id = (uint32_t)strtoul(vendors[count - 1], nullptr, 0),
                       .link = kind};
    TEXT_SET(card.pci, "%s", strrchr(folder, '/') + 1);
    assert_int_equal(symlink(folder, label("%s/sys/bus/pci/devices/%s", root, card.pci).text), 0);
    const uint32_t lanes = hardware_under_load(root, &card).link_width;
    remove_tree();
    return lanes;
}

#define LANES(kind, ...)                                                                           \
    lanes_behind((const char *const[]){__VA_ARGS__},                                               \
                 sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *), kind)

TEST(the_link_is_that_of_the_boards_own_switch) {
    assert_int_equal(LANES(LINK_BY_SWITCH, "0x1022", "0x1002", "0x1002", "0x1002"), 2);
    assert_int_equal(LANES(LINK_BY_SWITCH, "0x8086", "0x1022", "0x1022", "0x1002"), 2);
    assert_int_equal(LANES(LINK_BY_SWITCH, "0x8086", "0x8086", "0x8086", "0x8086"), 2);
    // Behind Thunderbolt, and as a chip that the table lacks.
    assert_int_equal(LANES(LINK_DIRECT, "0x8086", "0x8086", "0x8086", "0x8086", "0x8086", "0x8086"),
                     4);
}

TEST(a_chipsets_switch_is_not_the_boards_and_a_hidden_link_is_unknown) {
    assert_int_equal(LANES(LINK_DIRECT, "0x1022", "0x1022", "0x1022", "0x1002"), 4);
    assert_int_equal(LANES(LINK_DIRECT, "0x1002", "0x1002"), 2);
    assert_int_equal(LANES(LINK_BY_SWITCH, "0x1b36", "0x8086"), 0);
    assert_int_equal(LANES(LINK_NOT_PCIE, "0x10de", "0x10de"), 0);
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
    TextList advice = {};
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
        cmocka_unit_test(cards_that_differ_only_in_their_domain_get_it_from_kfds_order),
        cmocka_unit_test(a_partition_is_found_under_its_cards_first_function),
        cmocka_unit_test(another_vendors_device_at_the_address_is_not_the_card),
        cmocka_unit_test(the_link_is_that_of_the_boards_own_switch),
        cmocka_unit_test(a_chipsets_switch_is_not_the_boards_and_a_hidden_link_is_unknown),
        cmocka_unit_test(a_cpus_last_cache_is_summed_over_its_dies),
        cmocka_unit_test(memory_modules_suggest_a_peak),
        cmocka_unit_test(the_tightest_memory_limit_counts_wherever_it_sits),
        cmocka_unit_test(a_gpu_without_an_opencl_device_gets_advice),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

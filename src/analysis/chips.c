#include "analysis/chips.h"

#include "analysis/data_file.h"
#include "analysis/words.h"
#include "base/units.h"

#include "os/threads.h"
#include <string.h>

static ChipList chips;

static bool next_is(char **line, const char *word) {
    return strcmp(next_cell(line), word) == 0;
}

static void add_chip(char *line) {
    Chip *chip = LIST_ADD(&chips);
    chip->vendor = next_cell(&line);
    chip->key = next_cell(&line);
    chip->on_host_memory = next_is(&line, "host");
    const char *link = next_cell(&line);
    chip->link = strcmp(link, "switch") == 0 ? LINK_BY_SWITCH
                 : strcmp(link, "none") == 0 ? LINK_NOT_PCIE
                                             : LINK_DIRECT;
    chip->infinity_cache_bytes = (uint64_t)next_number(&line) * MIB;
    chip->paired_units = next_is(&line, "yes");
    chip->complete = next_is(&line, "yes");
    chip->names = next_cell(&line);
    chip->pci_ids = next_cell(&line);
}

static void read_table(void) {
    data_file_read("chips.csv", add_chip);
}

const ChipList *chip_table(void) {
    static bool done;
    run_once(&done, read_table);
    return &chips;
}

const Chip *chip_with_key(const char *key) {
    FOR_EACH (const Chip, chip, *chip_table()) {
        if (strcmp(chip->key, key) == 0) {
            return chip;
        }
    }
    return nullptr;
}

const Chip *chip_with_id(const char *vendor, uint32_t pci_device_id) {
    FOR_EACH (const Chip, chip, *chip_table()) {
        if (strcmp(chip->vendor, vendor) == 0 && cell_has_id(chip->pci_ids, pci_device_id)) {
            return chip;
        }
    }
    return nullptr;
}

static const char *after_makers(const char *words) {
    static const char *const makers[] = {" mesa ",   " amd ",      " ati ", " intel ",
                                         " nvidia ", " qualcomm ", " arm ", " radv "};
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        words += starts_with(words, makers[i]) ? strlen(makers[i]) - 1 : 0;
    }
    return words;
}

static void add_chips_that_start(const char *part, ChipList *found) {
    const Words words = all_words_of(part);
    FOR_EACH (const Chip, chip, *chip_table()) {
        bool named = false;
        const char *names = chip->names;
        for (Label name; !named && next_item(&names, &name);) {
            named = starts_with(after_makers(words.text), all_words_of(name.text).text);
        }
        if (named) {
            *LIST_ADD(found) = *chip;
        }
    }
}

// Mesa names the chip in brackets, as in "AMD Radeon Graphics (radeonsi, navi21, LLVM 18.1.8)".
ChipList chips_named(const DeviceInfo *device) {
    ChipList found = {};
    for (const char *part = strstr(device->name, " ("); part && !found.count;
         part = strchr(part + 1, ',')) {
        add_chips_that_start(part + strspn(part, " (,"), &found);
    }
    if (!found.count) {
        add_chips_that_start(device->name, &found);
    }
    if (!found.count) {
        add_chips_that_start(device->board, &found);
    }
    return found;
}

#include "base/small_file.h"
#include "telemetry/hardware.h"

#include <stdlib.h>
#include <string.h>

// udev keeps the firmware's table in its database, which any user may read.
Label memory_modules_guess(const char *root) {
    char *path = text_format("%s/run/udev/data/+dmi:id", root);
    FILE *file = fopen(path, "r");
    free(path);
    Label type = {""};
    uint64_t bits = 0;
    uint64_t rate = 0;
    bool filled = false; // an empty slot may give a width too, but it has no size
    uint64_t width = 0;
    char line[512];
    for (unsigned long slot = 0; file && fgets(line, sizeof line, file);) {
        static const char prefix[] = "E:MEMORY_DEVICE_";
        char *field = nullptr;
        if (strncmp(line, prefix, strlen(prefix)) != 0) {
            continue;
        }
        const unsigned long number = strtoul(line + strlen(prefix), &field, 10);
        if (number != slot) {
            bits += filled ? width : 0;
            filled = false;
            width = 0;
            slot = number;
        }
        filled |= find_number(field, "_SIZE") > 0;
        width += find_number(field, "_DATA_WIDTH");
        const uint64_t speed = find_number(field, "_CONFIGURED_SPEED_MTS");
        rate = speed && (!rate || speed < rate) ? speed : rate;
        if (find_value(field, "_TYPE") && strstr(field, "DDR")) {
            type = label("%s", find_value(field, "_TYPE"));
        }
    }
    if (file) {
        fclose(file);
    }
    bits += filled ? width : 0;
    if (!bits || !rate || !type.text[0]) {
        return label("%s", "");
    }
    const bool channels = type.text[0] == 'D' && bits % 64 == 0;
    return label("%u%s%s-%u", (unsigned)(channels ? bits / 64 : bits), channels ? "x" : "bit-",
                 type.text, (unsigned)rate);
}

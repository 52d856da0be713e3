#include "cli/name_pattern.h"

#include "os/text.h"
#include <string.h>

typedef enum { NAME_HOST, NAME_DEVICE, NAME_DRIVER, NAME_DATE, NAME_COUNT } Name;

static const char *const placeholders[NAME_COUNT] = {"{host}", "{device}", "{driver}", "{date}"};

// All four must fit in one file name of 255 bytes.
constexpr int LONGEST_NAME = 64;

static Name name_at(const char *text) {
    Name name = 0;
    while (name < NAME_COUNT &&
           strncmp(text, placeholders[name], strlen(placeholders[name])) != 0) {
        name++;
    }
    return name;
}

bool name_pattern_is_used(const char *path) {
    const char *open = strchr(path, '{');
    return open && strchr(open, '}');
}

bool name_pattern_names_device(const char *pattern) {
    return strstr(pattern, placeholders[NAME_DEVICE]) || strstr(pattern, placeholders[NAME_DRIVER]);
}

bool name_pattern_check(const char *pattern, Problem *problem) {
    for (const char *open = strchr(pattern, '{'); open; open = strchr(open + 1, '{')) {
        if (name_at(open) == NAME_COUNT) {
            return fail(
                problem, PROBLEM_USAGE,
                "unknown name in braces: choose from {host}, {device}, {driver} and {date}");
        }
    }
    return true;
}

// Starts and ends with a letter or digit, so it is never "..", a hidden file or an option.
static void write_component(const char *text, FILE *out) {
    size_t length = 0;
    char separator = '\0';
    for (; *text && length < LONGEST_NAME; text++) {
        if (!is_letter_or_digit(*text)) {
            separator = (char)(!separator && strchr("._", *text) ? *text : '-');
            continue;
        }
        if (separator && length > 0) {
            fputc(separator, out);
            length++;
        }
        separator = '\0';
        fputc(*text, out);
        length++;
    }
    fputs(length ? "" : "unknown", out);
}

char *name_pattern_fill(const char *pattern, const Result *result) {
    const DeviceInfo *device = result->devices.count ? &result->devices.items[0].info : nullptr;
    const char *const values[NAME_COUNT] = {result->host.name, device ? device_title(device) : "",
                                            device ? device->driver : "", result->started};
    Bytes path = {};
    FILE *out = bytes_open(&path);
    while (*pattern) {
        const Name name = name_at(pattern);
        if (name == NAME_COUNT) {
            fputc(*pattern++, out);
        } else {
            write_component(values[name], out);
            pattern += strlen(placeholders[name]);
        }
    }
    fclose(out);
    return path.text;
}

#include "base/small_file.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

SmallFile read_small_file(const char *format, ...) {
    char path[FILENAME_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    SmallFile content;
    FILE *file = fopen(path, "r");
    content.text[file ? fread(content.text, 1, sizeof content.text - 1, file) : 0] = '\0';
    if (file) {
        fclose(file);
    }
    return content;
}

uint64_t read_number(const char *folder, const char *name) {
    return strtoull(read_small_file("%s/%s", folder, name).text, nullptr, 0);
}

const char *find_value(const char *text, const char *key) {
    const size_t length = strlen(key);
    for (const char *line = text; *line; line += *line == '\n') {
        if (strncmp(line, key, length) == 0 && line[length] && strchr(" :=", line[length])) {
            return line + length + 1;
        }
        line += strcspn(line, "\n");
    }
    return nullptr;
}

uint64_t find_number(const char *text, const char *key) {
    const char *value = find_value(text, key);
    return value ? strtoull(value, nullptr, 10) : 0;
}

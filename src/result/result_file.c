#include "result/result_file.h"

#include "result/result_json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool result_parse(const char *bytes, size_t length, Result *result, Error *error) {
    *result = (Result){0};
    // JSON lets a reader ignore the byte-order mark that Windows editors add; Jansson does not.
    const size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (length == mark) {
        return fail(error, EXIT_USAGE, "it is empty");
    }
    json_error_t syntax;
    json_t *root = json_loadb(bytes + mark, length - mark, JSON_REJECT_DUPLICATES, &syntax);
    if (!root) {
        const bool cut = bytes[mark] == '{' && (size_t)syntax.position >= length - mark &&
                         json_error_code(&syntax) != json_error_end_of_input_expected;
        return fail(error, EXIT_USAGE, "%s (line %d: %s)",
                    cut ? "it is truncated" : "it is not a bwsweep result in UTF-8 JSON",
                    syntax.line, syntax.text);
    }
    const bool read = result_from_json(root, result, error);
    json_decref(root);
    return read;
}

static bool refuse_size(Error *error) {
    return fail(error, EXIT_USAGE, "it is larger than the limit of %s",
                format_size(MAX_RESULT_FILE_BYTES).text);
}

static bool load_stream(FILE *file, Result *result, Error *error) {
    struct stat facts = {0};
    if (fstat(fileno(file), &facts) == 0 && (uint64_t)facts.st_size > MAX_RESULT_FILE_BYTES) {
        return refuse_size(error);
    }
    // A pipe has no size. Pages that the read does not reach cost nothing.
    const size_t room =
        (S_ISREG(facts.st_mode) ? (size_t)facts.st_size : MAX_RESULT_FILE_BYTES) + 1;
    char *bytes = require_memory(malloc(room));
    const size_t length = fread(bytes, 1, room, file);
    const bool loaded = ferror(file) ? fail(error, EXIT_USAGE, "%s", strerror(errno))
                        : length > MAX_RESULT_FILE_BYTES
                            ? refuse_size(error)
                            : result_parse(bytes, length, result, error);
    free(bytes);
    return loaded;
}

bool result_load(const char *path, Result *result, Error *error) {
    *result = (Result){0};
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    const bool loaded =
        file ? load_stream(file, result, error) : fail(error, EXIT_USAGE, "%s", strerror(errno));
    if (file && file != stdin) {
        fclose(file);
    }
    return loaded || fail(error, EXIT_USAGE, "cannot read %s: %s", path, error->text);
}

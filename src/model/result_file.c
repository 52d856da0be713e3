#include "model/result_file.h"

#include "model/result_json.h"

#include "os/files.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void *allocate_for_json(size_t bytes) {
    return require_memory(malloc(bytes));
}

void json_init(void) {
    json_set_alloc_funcs(allocate_for_json, free);
    // Before any thread parses.
    json_object_seed(0);
}

// JSON lets a reader ignore the byte-order mark that Windows editors add; Jansson does not.
static size_t mark_length(const char *bytes, size_t length) {
    return length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

// An opening brace with a zero byte beside it, with or without a byte-order mark.
static bool is_utf16_json(const char *bytes, size_t length) {
    return length >= 4 && memchr(bytes, '{', 4) && memchr(bytes, '\0', 4);
}

bool result_parse(const char *bytes, size_t length, Result *result, Problem *problem) {
    *result = (Result){};
    const size_t mark = mark_length(bytes, length);
    if (length == mark) {
        return fail(problem, PROBLEM_USAGE, "it is empty");
    }
    if (is_utf16_json(bytes, length)) {
        return fail(problem, PROBLEM_USAGE,
                    "it is UTF-16, as Windows PowerShell's > saves text. Convert it to UTF-8 with "
                    "an editor or with iconv -f UTF-16 -t UTF-8, and save runs with -o FILE.json");
    }
    json_error_t syntax;
    json_t *root = json_loadb(bytes + mark, length - mark, JSON_REJECT_DUPLICATES, &syntax);
    if (!root) {
        const bool cut = bytes[mark] == '{' && (size_t)syntax.position >= length - mark &&
                         json_error_code(&syntax) != json_error_end_of_input_expected;
        return fail(problem, PROBLEM_USAGE, "%s (line %d: %s)",
                    cut ? "it is truncated" : "it is not a bwsweep result in UTF-8 JSON",
                    syntax.line, syntax.text);
    }
    const bool read = result_from_json(root, result, problem);
    json_decref(root);
    return read;
}

static bool refuse_size(Problem *problem) {
    return fail(problem, PROBLEM_USAGE, "it is larger than the limit of %s",
                format_size(MAX_RESULT_FILE_BYTES).text);
}

static bool read_stream(FILE *file, Bytes *content, Problem *problem) {
    // A pipe has no size.
    char block[64 * KIB];
    do {
        bytes_append(content, block, fread(block, 1, sizeof block, file));
        if (ferror(file)) {
            return fail(problem, PROBLEM_USAGE, "%s", strerror(errno));
        }
    } while (!feof(file) && content->length <= MAX_RESULT_FILE_BYTES);
    return content->length <= MAX_RESULT_FILE_BYTES || refuse_size(problem);
}

// Free `content->text` whatever the outcome.
static bool read_file(const char *path, Bytes *content, Problem *problem) {
    *content = (Bytes){};
    if (file_bytes(path) > MAX_RESULT_FILE_BYTES) {
        return refuse_size(problem);
    }
    if (strcmp(path, "-") == 0) {
        return read_stream(stdin, content, problem);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail(problem, PROBLEM_USAGE, "%s", strerror(errno));
    }
    const bool read = read_stream(file, content, problem);
    fclose(file);
    return read;
}

bool result_load(const char *path, Result *result, Problem *problem) {
    *result = (Result){};
    Bytes content;
    const bool loaded = read_file(path, &content, problem) &&
                        result_parse(content.text, content.length, result, problem);
    free(content.text);
    return loaded || fail(problem, PROBLEM_USAGE, "cannot read %s: %s", path, problem->text);
}

bool file_holds_result(const char *path) {
    Bytes content;
    Problem ignored;
    bool holds = false;
    if (read_file(path, &content, &ignored) && content.length > 0) {
        const size_t mark = mark_length(content.text, content.length);
        json_t *root = json_loadb(content.text + mark, content.length - mark, 0, nullptr);
        holds = is_utf16_json(content.text, content.length) ||
                (root ? json_object_get(root, "format") && json_object_get(root, "devices")
                      : strstr(content.text, "\"devices\"") || strstr(content.text, "\"format\""));
        json_decref(root);
    }
    free(content.text);
    return holds;
}

#include "cli/destinations.h"

#include "cli/name_pattern.h"
#include "model/result_file.h"
#include "os/files.h"

#include <stdlib.h>
#include <string.h>

static const char *const extensions[FORMAT_COUNT] = {
    [FORMAT_JSON] = ".json", [FORMAT_CSV] = ".csv",    [FORMAT_MARKDOWN] = ".md",
    [FORMAT_JUNIT] = ".xml", [FORMAT_SVG] = ".svg",    [FORMAT_PNG] = ".png",
    [FORMAT_PDF] = ".pdf",   [FORMAT_GNUPLOT] = ".gp", [FORMAT_HTML] = ".html",
};

bool command_saves_run(Command command) {
    return command == COMMAND_SWEEP || command == COMMAND_SHOW || command == COMMAND_CHECK;
}

static bool writes_file_as(Command command, Format format) {
    return extensions[format] && (command_rows[command].formats & BIT(format));
}

Label command_extensions(Command command) {
    Label list = {""};
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        TEXT_APPEND(list.text, " %s", writes_file_as(command, format) ? extensions[format] : "");
    }
    return list;
}

bool destination_format(const char *path, Command command, Format *format, Problem *problem) {
    const char *extension = strrchr(path, '.');
    for (*format = 0; extension && *format < FORMAT_COUNT; ++*format) {
        if (writes_file_as(command, *format) && equal_in_any_case(extension, extensions[*format])) {
            return true;
        }
    }
    return fail(problem, PROBLEM_USAGE, "the extension must be one of %s",
                command_extensions(command).text);
}

static bool can_write(Command command, const char *path, Problem *problem) {
    if (!name_pattern_is_used(path)) {
        return file_can_save(path, problem);
    }
    if (!command_saves_run(command)) {
        return fail(problem, PROBLEM_USAGE, "only a sweep, show and check fill in names in braces");
    }
    char *fixed_part = copy_of_start(path, strcspn(path, "{"));
    const bool usable = name_pattern_check(path, problem) && folders_can_make(fixed_part, problem);
    free(fixed_part);
    return usable;
}

static bool spares_results(const Options *options, const char *path, Format format,
                           Problem *problem) {
    const bool is_run = format == FORMAT_JSON && command_saves_run(options->command);
    return is_run || !file_is_regular(path) || !file_holds_result(path) ||
           fail(problem, PROBLEM_USAGE,
                "it holds a result, and a report never replaces one. Give -o another name; if a "
                "wildcard followed -o, its first file was taken for that name");
}

bool destinations_spare(const Options *options, const char *const *inputs, size_t count,
                        Problem *problem) {
    FOR_EACH (const char *, path, options->outputs) {
        for (size_t i = 0; i < count; i++) {
            if (files_are_same(inputs[i], *path)) {
                return fail(problem, PROBLEM_USAGE,
                            "cannot write %s: it is also an input, which would be lost", *path);
            }
        }
    }
    return true;
}

bool destinations_check(const Options *options, Problem *problem) {
    if (!destinations_spare(options, options->operands.items, options->operands.count, problem)) {
        return false;
    }
    FOR_EACH (const char *, path, options->outputs) {
        Format format = FORMAT_JSON;
        if (!destination_format(*path, options->command, &format, problem) ||
            !format_available(format, problem) || !can_write(options->command, *path, problem) ||
            !spares_results(options, *path, format, problem)) {
            return fail(problem, PROBLEM_USAGE, "cannot write %s: %s", *path, problem->text);
        }
    }
    return true;
}

// One that does not open may have been mended on its way through the pipe.
static bool may_hold_run(const char *path, const Result *run) {
    Result held = {};
    Problem ignored;
    const bool same = file_is_regular(path) &&
                      (result_load(path, &held, &ignored)
                           ? strcmp(held.started, run->started) == 0 && held.seconds == run->seconds
                           : file_holds_result(path));
    result_free(&held);
    return same;
}

bool destinations_spare_piped(const Options *options, const NamedResult *input, Problem *problem) {
    FOR_EACH (const char *, path, options->outputs) {
        if (!file_is_regular(input->path) && may_hold_run(*path, &input->result)) {
            return fail(problem, PROBLEM_USAGE,
                        "cannot write %s: it holds the run that is also an input, which would be "
                        "lost",
                        *path);
        }
    }
    return true;
}

#include "cli/output.h"

#include "cli/destinations.h"
#include "cli/name_pattern.h"
#include "os/files.h"
#include "report/result_report.h"

#include "os/text.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static ExitStatus save(const Report *report, Format format, const char *path, SaveMode mode) {
    Bytes bytes = {};
    char *saved_as = nullptr;
    Problem problem;
    FILE *memory = bytes_open(&bytes);
    const bool rendered = report_write(report, format, false, memory, &problem);
    fclose(memory);
    const bool saved =
        rendered && file_save(path, bytes.text, bytes.length, mode, &saved_as, &problem);
    if (!saved) {
        fail(&problem, PROBLEM_USAGE, "cannot write %s: %s", path, problem.text);
        problem_print(&problem);
    } else if (mode == SAVE_UNDER_NEW_NAME || strcmp(saved_as, path) != 0) {
        fail(&problem, PROBLEM_NOTE, "saved %s%s", saved_as,
             mode == SAVE_BESIDE_EXISTING
                 ? ", since a run that is incomplete or has no figure replaces no file"
                 : "");
        problem_print(&problem);
    }
    free(saved_as);
    free(bytes.text);
    return saved ? EXIT_FINE : EXIT_USAGE;
}

// A pattern that names the device gives each device a file of its own.
static ExitStatus save_by_pattern(const Report *report, Format format, const char *pattern,
                                  const NamedResult *run) {
    const bool of_run = format == FORMAT_JSON || report->subject == run;
    const bool split =
        of_run && name_pattern_names_device(pattern) && run->result.devices.count > 1;
    ExitStatus status = EXIT_FINE;
    for (size_t i = 0; i < (split ? run->result.devices.count : 1); i++) {
        NamedResult part = *run;
        if (split) {
            part.result.devices.items += i;
            part.result.devices.count = 1;
        }
        const Report part_report = result_report(&part, report->charts);
        char *path = name_pattern_fill(pattern, &part.result);
        status = worse_status(
            status, save(of_run ? &part_report : report, format, path, SAVE_UNDER_NEW_NAME));
        free(path);
    }
    return status;
}

static ExitStatus save_output(const Options *options, const Report *report, const char *path,
                              const NamedResult *run) {
    Format format = FORMAT_JSON;
    Problem problem;
    if (!destination_format(path, options->command, &format, &problem)) {
        return problem_print(&problem);
    }
    if (!run) {
        return save(report, format, path, SAVE_REPLACING);
    }
    if (name_pattern_is_used(path)) {
        return save_by_pattern(report, format, path, run);
    }
    const Report run_report = result_report(run, report->charts);
    // JUnit holds only a verdict, and an earlier "pass" must not stand for this run's.
    const bool useful =
        format == FORMAT_JUNIT || (run->result.complete && result_has_figure(&run->result));
    return save(format == FORMAT_JSON ? &run_report : report, format, path,
                useful ? SAVE_REPLACING : SAVE_BESIDE_EXISTING);
}

static bool stdout_takes_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return takes_escapes(stdout) && !(no_colour && *no_colour);
}

ExitStatus stdout_finish(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return EXIT_FINE;
    }
    fprintf(stderr, "bwsweep: cannot write to standard output: %s\n", strerror(errno));
    return EXIT_USAGE;
}

ExitStatus deliver_run(const Options *options, const Report *report, const NamedResult *run) {
    ExitStatus status = EXIT_FINE;
    FOR_EACH (const char *, path, options->outputs) {
        status = worse_status(status, save_output(options, report, *path, run));
    }
    const bool drawing = options->command == COMMAND_PLOT;
    Problem problem;
    if (drawing && options->outputs.count > 0) {
        return status;
    }
    if (!report_write(report, drawing ? FORMAT_TERMINAL_CHART : options->format,
                      stdout_takes_colour(), stdout, &problem)) {
        return problem_print(&problem);
    }
    const ExitStatus printed = stdout_finish();
    const bool measured = run && !run->path[0];
    if (printed != EXIT_FINE && measured && (status != EXIT_FINE || !options->outputs.count)) {
        // The figures exist nowhere else.
        report_write(report, FORMAT_TABLE, false, stderr, &problem);
    }
    return worse_status(status, printed);
}

ExitStatus deliver(const Options *options, const Report *report) {
    return deliver_run(options, report, nullptr);
}

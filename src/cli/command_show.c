#include "cli/commands.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "report/result_report.h"
#include "result/result_file.h"

ExitStatus command_show(const Options *options) {
    NamedResult saved = {.path = options->operands.items[0]};
    Error error;
    ExitStatus status = EXIT_FINE;
    if (result_load(saved.path, &saved.result, &error) &&
        apply_peak(options, &saved.result, &error)) {
        const Report report = result_report(&saved, options->chart_names);
        status = deliver_run(options, &report, &saved);
        status = worse_status(status, judge_requirement(options, &saved.result));
    } else {
        status = error_print(&error);
    }
    result_free(&saved.result);
    return status;
}

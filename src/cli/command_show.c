#include "cli/commands.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "cli/saved.h"
#include "report/result_report.h"

ExitStatus command_show(const Options *options) {
    ResultList saved = {};
    ExitStatus status = EXIT_USAGE;
    if (load_operands(options, &saved)) {
        const Report report = result_report(saved.items, options->charts);
        status = deliver_run(options, &report, saved.items);
        status = worse_status(status, judge_requirement(options, &saved.items->result));
        if (requirement_is_set(&options->requirement)) {
            status = worse_status(
                status, report_trouble(&saved.items->result, options->format == FORMAT_TABLE));
        }
    }
    results_free(&saved);
    return status;
}

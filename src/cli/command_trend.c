#include "cli/commands.h"
#include "cli/many_files.h"
#include "cli/output.h"
#include "report/trend_report.h"

// Files that cannot be read do not hide what the others show.
static ExitStatus report_trend(const Options *options, const TextList *paths) {
    EntryList entries = {};
    TextList unreadable = {};
    Problem problem;
    const size_t older_runs = read_entries(options, paths, &entries, &unreadable);
    Trend trend = trend_of(&entries, options->tolerance.threshold_percent);
    Report report = trend_report(&trend);
    report.charts = options->charts;
    fail(&problem, PROBLEM_USAGE, "there is no run to show%s",
         older_runs ? " since that date" : "");
    ExitStatus status = entries.count ? deliver(options, &report) : problem_print(&problem);
    FOR_EACH (char *, reason, unreadable) {
        fail(&problem, PROBLEM_USAGE, "%s", *reason);
        status = problem_print(&problem);
    }
    trend_free(&trend);
    entries_free(&entries);
    text_list_free(&unreadable);
    return status;
}

ExitStatus command_trend(const Options *options) {
    TextList paths = {};
    Problem problem;
    const ExitStatus status = find_results(options, options->operands.count, &paths, &problem)
                                  ? report_trend(options, &paths)
                                  : problem_print(&problem);
    text_list_free(&paths);
    return status;
}

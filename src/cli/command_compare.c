#include "cli/commands.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "cli/saved.h"
#include "report/compare_report.h"

ExitStatus command_compare(const Options *options) {
    ResultList saved = {};
    ExitStatus status = EXIT_USAGE;
    if (load_with_baseline(options, &saved)) {
        Comparison comparison = compare_results(saved.items, saved.count, &options->tolerance);
        const Report report = compare_report(&comparison, options->charts);
        status = worse_status(deliver(options, &report), comparison_status(&comparison));
        print_comparison_problems(options, &comparison);
        comparison_free(&comparison);
    }
    results_free(&saved);
    return status;
}

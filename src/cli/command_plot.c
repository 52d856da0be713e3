#include "cli/commands.h"
#include "cli/output.h"
#include "cli/saved.h"

ExitStatus command_plot(const Options *options) {
    ResultList saved = {};
    const bool loaded = load_operands(options, &saved);
    const Report report = {
        .results = saved.items, .result_count = saved.count, .charts = options->charts};
    const ExitStatus status = loaded ? deliver(options, &report) : EXIT_USAGE;
    results_free(&saved);
    return status;
}

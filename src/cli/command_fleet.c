#include "cli/commands.h"
#include "cli/many_files.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "report/fleet_report.h"

typedef struct {
    FleetRules rules;
    Fleet parts[MOST_READERS];
} Gathering;

static void take_members(void *context, size_t reader, const char *path, Result *result) {
    Gathering *gathering = context;
    fleet_add(&gathering->parts[reader], path, result, &gathering->rules);
}

ExitStatus command_fleet(const Options *options) {
    Gathering gathering = {.rules = {options->tolerance.threshold_percent, options->requirement,
                                     options->expected_hosts, options->expected_devices_per_host}};
    TextList paths = {};
    Problem problem;
    if (!find_results(options, options->operands.count, &paths, &problem)) {
        text_list_free(&paths);
        return problem_print(&problem);
    }
    Fleet fleet = {};
    fleet.older_runs = read_results(options, &paths, take_members, &gathering, &fleet.obstacles);
    for (size_t reader = 0; reader < MOST_READERS; reader++) {
        fleet_merge(&fleet, &gathering.parts[reader]);
    }
    fleet_judge(&fleet, &gathering.rules);
    const Report report = fleet_report(&fleet);
    const ExitStatus status = worse_status(deliver(options, &report), fleet_status(&fleet));
    print_problems(options, &fleet.obstacles);
    print_problems(options, &fleet.shortfalls);
    fleet_free(&fleet);
    text_list_free(&paths);
    return status;
}

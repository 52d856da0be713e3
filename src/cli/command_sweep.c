#include "analysis/peak.h"
#include "analysis/selection.h"
#include "cli/commands.h"
#include "cli/live.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "report/result_report.h"
#include "runner/plan.h"

#include <stdlib.h>

static bool can_judge_requirement(const Options *options, const Settings *settings,
                                  const DeviceRun *run, Problem *problem) {
    SizeList sizes = plan_sweep_sizes(settings, &run->info);
    const uint64_t largest =
        MAX(sizes.items[sizes.count - 1],
            settings->data & BIT(DATA_COLD) ? policy_of(&run->info).reference_size : 0);
    free(sizes.items);
    return requirement_can_judge(&options->requirement, run,
                                 suites_have_sweep(settings->suites) ? settings->ops : 0, largest,
                                 problem);
}

static bool choose_devices(Live *live, const Options *options, const Settings *settings,
                           Problem *problem) {
    DeviceList chosen = {};
    const bool selected =
        select_devices(&live->devices, options->device, options->platform, false, &chosen, problem);
    FOR_EACH (const DeviceInfo, device, chosen) {
        live_add_device(live, options, device);
    }
    free(chosen.items);
    const Result *result = &live->run.result;
    bool fine = selected && peak_suits_devices(&options->peak, result, problem);
    FOR_EACH (const DeviceRun, run, result->devices) {
        fine = fine && can_judge_requirement(options, settings, run, problem);
    }
    return fine;
}

static ExitStatus sweep(Live *live, const Options *options, const Settings *settings) {
    live_measure(live, settings);
    live_finish(live);
    const Report report = result_report(&live->run, options->charts);
    ExitStatus status = deliver_run(options, &report, &live->run);
    status =
        worse_status(status, report_trouble(&live->run.result, options->format == FORMAT_TABLE));
    return worse_status(status, judge_requirement(options, &live->run.result));
}

ExitStatus command_sweep(const Options *options) {
    const Settings settings = settings_completed(&options->settings);
    Problem problem;
    if (!settings_check(&settings, &problem)) {
        return problem_print(&problem);
    }
    Live live;
    const bool ready = live_open(&live, &settings, &problem) &&
                       choose_devices(&live, options, &settings, &problem);
    const ExitStatus status = ready ? sweep(&live, options, &settings) : problem_print(&problem);
    live_close(&live);
    return status;
}

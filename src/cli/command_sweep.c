#include "analysis/peak.h"
#include "cli/commands.h"
#include "cli/live.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "measure/plan.h"
#include "measure/selection.h"
#include "report/result_report.h"

#include <stdlib.h>

static bool choose_devices(Live *live, const Options *options, const Settings *settings,
                           Error *error) {
    DeviceList chosen = {0};
    const bool selected =
        select_devices(&live->devices, options->device, options->platform, false, &chosen, error);
    FOR_EACH (const DeviceInfo, device, chosen) {
        live_add_device(live, options, device);
    }
    free(chosen.items);
    SizeList sizes = plan_sizes(settings, SUITE_SWEEP);
    const uint64_t largest = sizes.items[sizes.count - 1];
    free(sizes.items);
    const Result *result = &live->run.result;
    return selected && peak_suits_devices(&options->peak, result, error) &&
           check_requirement_early(options, result,
                                   settings->suites & BIT(SUITE_SWEEP) ? settings->ops : 0, largest,
                                   error);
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
    Error error;
    if (!settings_check(&settings, &error)) {
        return error_print(&error);
    }
    Live live;
    const bool ready = live_open(&live, options->settings.timeout_seconds, &error) &&
                       choose_devices(&live, options, &settings, &error);
    const ExitStatus status = ready ? sweep(&live, options, &settings) : error_print(&error);
    live_close(&live);
    return status;
}

#include "analysis/selection.h"
#include "cli/commands.h"
#include "cli/live.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "cli/saved.h"
#include "report/estimate_report.h"
#include "runner/plan.h"

#include <math.h>
#include <stdlib.h>

// `file` holds only the device in question.
static ExitStatus answer(const Options *options, const NamedResult *file) {
    const Estimate estimate = estimate_make(file->result.devices.items, &options->workload);
    const ExitStatus trouble = report_trouble(&file->result, false);
    if (isnan(estimate.ns[DATA_COLD][TIMER_HOST]) && isnan(estimate.ns[DATA_WARM][TIMER_HOST])) {
        Problem problem;
        fail(&problem, PROBLEM_USAGE, "%s has no tuned point near this size and mix%s",
             result_name(file),
             file->path[0] ? ". Leave the file out, and they are measured"
                           : ", as nothing large enough could run");
        return worse_status(trouble, problem_print(&problem));
    }
    const Report report = estimate_report(&estimate);
    return worse_status(trouble, deliver(options, &report));
}

static ExitStatus answer_from_file(const Options *options, const NamedResult *file) {
    DeviceList devices = {};
    FOR_EACH (const DeviceRun, run, file->result.devices) {
        *LIST_ADD(&devices) = run->info;
    }
    DeviceInfo device;
    Problem problem;
    const bool chosen =
        select_one_device(&devices, options->device, options->platform, &device, &problem);
    free(devices.items);
    if (!chosen) {
        return problem_print(&problem);
    }
    NamedResult part = *file;
    while (part.result.devices.items->info.index != device.index) {
        part.result.devices.items++;
    }
    part.result.devices.count = 1;
    return answer(options, &part);
}

static ExitStatus measure_and_answer(const Options *options) {
    Settings settings = settings_completed(&options->settings);
    Live live;
    DeviceInfo device;
    Problem problem;
    const bool ready =
        live_open(&live, &settings, &problem) &&
        select_one_device(&live.devices, options->device, options->platform, &device, &problem);
    if (ready) {
        estimate_plan(&options->workload, &device, &settings);
        live_add_device(&live, options, &device);
        live_measure(&live, &settings);
        live_finish(&live);
    }
    const ExitStatus status = ready ? answer(options, &live.run) : problem_print(&problem);
    live_close(&live);
    return status;
}

ExitStatus command_estimate(const Options *options) {
    if (options->workload.read_bytes + options->workload.write_bytes == 0) {
        Problem problem;
        fail(&problem, PROBLEM_USAGE,
             "estimate needs the bytes that the kernel moves, as in --read 40M --write 1M");
        return problem_print(&problem);
    }
    if (options->operands.count == 0) {
        return measure_and_answer(options);
    }
    ResultList saved = {};
    const ExitStatus status =
        load_operands(options, &saved) ? answer_from_file(options, saved.items) : EXIT_USAGE;
    results_free(&saved);
    return status;
}

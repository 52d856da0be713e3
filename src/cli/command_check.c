#include "analysis/peak.h"
#include "analysis/same_device.h"
#include "analysis/selection.h"
#include "cli/commands.h"
#include "cli/live.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "cli/saved.h"
#include "report/compare_report.h"
#include "runner/plan.h"
#include "runner/recheck.h"

#include <stdlib.h>

static bool check_baseline(const Options *options, const NamedResult *base, Problem *problem) {
    bool any = false;
    FOR_EACH (const DeviceRun, run, base->result.devices) {
        PointList points = recheck_plan(run, &options->settings, &run->info);
        any |= points.count > 0;
        free(points.items);
    }
    if (!base->result.complete) {
        return fail(problem, PROBLEM_USAGE, "%s is incomplete, so it cannot be a baseline",
                    base->path);
    }
    return any ||
           fail(problem, PROBLEM_USAGE, "%s has no point that these options select", base->path);
}

static bool is_listed(const DeviceList *devices, const DeviceInfo *device) {
    bool listed = false;
    FOR_EACH (const DeviceInfo, other, *devices) {
        listed |= other->index == device->index;
    }
    return listed;
}

// With one device in the baseline, --device names the one to measure; with several, it picks
// among them, and the rest leave the baseline.
static bool find_devices(Live *live, const Options *options, Result *base, DeviceList *found,
                         Problem *problem) {
    if (options->device && base->devices.count == 1) {
        const bool selected = select_devices(&live->devices, options->device, options->platform,
                                             false, found, problem);
        return selected && (found->count == 1 ||
                            fail(problem, PROBLEM_USAGE,
                                 "the baseline has one device, so --device must name one"));
    }
    DeviceList allowed = {};
    bool fine = select_devices(&live->devices, options->device, nullptr, true, &allowed, problem);
    size_t kept = 0;
    FOR_EACH (DeviceRun, run, base->devices) {
        DeviceInfo device = {};
        const bool there =
            fine &&
            find_same_device(&live->devices, &run->info, options->platform, &device, problem) &&
            (!is_listed(found, &device) ||
             fail(problem, PROBLEM_USAGE, "one of the baseline's devices named %s is not there",
                  device_title(&device)));
        fine = fine && (there || options->device);
        if (there && (!options->device || is_listed(&allowed, &device))) {
            *LIST_ADD(found) = device;
            base->devices.items[kept++] = *run;
        } else {
            device_run_free(run);
        }
    }
    base->devices.count = kept;
    free(allowed.items);
    return fine &&
           (kept > 0 || fail(problem, PROBLEM_USAGE, "--device fits no device of the baseline"));
}

static bool plan_device(Live *live, const Options *options, const DeviceRun *before,
                        const DeviceInfo *device, Problem *problem) {
    DeviceRun *run = live_add_device(live, options, device);
    if (before->peak.source == PEAK_USER) {
        peak_override(run, &before->peak);
    }
    run->points = recheck_plan(before, &options->settings, device);
    uint32_t ops = 0;
    uint64_t largest = 0;
    FOR_EACH (const Point, point, run->points) {
        ops |= key_is_swept(&point->key) ? BIT(point->key.op) : 0;
        largest = key_is_swept(&point->key) ? MAX(largest, point->key.size) : largest;
    }
    if (run->points.count == 0) {
        return fail(problem, PROBLEM_USAGE,
                    "the baseline has no point of %s that these options select",
                    device_title(device));
    }
    return requirement_can_judge(&options->requirement, run, ops, largest, problem);
}

// For git bisect, a device that is not there is a broken commit, but wrong usage ends the search.
static bool plan(Live *live, const Options *options, Result *base, Problem *problem) {
    DeviceList found = {};
    bool planned = find_devices(live, options, base, &found, problem);
    if (!planned && options->bisect) {
        problem->kind = PROBLEM_NO_DEVICE;
    }
    for (size_t i = 0; planned && i < found.count; i++) {
        planned = plan_device(live, options, &base->devices.items[i], &found.items[i], problem);
    }
    free(found.items);
    return planned;
}

static void measure(Live *live, const Settings *settings, const Result *base,
                    const Tolerance *tolerance) {
    Result *result = &live->run.result;
    live_measure(live, settings);
    for (size_t i = 0; i < result->devices.count && result->complete; i++) {
        result->complete = recheck_suspects(&live->crew, settings, &base->devices.items[i],
                                            &result->devices.items[i], tolerance);
    }
    live_finish(live);
}

static ExitStatus judge(const Live *live, const Options *options, const NamedResult *base,
                        const Tolerance *tolerance) {
    const NamedResult both[] = {*base, live->run};
    Comparison comparison = compare_results(both, COUNT_OF(both), tolerance);
    const Report report = compare_report(&comparison, options->charts);
    ExitStatus status = deliver_run(options, &report, &live->run);
    print_comparison_problems(options, &comparison);
    status = worse_status(status, judge_requirement(options, &live->run.result));
    const ExitStatus trouble = report_trouble(&live->run.result, false);
    if (trouble == EXIT_INTERRUPTED || comparison_has_fault(&comparison) ||
        !live->run.result.complete) {
        status = worse_status(status, trouble);
    }
    status = status_with_comparison(options, status, &comparison);
    comparison_free(&comparison);
    return status;
}

static ExitStatus check(const Options *options, NamedResult *base) {
    Settings settings = base->result.settings;
    settings.rounds = options->settings.rounds ? options->settings.rounds : settings.rounds;
    settings.timeout_seconds = options->settings.timeout_seconds > 0
                                   ? options->settings.timeout_seconds
                                   : settings.timeout_seconds;
    settings.data = settings.data ? settings.data : BIT(DATA_WARM);
    settings = settings_completed(&settings);
    Tolerance tolerance = options->tolerance;
    tolerance.is_narrowed = true;
    tolerance.planned_rounds = settings.rounds;
    Live live;
    Problem problem;
    const bool ready =
        live_open(&live, &settings, &problem) && plan(&live, options, &base->result, &problem);
    if (ready) {
        measure(&live, &settings, &base->result, &tolerance);
    }
    const ExitStatus status =
        ready ? judge(&live, options, base, &tolerance) : problem_print(&problem);
    live_close(&live);
    return status;
}

ExitStatus command_check(const Options *options) {
    ResultList saved = {};
    Problem problem;
    const bool loaded = load_with_baseline(options, &saved);
    const bool usable = loaded && check_baseline(options, saved.items, &problem);
    const ExitStatus status = usable   ? check(options, saved.items)
                              : loaded ? problem_print(&problem)
                                       : EXIT_USAGE;
    results_free(&saved);
    return options->bisect && status == EXIT_FAULT ? EXIT_BISECT_SKIP : status;
}

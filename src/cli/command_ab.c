#include "analysis/selection.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/live.h"
#include "cli/outcome.h"
#include "cli/output.h"
#include "os/interrupts.h"
#include "report/compare_report.h"
#include "runner/other_users.h"
#include "runner/paired_rounds.h"
#include "runner/plan.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

constexpr int DEFAULT_THRESHOLD_PERCENT = 3;
constexpr int QUICK_SECONDS = 55;
constexpr int DEFAULT_SECONDS = 300;

static const char *const side_titles[] = {"the base side", "the new side"};

static void note_environment(const SideSetup *setup, Host *host) {
    FOR_EACH (char *, line, setup->environment) {
        const size_t length = strcspn(*line, "=");
        if (islower((unsigned char)**line)) {
            print_warning("%.*s is not driver, device or platform, so it goes into the environment",
                          (int)length, *line);
        }
        host_set_variable(host, label("%.*s", (int)length, *line).text, *line + length + 1);
    }
}

static bool open_side(Live *live, const Options *options, SideName side, const Settings *settings,
                      Problem *problem) {
    const SideSetup *setup = &options->sides[side];
    // It needs one worker at a time.
    const Settings one_round = {.rounds = 1, .timeout_seconds = settings->timeout_seconds};
    DeviceInfo device;
    const bool loaded = live_open_with(live, &one_round, &setup->environment, problem);
    if (!loaded || !select_one_device(
                       &live->devices, setup->device ? setup->device : options->device,
                       setup->platform ? setup->platform : options->platform, &device, problem)) {
        // For git bisect, a build that lacks the device is one to skip.
        const bool is_skipped =
            options->bisect && side == SIDE_NEW && problem->kind == PROBLEM_USAGE;
        return fail(problem, is_skipped ? PROBLEM_NO_DEVICE : problem->kind, "%s: %s",
                    side_titles[side], problem->text);
    }
    note_environment(setup, &live->run.result.host);
    survey_other_users(&live->crew, live_add_device(live, options, &device));
    return true;
}

static void measure(Live *lives, const Options *options, const Settings *settings,
                    const Tolerance *tolerance) {
    const double seconds = options->time_limit_seconds > 0 ? options->time_limit_seconds
                           : settings->quick               ? QUICK_SECONDS
                                                           : DEFAULT_SECONDS;
    Pairs pairs = {.settings = settings,
                   .tolerance = *tolerance,
                   .until_ns = lives->started_ns + seconds * SECOND};
    bool complete[SIDE_COUNT];
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        pairs.crews[side] = &lives[side].crew;
        pairs.runs[side] = lives[side].run.result.devices.items;
    }
    const uint32_t rounds = measure_in_pairs(&pairs, complete);
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        Result *result = &lives[side].run.result;
        result->settings = *settings;
        result->settings.rounds = rounds;
        result->complete = complete[side];
        live_finish(&lives[side]);
        lives[side].run.path = side_titles[side];
    }
}

// A commit cannot be judged against a base side that is at fault.
static ExitStatus status_of(const Options *options, ExitStatus delivered,
                            const Comparison *comparison) {
    const Result *base = &comparison->files[SIDE_BASE].result;
    if (interrupted()) {
        return EXIT_INTERRUPTED;
    }
    if (!base->complete ||
        (run_has_fault(base->devices.items) && !options->tolerance.allow_known_failures)) {
        return EXIT_FAULT;
    }
    const bool is_at_fault =
        comparison_has_fault(comparison) || !comparison->files[SIDE_NEW].result.complete;
    return status_with_comparison(options, is_at_fault ? EXIT_FAULT : delivered, comparison);
}

static ExitStatus judge(const Live *lives, const Options *options, const Tolerance *tolerance) {
    const NamedResult sides[] = {lives[SIDE_BASE].run, lives[SIDE_NEW].run};
    Comparison comparison = compare_results(sides, COUNT_OF(sides), tolerance);
    const Report report = compare_report(&comparison, options->charts);
    const ExitStatus delivered = deliver(options, &report);
    print_comparison_problems(options, &comparison);
    for (SideName side = 0; side < SIDE_COUNT; side++) {
        print_trouble_of(side_titles[side], sides[side].result.devices.items);
    }
    const ExitStatus status = status_of(options, delivered, &comparison);
    comparison_free(&comparison);
    return status;
}

ExitStatus command_ab(const Options *options) {
    const Settings settings = settings_completed(&options->settings);
    Tolerance tolerance = options->tolerance;
    tolerance.in_turns = true;
    if (isnan(tolerance.threshold_percent)) {
        tolerance.threshold_percent = DEFAULT_THRESHOLD_PERCENT;
    }
    Problem problem;
    Live lives[SIDE_COUNT];
    size_t opened = 0;
    bool ready = settings_check(&settings, &problem);
    for (; ready && opened < SIDE_COUNT; opened++) {
        ready = open_side(&lives[opened], options, (SideName)opened, &settings, &problem);
    }
    if (ready) {
        measure(lives, options, &settings, &tolerance);
    }
    const ExitStatus status = ready ? judge(lives, options, &tolerance) : problem_print(&problem);
    while (opened > 0) {
        live_close(&lives[--opened]);
    }
    return options->bisect && status == EXIT_FAULT ? EXIT_BISECT_SKIP : status;
}

#include "cli/outcome.h"

#include "os/interrupts.h"

#include "os/text.h"

ExitStatus judge_requirement(const Options *options, const Result *result) {
    ExitStatus status = EXIT_FINE;
    Problem problem;
    if (requirement_is_set(&options->requirement) && !result->complete) {
        fail(&problem, PROBLEM_USAGE, "--require cannot pass an incomplete run");
        return problem_print(&problem);
    }
    FOR_EACH (const DeviceRun, run, result->devices) {
        if (!requirement_is_met(&options->requirement, run, &problem)) {
            status = worse_status(status, problem_print(&problem));
        }
    }
    return status;
}

ExitStatus status_with_comparison(const Options *options, ExitStatus status,
                                  const Comparison *comparison) {
    const ExitStatus own = comparison_status(comparison);
    // Wrong data at some points is a bad commit, not one that cannot be measured.
    if (options->bisect && status == EXIT_FAULT && comparison_has_figures(comparison) &&
        !comparison->obstacles.count) {
        return EXIT_CHECK_FAILED;
    }
    if (own != EXIT_USAGE || status > EXIT_USAGE) {
        return worse_status(status, own);
    }
    // What --require found stands, whatever the comparison could not see.
    return status == EXIT_CHECK_FAILED && !comparison->obstacles.count ? status
           : options->bisect                                           ? EXIT_BISECT_SKIP
                                                                       : own;
}

// Then the same lines would stand twice.
static bool share_a_terminal(void) {
    return is_terminal(stdout) && is_terminal(stderr);
}

static void print_problem(const Options *options, const char *text) {
    if (options->format != FORMAT_TABLE || !share_a_terminal()) {
        fprintf(stderr, "bwsweep: %s\n", text);
    }
}

void print_problems(const Options *options, const TextList *problems) {
    FOR_EACH (char *, text, *problems) {
        print_problem(options, *text);
    }
}

void print_comparison_problems(const Options *options, const Comparison *comparison) {
    print_problems(options, &comparison->obstacles);
    print_problems(options, &comparison->missing);
    FOR_EACH (const Pair, pair, comparison->pairs) {
        if (pair_outcome(pair) == OUTCOME_INCONCLUSIVE) {
            print_problems(options, &pair->doubts);
        }
        FOR_EACH (const Notice, fault, pair->points.now->faults) {
            // A live run prints its own.
            if (pair->file->path[0] && !pair->points.tolerance.in_turns) {
                print_problem(options, fault->text);
            }
        }
    }
}

static void print_trouble(const char *name, const DeviceRun *run) {
    FOR_EACH (const Notice, warning, run->warnings) {
        print_warning("%s: %s", name, warning->text);
    }
    FOR_EACH (const Notice, fault, run->faults) {
        fprintf(stderr, "bwsweep: %s: %s\n", name, fault->text);
    }
}

static const Point *first_point(const DeviceRun *run, PointStatus status) {
    FOR_EACH (const Point, point, run->points) {
        if (point->status == status) {
            return point;
        }
    }
    return nullptr;
}

static void print_failed_points(const char *name, const DeviceRun *run) {
    const size_t failed = points_with_status(&run->points, STATUS_FAILED);
    const Point *point = first_point(run, STATUS_FAILED);
    if (point) {
        fprintf(stderr,
                "bwsweep: %s: %zu point%s failed, such as %s: %s. Try another driver version, and "
                "undo any overclocking\n",
                name, failed, plural(failed), key_label(&point->key).text, point->reason);
    }
}

void print_trouble_of(const char *side, const DeviceRun *run) {
    print_trouble(side, run);
    print_failed_points(side, run);
}

static void print_why_no_figure(const DeviceRun *run) {
    const Point *point = first_point(run, STATUS_SKIPPED);
    if (point) {
        fprintf(stderr,
                "bwsweep: %s: there is no figure, as every point was skipped, such as %s: %s\n",
                device_title(&run->info), key_label(&point->key).text, point->reason);
    }
}

ExitStatus report_trouble(const Result *result, bool shown_on_stdout) {
    ExitStatus status = EXIT_FINE;
    FOR_EACH (const DeviceRun, run, result->devices) {
        if (!shown_on_stdout || !share_a_terminal()) {
            print_trouble(device_title(&run->info), run);
        }
        print_failed_points(device_title(&run->info), run);
        status = run_has_fault(run) ? EXIT_FAULT : status;
    }
    if (interrupted()) {
        fputs("bwsweep: interrupted; the run is incomplete\n", stderr);
        return EXIT_INTERRUPTED;
    }
    if (status == EXIT_FINE && !result_has_figure(result)) {
        FOR_EACH (const DeviceRun, run, result->devices) {
            print_why_no_figure(run);
        }
        return EXIT_USAGE;
    }
    return status;
}

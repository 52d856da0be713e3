#include "cli/outcome.h"

#include "analysis/peak.h"
#include "system/child.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

bool peak_suits_devices(const Options *options, const Result *result, Error *error) {
    FOR_EACH (const DeviceRun, run, result->devices) {
        const DeviceInfo *first = &result->devices.items[0].info;
        const bool same_memory = first->shares_host_memory && run->info.shares_host_memory;
        if (!isnan(options->peak.gbps) && !same_memory &&
            strcmp(device_title(first), device_title(&run->info)) != 0) {
            return fail(error, EXIT_USAGE, "one --peak cannot serve both %s and %s",
                        device_title(first), device_title(&run->info));
        }
    }
    return true;
}

bool apply_peak(const Options *options, Result *result, Error *error) {
    FOR_EACH (DeviceRun, run, result->devices) {
        if (!isnan(options->peak.gbps)) {
            peak_override(run, &options->peak);
            verdict_judge(run);
        }
    }
    return peak_suits_devices(options, result, error);
}

bool check_requirement_early(const Options *options, const Result *result, uint32_t ops,
                             uint64_t largest_size, Error *error) {
    FOR_EACH (const DeviceRun, run, result->devices) {
        if (!requirement_can_judge(&options->requirement, run, ops, largest_size, error)) {
            return false;
        }
    }
    return true;
}

ExitStatus judge_requirement(const Options *options, const Result *result) {
    ExitStatus status = EXIT_FINE;
    Error error;
    if (requirement_is_set(&options->requirement) &&
        (!result->complete || !result->devices.count)) {
        fail(&error, EXIT_USAGE, "--require cannot pass an incomplete run");
        return error_print(&error);
    }
    FOR_EACH (const DeviceRun, run, result->devices) {
        if (!requirement_is_met(&options->requirement, run, &error)) {
            status = worse_status(status, error_print(&error));
        }
    }
    return status;
}

// Then the same lines would stand twice.
static bool share_a_terminal(void) {
    return isatty(STDOUT_FILENO) && isatty(STDERR_FILENO);
}

void print_obstacles(const Options *options, const TextList *obstacles) {
    FOR_EACH (char *, obstacle, *obstacles) {
        if (options->format != FORMAT_TABLE || !share_a_terminal()) {
            fprintf(stderr, "bwsweep: %s\n", *obstacle);
        }
    }
}

static void print_trouble(const DeviceRun *run) {
    const char *name = device_title(&run->info);
    FOR_EACH (char *, warning, run->warnings) {
        print_warning("%s: %s", name, *warning);
    }
    FOR_EACH (char *, fault, run->faults) {
        fprintf(stderr, "bwsweep: %s: %s\n", name, *fault);
    }
}

static void print_failed_points(const DeviceRun *run) {
    const size_t failed = points_with_status(&run->points, STATUS_FAILED);
    FOR_EACH (const Point, point, run->points) {
        if (point->status == STATUS_FAILED) {
            fprintf(stderr,
                    "bwsweep: %s: %zu point%s failed, such as %s: %s. Try another driver version, "
                    "and undo any overclocking\n",
                    device_title(&run->info), failed, plural(failed), key_label(&point->key).text,
                    point->reason);
            return;
        }
    }
}

ExitStatus report_trouble(const Result *result, bool shown_on_stdout) {
    ExitStatus status = EXIT_FINE;
    FOR_EACH (const DeviceRun, run, result->devices) {
        if (!shown_on_stdout || !share_a_terminal()) {
            print_trouble(run);
        }
        print_failed_points(run);
        status = run_has_fault(run) ? EXIT_FAULT : status;
    }
    if (interrupted()) {
        fputs("bwsweep: interrupted; the run is incomplete\n", stderr);
        return EXIT_INTERRUPTED;
    }
    return status;
}

#include "cli/live.h"

#include "analysis/peak.h"
#include "analysis/verdict.h"
#include "model/result_file.h"
#include "model/result_json.h"
#include "os/clock.h"
#include "runner/device_search.h"
#include "runner/other_users.h"
#include "runner/rounds.h"
#include "runner/shifts.h"
#include "telemetry/hardware.h"
#include "telemetry/host.h"
#include "telemetry/missing_drivers.h"

#include "os/dates.h"
#include <stdlib.h>
#include <string.h>

bool live_open(Live *live, const Settings *settings, Problem *problem) {
    return live_open_with(live, settings, nullptr, problem);
}

bool live_open_with(Live *live, const Settings *settings, const TextList *environment,
                    Problem *problem) {
    *live = (Live){.crew = crew_make(settings->timeout_seconds),
                   .run = {.path = "", .result.complete = true},
                   .started_ns = clock_ns()};
    live->crew.environment = environment;
    crew_spares(&live->crew, MIN(settings->rounds, MOST_IN_SHIFT));
    Result *result = &live->run.result;
    date_now(result->started);
    host_describe(&result->host);
    TEXT_SET(result->tool.version, BWSWEEP_VERSION);
    TEXT_SET(result->tool.kernel_hash, "%s", kernel_source_hash().text);
    if (!search_for_devices(&live->crew, &live->devices, &live->notes, problem)) {
        return false;
    }
    missing_drivers_advise("", &live->devices, &live->notes);
    FOR_EACH (char *, note, live->notes) {
        print_warning("%s", *note);
    }
    return live->devices.count > 0 ||
           fail(problem, PROBLEM_NO_DEVICE,
                "no OpenCL device was found. Install your GPU's OpenCL driver, or pocl-opencl-icd "
                "for the CPU. Each driver needs a file in /etc/OpenCL/vendors%s, and Mesa's also "
                "RUSTICL_ENABLE=radeonsi, iris or llvmpipe",
                getenv("OCL_ICD_VENDORS") ? " (or where OCL_ICD_VENDORS, which is set, points)"
                                          : "");
}

void live_close(Live *live) {
    crew_close(&live->crew);
    free(live->devices.items);
    text_list_free(&live->notes);
    result_free(&live->run.result);
}

DeviceRun *live_add_device(Live *live, const Options *options, const DeviceInfo *device) {
    DeviceRun *run = result_add_device(&live->run.result, device);
    peak_look_up(run, policy_of(device).uses_host_memory ? memory_modules_guess("").text : "");
    peak_override(run, &options->peak);
    return run;
}

void live_measure(Live *live, const Settings *settings) {
    Result *result = &live->run.result;
    result->settings = *settings;
    FOR_EACH (DeviceRun, run, result->devices) {
        survey_other_users(&live->crew, run);
        result->complete &= measure_in_rounds(&live->crew, settings, run, run);
    }
}

void live_finish(Live *live) {
    Result *result = &live->run.result;
    result->seconds = (clock_ns() - live->started_ns) / SECOND;
    FOR_EACH (DeviceRun, run, result->devices) {
        verdict_judge(run);
    }
    json_t *root = result_to_json(result);
    char *text = require_memory(json_dumps(root, JSON_STYLE));
    json_decref(root);
    Result saved;
    Problem problem;
    if (result_parse(text, strlen(text), &saved, &problem)) {
        result_free(result);
        *result = saved;
    } else {
        print_warning("this result would not open again, which is a bug in bwsweep: %s",
                      problem.text);
    }
    free(text);
}

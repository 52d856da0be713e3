#include "analysis/time_model.h"
#include "base/units.h"
#include "report/sections.h"

#include <inttypes.h>
#include <math.h>

static Label half_rate_size(Op op, const TimeModel *model) {
    const double bytes = model->fixed_ns * model->gbps / buffers_of(op);
    const double unit = (double)(bytes >= 10 * MIB ? MIB : bytes >= MIB ? MIB / 4 : KIB);
    return format_size((uint64_t)(round(bytes / unit) * unit));
}

static void describe_model(Op op, const TimeModel models[static TIMER_COUNT], Document *document) {
    const TimeModel *host = &models[TIMER_HOST];
    const TimeModel *profiler = &models[TIMER_PROFILER];
    if (fabs(host->gbps / profiler->gbps - 1) <= MODEL_FITS_WITHIN) {
        document_line(
            document, TONE_PLAIN,
            "Cold %s: both timers see %s GB/s; a launch adds %s by the profiler and %s by "
            "the host clock, so half the rate takes %s or %s.",
            op_names[op], format_figure(profiler->gbps).text,
            format_duration(profiler->fixed_ns).text, format_duration(host->fixed_ns).text,
            half_rate_size(op, profiler).text, half_rate_size(op, host).text);
        return;
    }
    for (const TimeModel *model = models; model < models + TIMER_COUNT; model++) {
        if (!isnan(model->gbps)) {
            document_line(
                document, TONE_PLAIN,
                "Cold %s: the %s sees %s GB/s; a launch adds %s, so half the rate takes %s.",
                op_names[op], timer_titles[model - models], format_figure(model->gbps).text,
                format_duration(model->fixed_ns).text, half_rate_size(op, model).text);
        }
    }
}

static void describe_profiler(const DeviceRun *run, Document *document) {
    const TimerAccount *timers = &run->timers;
    if (!timers->profiler_trusted) {
        document_line(document, TONE_PLAIN,
                      "The profiler is not to be believed, so its figures are left out.");
        return;
    }
    document_line(document, TONE_PLAIN, "The profiler is sound. It ticks every %s, and claims %s.",
                  format_duration(timers->real_tick_ns).text,
                  format_duration(timers->claimed_tick_ns).text);
    if (timers->agree_from_size) {
        document_line(document, TONE_PLAIN, "The two timers agree within %.0f%% from %s.",
                      100 * policy_of(&run->info).timer_tolerance,
                      format_size(timers->agree_from_size).text);
    }
}

void timers_describe(const DeviceRun *run, Document *document) {
    const TimerAccount *timers = &run->timers;
    if (isnan(timers->launch_ns)) {
        return;
    }
    document_heading(document, "Timers");
    const double added_ns = timers->profiled_launch_ns - timers->launch_ns;
    document_line(document, TONE_PLAIN,
                  "A launch costs %s by host clock%s. Kernel builds, not counted, took %s.",
                  format_duration(timers->launch_ns).text,
                  isnan(added_ns) ? ""
                  : added_ns > 0 ? label("; profiling adds %s", format_duration(added_ns).text).text
                                 : "; profiling adds nothing",
                  format_duration(timers->build_seconds * SECOND).text);
    describe_profiler(run, document);
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        describe_model(op, run->models[op], document);
    }
}

void verification_describe(const DeviceRun *run, Document *document) {
    const Verification *work = &run->verification;
    if (work->launches > 0) {
        document_line(document, TONE_PLAIN,
                      "%" PRIu64 " of %" PRIu64 " launches were verified, %s GB in all.",
                      work->verified_launches, work->launches,
                      format_figure((double)work->verified_bytes / 1e9).text);
    }
}

#include "analysis/verdict.h"

#include "analysis/healthy.h"
#include "analysis/memory_clock.h"
#include "analysis/summary.h"
#include "base/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

double headline_share(const DeviceRun *run, Op op) {
    return 100 * judged_headline(run, op)->gbps / run->peak.gbps;
}

bool figure_is_from_cache(const DeviceRun *run, Op op) {
    return headline_share(run, op) > 100 && !counts_as_memory(run, op);
}

Op best_operation(const DeviceRun *run) {
    Op best = SWEEP_OP_COUNT;
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        if (judged_headline(run, op)->gbps >
            (best == SWEEP_OP_COUNT ? 0 : judged_headline(run, best)->gbps)) {
            best = op;
        }
    }
    return best;
}

static void advise_on_low(const DeviceRun *run, double percent, Verdict *verdict) {
    const Hardware *hardware = &run->info.hardware;
    const uint32_t clock = run->throttling.lowest_memory_clock_mhz;
    if (run->throttling.reasons[0]) {
        TEXT_APPEND(verdict->text,
                    " The card was throttled (%s): check cooling and the power limit.",
                    run->throttling.reasons);
    } else if (clock && clock < 0.9 * hardware->memory_clock_mhz) {
        TEXT_APPEND(verdict->text, " The memory ran at %u of %u MHz: check the power profile.",
                    clock, hardware->memory_clock_mhz);
    } else if (policy_of(&run->info).uses_host_memory) {
        TEXT_APPEND(verdict->text, " Check that every channel has a module, that there are cores "
                                   "enough to fill them, and that no other program is running.");
    } else if (percent < 25) {
        TEXT_APPEND(verdict->text,
                    " So far below, the buffers are probably in system memory: check that video "
                    "memory is free, that no other program uses the GPU, and the power profile.");
    } else {
        TEXT_APPEND(verdict->text, " Check that no other program uses the GPU; then %sthrottling.",
                    hardware->ecc != ANSWER_NO && !starts_with(run->peak.memory_type, "HBM")
                        ? "ECC, which costs bandwidth, and "
                        : "");
    }
}

static void tell_range(const HealthyRange *range, Verdict *verdict) {
    const Label shares = range->lowest == range->highest
                             ? label("%g%%", range->lowest)
                             : label("%g to %g%%", range->lowest, range->highest);
    if (!range->is_own_family) {
        TEXT_APPEND(verdict->text,
                    "; most healthy cards with %s reach %s in their best operation. The evidence "
                    "is thin: none of them is of "
                    "this card's family.",
                    range->kind, shares.text);
        return;
    }
    TEXT_APPEND(verdict->text,
                "; healthy devices of this kind (%s) reach %s in their best operation.",
                range->kind, shares.text);
    if (range->is_thin) {
        TEXT_APPEND(verdict->text, " The evidence is thin: %zu published result%s.", range->results,
                    plural(range->results));
    }
}

[[gnu::format(printf, 1, 2)]]
static Verdict undecided(const char *format, ...);

static Verdict undecided(const char *format, ...) {
    Verdict verdict = {.kind = VERDICT_CANNOT_TELL};
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    TEXT_SET(verdict.text, "%s", text);
    free(text);
    return verdict;
}

static Verdict with_command(Verdict verdict, const DeviceRun *run, const char *options) {
    verdict.command_at = strlen(verdict.text) + 1;
    TEXT_APPEND(verdict.text, " Run: bwsweep -d %u %s", run->info.index, options);
    return verdict;
}

static Verdict ask_for_more(const DeviceRun *run, Op op, const char *doubt) {
    const uint64_t size = judged_headline(run, op)->size;
    const uint64_t enough = (policy_of(&run->info).memory_from + GIB - 1) / GIB * GIB;
    const Point *refused = refused_above(run, op, size);
    if (refused && has_memory_figure(run, op)) {
        return undecided("%s %s, and nothing large enough could run (%s at %s: %s).",
                         format_size(size).text, doubt, op_names[op],
                         format_size(refused->key.size).text, refused->reason);
    }
    return with_command(undecided("%s %s.", format_size(size).text, doubt), run,
                        label("--quick --max %s", format_size_short(enough).text).text);
}

// Published results are from buffers so large that the launch plays no part.
static double share_without_launch(const DeviceRun *run, Op op) {
    const Headline *headline = judged_headline(run, op);
    const double bytes = (double)headline->size * buffers_of(op);
    const double launch_ns = headline->size < GIB ? fmax(run->timers.launch_ns, 0) : 0;
    return headline_share(run, op) / fmax(1 - launch_ns * headline->gbps / bytes, 0);
}

static Verdict judge_share(const DeviceRun *run, Op op, const HealthyRange *range) {
    const double share = share_as_shown(headline_share(run, op));
    const bool normal = share >= range->normal_from;
    Verdict verdict = {.kind = normal                     ? VERDICT_NORMAL
                               : share < range->low_under ? VERDICT_LOW
                                                          : VERDICT_CANNOT_TELL};
    const char *peak = memory_clock_of(run).advertised_gbps == run->peak.gbps
                           ? "the peak"
                           : "the peak at this clock";
    if (!normal && run_was_busy(run)) {
        return undecided("%s reaches only %s of %s, but the device was busy with other work. "
                         "Stop that, and measure again.",
                         op_names[op], format_share(share).text, peak);
    }
    if (!normal && judged_headline(run, op)->pattern != PATTERN_TUNED) {
        return with_command(undecided("only tuned shows what the memory can do."), run, "--quick");
    }
    if (!normal &&
        share_as_shown(share_without_launch(run, op)) >= fmax(range->low_under, share + 1)) {
        return ask_for_more(run, op, "is too small to hide the cost of a launch");
    }
    TEXT_SET(verdict.text, "%s reaches %s%s of %s", op_names[op],
             verdict.kind == VERDICT_LOW ? "only " : "", format_share(share).text, peak);
    tell_range(range, &verdict);
    if (share < range->lowest) {
        TEXT_APPEND(verdict.text, " %s starts at %g%%%s.",
                    op == best_operation(run) ? "Normal" : "For the others, normal",
                    range->normal_from,
                    range->low_under < range->normal_from && !normal
                        ? label(", and under %g%% is low", range->low_under).text
                        : "");
    }
    if (!normal && op == best_operation(run)) {
        advise_on_low(run, share, &verdict);
    } else if (!normal) {
        TEXT_APPEND(verdict.text, " As %s is faster, %s", op_names[best_operation(run)],
                    policy_of(&run->info).uses_host_memory && verdict.kind != VERDICT_LOW
                        ? "the processor may be built so: some write at half speed."
                        : "try another driver version, and undo any overclocking.");
    }
    return verdict;
}

// An overclocked memory may pass its advertised peak.
static bool is_above_peak(const DeviceRun *run, Op op) {
    const double ceiling = fmax(run->peak.gbps, memory_clock_of(run).peak_gbps);
    return !isnan(run->peak.gbps) &&
           share_as_shown(100 * judged_headline(run, op)->gbps / ceiling) > 100;
}

static Verdict judge_operation(const DeviceRun *run, Op op, const HealthyRange *range) {
    const Headline *headline = judged_headline(run, op);
    const double share = headline_share(run, op);
    if (isnan(headline->gbps)) {
        return undecided("%s has no figure.", op_names[op]);
    }
    // A cache only flatters, so it does not excuse a large buffer that is slow.
    if (!counts_as_memory(run, op) && !(headline->size >= GIB && share < range->low_under)) {
        return ask_for_more(run, op, "may fit in a cache");
    }
    if (isnan(share)) {
        return undecided("the peak is unknown; give it with --peak.");
    }
    if (is_above_peak(run, op)) {
        return undecided("%s is above the peak, so the peak is wrong or a cache helped.",
                         op_names[op]);
    }
    return judge_share(run, op, range);
}

static bool was_planned(const DeviceRun *run, Op op) {
    bool any = false;
    FOR_EACH (const Point, point, run->points) {
        any |= key_is_swept(&point->key) && point->key.op == op;
    }
    return any || judged_headline(run, op)->gbps > 0;
}

static Verdict tell_of_fault(const DeviceRun *run) {
    const size_t failed = points_with_status(&run->points, STATUS_FAILED);
    FOR_EACH (const Point, point, run->points) {
        if (point->status == STATUS_FAILED) {
            return undecided(
                "the device or its driver is at fault. %zu point%s failed, such as %s: %s.", failed,
                plural(failed), key_label(&point->key).text, point->reason);
        }
    }
    return undecided("the device or its driver is at fault.");
}

static int gravity(VerdictKind kind) {
    return kind == VERDICT_LOW ? 2 : kind == VERDICT_CANNOT_TELL;
}

// The gravest of the operations' verdicts. Among equals the best operation speaks.
Verdict verdict_of(const DeviceRun *run) {
    const Op best = best_operation(run);
    if (run_has_fault(run)) {
        return tell_of_fault(run);
    }
    if (best == SWEEP_OP_COUNT) {
        return undecided("the sweep has no verified figure.");
    }
    const HealthyRange range = healthy_range(run);
    const HealthyRange of_others = range_of_others(range, &run->info);
    Verdict verdict = judge_operation(run, best, &range);
    Label also_low = {""};
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        if (op == best || !was_planned(run, op)) {
            continue;
        }
        const Verdict own = judge_operation(run, op, &of_others);
        if (gravity(own.kind) > gravity(verdict.kind)) {
            verdict = own;
        } else if (own.kind == VERDICT_LOW) {
            TEXT_APPEND(also_low.text, "%s %s", also_low.text[0] ? " and" : "", op_names[op]);
        }
    }
    if (also_low.text[0]) {
        TEXT_APPEND(verdict.text, " Also low: %s.", also_low.text);
    }
    return verdict;
}

static void set_share(const DeviceRun *run, Headline *headline, const Point *point) {
    headline->plateau = plateau_at(run, point);
    headline->percent_of_peak = 100 * headline->gbps / run->peak.gbps;
}

void verdict_judge(DeviceRun *run) {
    notices_remove(&run->warnings, PROBLEM_ABOVE_PEAK);
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        Headline *headlines[] = {&run->summary[op], &run->memory[op]};
        set_share(run, headlines[0], headline_point(run, op));
        set_share(run, headlines[1], memory_point(run, op));
        if (!is_above_peak(run, op) || run_has_fault(run)) {
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(headlines); i++) {
            headlines[i]->plateau =
                headlines[i]->plateau == ANSWER_YES ? ANSWER_NO : headlines[i]->plateau;
        }
        notices_add(&run->warnings, PROBLEM_ABOVE_PEAK, OP_COUNT,
                    "a headline is above the peak of %g GB/s, and is shown as measured. %s the "
                    "peak and the memory clock",
                    run->peak.gbps,
                    refused_above(run, op, judged_headline(run, op)->size)
                        ? "A cache may have helped; also check"
                        : "Try a larger --max, and check");
    }
    run->verdict = verdict_of(run);
}

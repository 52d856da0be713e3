#include "analysis/verdict.h"

#include "analysis/summary.h"
#include "base/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char above_peak_warning[] = "a headline is above the peak";

typedef struct {
    const char *kind;
    double least_percent;
} NormalRange;

// A few points under the lowest published result; docs/peaks.md lists them.
static NormalRange normal_range(const DeviceRun *run) {
    const char *type = run->peak.memory_type;
    if (run->info.shares_host_memory) {
        return (NormalRange){"memory shared with the host", 60};
    }
    if (starts_with(type, "HBM")) {
        return run->info.vendor_id == VENDOR_NVIDIA ? (NormalRange){"HBM on NVIDIA", 85}
                                                    : (NormalRange){"HBM", 75};
    }
    return run->info.hardware.ecc == ANSWER_YES ? (NormalRange){"graphics memory with ECC", 62}
                                                : (NormalRange){"graphics memory", 70};
}

Op best_operation(const DeviceRun *run) {
    Op best = SWEEP_OP_COUNT;
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        if (run->summary[op].gbps > (best == SWEEP_OP_COUNT ? 0 : run->summary[best].gbps)) {
            best = op;
        }
    }
    return best;
}

static bool counts_as_memory(const DeviceRun *run, uint64_t size) {
    return size >= device_memory_from(&run->info);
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
    } else if (run->info.shares_host_memory) {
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

static Verdict judge(const DeviceRun *run) {
    Verdict verdict = {VERDICT_CANNOT_TELL, ""};
    const Op op = best_operation(run);
    if (op == SWEEP_OP_COUNT || run_has_fault(run)) {
        TEXT_SET(verdict.text, "%s",
                 run_has_fault(run) ? "the device or its driver is at fault."
                                    : "the sweep has no verified figure.");
        return verdict;
    }
    const Headline *best = &run->summary[op];
    const NormalRange range = normal_range(run);
    const uint64_t memory_from = device_memory_from(&run->info);
    if (!counts_as_memory(run, best->size)) {
        TEXT_SET(verdict.text, "%s may fit in a cache. Run: bwsweep -d %u --quick --max %s",
                 format_size(best->size).text, run->info.index,
                 format_size_short(MAX(GIB, (memory_from + GIB - 1) / GIB * GIB)).text);
    } else if (isnan(run->peak.gbps)) {
        TEXT_SET(verdict.text, "the peak is unknown; give it with --peak.");
    } else if (best->percent_of_peak > 100) {
        TEXT_SET(verdict.text, "%s is above the peak, so the peak is wrong or a cache helped.",
                 op_names[op]);
    } else if (best->percent_of_peak >= range.least_percent) {
        verdict.kind = VERDICT_NORMAL;
        TEXT_SET(verdict.text, "%s reaches %.1f%% of the peak; %.0f%% or more is usual for %s.",
                 op_names[op], best->percent_of_peak, range.least_percent, range.kind);
    } else if (best->pattern != PATTERN_TUNED) {
        TEXT_SET(verdict.text,
                 "only tuned shows what the memory can do. Run: bwsweep -d %u --quick",
                 run->info.index);
    } else {
        verdict.kind = VERDICT_LOW;
        TEXT_SET(verdict.text,
                 "%s reaches only %.1f%% of the peak; %.0f%% or more is usual for %s.",
                 op_names[op], best->percent_of_peak, range.least_percent, range.kind);
        advise_on_low(run, best->percent_of_peak, &verdict);
    }
    return verdict;
}

static void forget_above_peak_warning(TextList *warnings) {
    size_t kept = 0;
    FOR_EACH (char *, warning, *warnings) {
        if (starts_with(*warning, above_peak_warning)) {
            free(*warning);
        } else {
            warnings->items[kept++] = *warning;
        }
    }
    warnings->count = kept;
}

void verdict_judge(DeviceRun *run) {
    forget_above_peak_warning(&run->warnings);
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        Headline *headline = &run->summary[op];
        headline->plateau = headline_plateau(run, op);
        headline->percent_of_peak = 100 * headline->gbps / run->peak.gbps;
        if (headline->percent_of_peak > 100) {
            headline->plateau = headline->plateau == ANSWER_YES ? ANSWER_NO : headline->plateau;
            text_list_add(&run->warnings,
                          "%s of %g GB/s, and is shown as measured. Try a larger --max, and check "
                          "the peak and the memory clock",
                          above_peak_warning, run->peak.gbps);
        }
    }
    run->verdict = judge(run);
}

static uint32_t required_ops(const Requirement *requirement) {
    uint32_t ops = 0;
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        ops |= isnan(requirement->by_op[op]) ? 0 : BIT(op);
    }
    return ops;
}

bool requirement_is_set(const Requirement *requirement) {
    return !isnan(requirement->best) || required_ops(requirement);
}

bool requirement_can_judge(const Requirement *requirement, const DeviceRun *run, uint32_t ops,
                           uint64_t largest_size, Error *error) {
    if (!requirement_is_set(requirement)) {
        return true;
    }
    if (isnan(run->peak.gbps)) {
        return fail(error, EXIT_USAGE, "--require needs a peak, and that of %s is unknown: %s",
                    device_title(&run->info), run->peak_note);
    }
    if (!ops || (required_ops(requirement) & ~ops)) {
        return fail(error, EXIT_USAGE,
                    "--require needs the sweep's figure for each operation that it names");
    }
    return counts_as_memory(run, largest_size) ||
           fail(error, EXIT_USAGE,
                "--require needs a size that counts as memory: %s may fit in a cache of %s, "
                "so --max must be at least %s",
                format_size(largest_size).text, device_title(&run->info),
                format_size_short(device_memory_from(&run->info)).text);
}

static bool reaches(const Requirement *requirement, const DeviceRun *run, Op op, double percent,
                    Error *error) {
    const bool measured = op < SWEEP_OP_COUNT && !isnan(run->summary[op].gbps);
    if (isnan(percent)) {
        return true;
    }
    if (!requirement_can_judge(requirement, run, measured ? UINT32_MAX : 0,
                               measured ? run->summary[op].size : 0, error)) {
        return false;
    }
    const double reached = 100 * run->summary[op].gbps / run->peak.gbps;
    return reached >= percent ||
           fail(error, EXIT_CHECK_FAILED,
                "%s reaches %.1f%% of the peak of %s; --require asks for %g%%", op_names[op],
                floor(10 * reached) / 10, device_title(&run->info), percent);
}

bool requirement_is_met(const Requirement *requirement, const DeviceRun *run, Error *error) {
    bool met = reaches(requirement, run, best_operation(run), requirement->best, error);
    for (Op op = 0; met && op < SWEEP_OP_COUNT; op++) {
        met = reaches(requirement, run, op, requirement->by_op[op], error);
    }
    return met;
}

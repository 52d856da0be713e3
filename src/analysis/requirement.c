#include "analysis/requirement.h"

#include "analysis/summary.h"
#include "analysis/verdict.h"
#include "base/units.h"

#include <math.h>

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

static bool refuse_as_cached(const DeviceRun *run, uint64_t size, bool may_grow, Problem *problem) {
    const Label enough = format_size_short(policy_of(&run->info).memory_from);
    return fail(problem, PROBLEM_USAGE,
                "--require needs a size that counts as memory: %s may fit in a cache of %s, %s",
                format_size(size).text, device_title(&run->info),
                may_grow ? label("so --max must be at least %s", enough.text).text
                         : "and nothing large enough could run");
}

bool requirement_can_judge(const Requirement *requirement, const DeviceRun *run, uint32_t ops,
                           uint64_t largest_size, Problem *problem) {
    if (!requirement_is_set(requirement)) {
        return true;
    }
    if (isnan(run->peak.gbps)) {
        return fail(problem, PROBLEM_USAGE, "--require needs a peak, and that of %s is unknown: %s",
                    device_title(&run->info), run->peak_note);
    }
    if (!ops || (required_ops(requirement) & ~ops)) {
        return fail(problem, PROBLEM_USAGE,
                    "--require needs the sweep's figure for each operation that it names");
    }
    return largest_size >= policy_of(&run->info).memory_from ||
           refuse_as_cached(run, largest_size, true, problem);
}

static bool reaches(const Requirement *requirement, const DeviceRun *run, Op op, double percent,
                    Problem *problem) {
    const bool measured = op < SWEEP_OP_COUNT && !isnan(judged_headline(run, op)->gbps);
    if (isnan(percent)) {
        return true;
    }
    if (!requirement_can_judge(requirement, run, measured ? UINT32_MAX : 0, UINT64_MAX, problem)) {
        return false;
    }
    if (!counts_as_memory(run, op)) {
        return refuse_as_cached(run, judged_headline(run, op)->size, !has_memory_figure(run, op),
                                problem);
    }
    const double reached = headline_share(run, op);
    const bool busy = run_was_busy(run);
    return fmax(reached, share_as_shown(reached)) >= percent ||
           fail(problem, busy ? PROBLEM_USAGE : PROBLEM_CHECK_FAILED,
                "%s reaches %s of the peak of %s; --require asks for %g%%%s", op_names[op],
                format_share(reached).text, device_title(&run->info), percent,
                busy ? ", but cannot judge a device that was busy with other work" : "");
}

bool requirement_is_met(const Requirement *requirement, const DeviceRun *run, Problem *problem) {
    bool met = reaches(requirement, run, best_operation(run), requirement->best, problem);
    for (Op op = 0; met && op < SWEEP_OP_COUNT; op++) {
        met = reaches(requirement, run, op, requirement->by_op[op], problem);
    }
    return met;
}

#include "runner/profiler_trust.h"

#include "analysis/statistics.h"

#include <inttypes.h>
#include <math.h>

constexpr int LONG_IN_COSTS = 100;
constexpr int TICKS_FOR_A_FIGURE = 10;

// The rest is for a host that is slow to wake.
constexpr double least_share = 0.975;

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

// Returns whether it was new.
static bool keep_interval(ProfilerEvidence *evidence, uint64_t ns) {
    bool known = ns == 0 || evidence->interval_count == INTERVALS_KEPT;
    for (size_t i = 0; i < evidence->interval_count; i++) {
        known |= evidence->intervals[i] == ns;
    }
    if (!known) {
        evidence->intervals[evidence->interval_count++] = ns;
    }
    return !known;
}

// A clock that steps by 10.02 ns has no whole divisor, but its intervals still lie a step apart,
// give or take a nanosecond or two.
static double smallest_common_gap(const ProfilerEvidence *evidence) {
    constexpr int SHORTEST_STEP = 7;
    constexpr int GAPS_TO_BELIEVE = 4;
    double values[INTERVALS_KEPT];
    double gaps[INTERVALS_KEPT];
    size_t count = 0;
    for (size_t i = 0; i < evidence->interval_count; i++) {
        values[i] = (double)evidence->intervals[i];
    }
    sort_for_median(values, evidence->interval_count);
    for (size_t i = 1; i < evidence->interval_count; i++) {
        gaps[count] = values[i] - values[i - 1];
        count += gaps[count] > 3;
    }
    sort_for_median(gaps, count);
    size_t alike = 0;
    while (alike < count && gaps[alike] <= gaps[0] + 3) {
        alike++;
    }
    return alike >= GAPS_TO_BELIEVE && gaps[0] >= SHORTEST_STEP ? gaps[alike / 2] : 1;
}

// NAN if no launch took any time by it.
static double real_tick_ns(const ProfilerEvidence *evidence) {
    uint64_t divisor = 0;
    for (size_t i = 0; i < evidence->interval_count; i++) {
        divisor = common_divisor(divisor, evidence->intervals[i]);
    }
    return divisor == 0 ? NAN : divisor > 1 ? (double)divisor : smallest_common_gap(evidence);
}

double profiler_tick_ns(const TimerAccount *timers) {
    return fmax(fmax(timers->real_tick_ns, timers->claimed_tick_ns), 1);
}

// How far a launch's two times may differ for reasons other than the profiler's rate.
static double doubt_ns(const TimerAccount *timers) {
    return timers->profiled_launch_ns + fmax(timers->real_tick_ns, 1);
}

double profiler_long_launch_ns(const ProfilerEvidence *evidence, const TimerAccount *timers) {
    const double wanted_ns = LONG_IN_COSTS * doubt_ns(timers);
    return fmax(fmin(wanted_ns, evidence->longest_launch_ns / 3), wanted_ns / 10);
}

bool profiler_resolves(const TimerAccount *timers, double ns) {
    return ns >= TICKS_FOR_A_FIGURE * fmax(timers->real_tick_ns, 1);
}

static void judge_by_host(ProfilerEvidence *evidence, const Sample *sample, double fastest_ns,
                          const TimerAccount *timers) {
    const double long_ns = profiler_long_launch_ns(evidence, timers);
    const bool is_long = sample->host_ns >= long_ns;
    const double work_ns = sample->host_ns - (is_long ? timers->profiled_launch_ns : 0);
    // Where a watchdog keeps launches shorter than is wanted, the profiler has the benefit of the
    // doubt.
    const double benefit_ns =
        is_long ? fmax(doubt_ns(timers) - sample->host_ns / LONG_IN_COSTS, 0) : 0;
    if (profiler_exceeds(sample->profiler_ns - benefit_ns, work_ns, profiler_tick_ns(timers))) {
        evidence->worst_excess = fmax(evidence->worst_excess, sample->profiler_ns / work_ns);
    }
    if (is_long) {
        evidence->long_launches += isfinite(fastest_ns) && fastest_ns >= long_ns;
        evidence->best_long_share =
            fmax(evidence->best_long_share, (sample->profiler_ns + benefit_ns) / work_ns);
    }
}

void profiler_note(ProfilerEvidence *evidence, const Samples *samples, TimerAccount *timers) {
    for (size_t i = 0; i < samples->count; i++) {
        const Sample *sample = &samples->items[i];
        evidence->launches += sample->bad_stamps || !isnan(sample->profiler_ns);
        evidence->without_stamps += sample->bad_stamps;
        if (isnan(sample->profiler_ns)) {
            continue;
        }
        if (keep_interval(evidence, (uint64_t)sample->profiler_ns)) {
            timers->real_tick_ns = real_tick_ns(evidence);
        }
        if (!isnan(timers->launch_ns)) {
            judge_by_host(evidence, sample, samples->fastest_ns, timers);
        }
    }
    Problem why;
    timers->profiler_trusted = profiler_is_trustworthy(evidence, &why);
}

bool profiler_awaits_long_launch(const ProfilerEvidence *evidence) {
    return evidence->launches > 0 && !evidence->without_stamps && evidence->worst_excess == 0 &&
           evidence->best_long_share < least_share;
}

bool profiler_is_trustworthy(const ProfilerEvidence *evidence, Problem *why) {
    if (evidence->launches == 0) {
        return fail(why, PROBLEM_PROFILER, "the driver has no profiling queue");
    }
    if (evidence->without_stamps) {
        return fail(why, PROBLEM_PROFILER,
                    "the profiler is broken: its stamps were missing, zero or reversed on %" PRIu64
                    " of %" PRIu64 " launches",
                    evidence->without_stamps, evidence->launches);
    }
    if (evidence->worst_excess > 0) {
        return fail(why, PROBLEM_PROFILER,
                    "the timers contradict each other: the profiler reported up to %.3g times as "
                    "long as the host waited",
                    evidence->worst_excess);
    }
    if (evidence->long_launches < LONG_LAUNCHES_TO_CONDEMN ||
        evidence->best_long_share >= least_share) {
        return true;
    }
    if (evidence->best_long_share < 1e-3) {
        return fail(why, PROBLEM_PROFILER,
                    "the profiler is broken: long launches take no time by it");
    }
    return fail(why, PROBLEM_PROFILER, "the profiler is broken: its times are %.3g times too short",
                1 / evidence->best_long_share);
}

#include "runner/rounds.h"

#include "analysis/summary.h"
#include "base/units.h"
#include "model/geometry.h"
#include "runner/fitting.h"
#include "runner/plan.h"
#include "runner/point_timing.h"
#include "runner/progress.h"

#include <math.h>
#include <stdlib.h>

// A driver that takes longer than this has no kernel cache, or a cold one.
constexpr double slow_build_ns = 0.4 * SECOND;

// A baseline's shape needs no second measurement where the tuner chose it again.
static bool repeats_its_twin(const PointList *points, const Point *point) {
    PointKey key = point->key;
    key.variant = VARIANT_NONE;
    const Point *twin =
        point->key.variant == VARIANT_BASELINE_SHAPE ? points_find(points, &key) : nullptr;
    return twin && shape_equal(&twin->shape, &point->shape);
}

static void drop_repeats(PointList *points) {
    PointList kept = {};
    FOR_EACH (const Point, point, *points) {
        if (!repeats_its_twin(points, point)) {
            *LIST_ADD(&kept) = *point;
        }
    }
    free(points->items);
    *points = kept;
}

static void time_points(Rounds *rounds, uint32_t round) {
    RemoteDevice *remote = &rounds->remote;
    const PointList *points = &remote->run->points;
    Schedule schedule = schedule_round(points, rounds->whole, round, rounds->settings->rounds);
    double longest_ns = NAN;
    for (size_t i = 0; i < schedule.count && !remote->stopped; i++) {
        Point *point = schedule.items[i].point;
        longest_ns =
            i > 0 && schedule.items[i - 1].point->key.size == point->key.size ? longest_ns : NAN;
        if (point_needs_tuning(point)) {
            point->shape = tuner_choose(&rounds->tuners[point->key.op], remote, point,
                                        schedule.items[i].is_featured);
        }
        progress_show("round %u of %u, point %zu of %zu: %s%s", round + 1, rounds->settings->rounds,
                      i + 1, schedule.count, key_label(&point->key).text,
                      round ? "" : " (a cold kernel cache compiles each kernel once)");
        if (!repeats_its_twin(points, point)) {
            time_point(remote, &schedule.items[i], longest_ns);
        }
        const Timing *host = &point->timings[TIMER_HOST];
        longest_ns = fmax(longest_ns, host->round_count ? host->round_ns[0] : NAN);
    }
    free(schedule.items);
}

// Returns the time that the tuned kernels took to build.
static double set_up_shift(Rounds *rounds, bool is_first) {
    RemoteDevice *remote = &rounds->remote;
    build_base(remote);
    calibrate(remote, &rounds->calibrations);
    if (is_first) {
        if (remote->run->points.count == 0) {
            plan_what_fits(remote, rounds->settings);
        }
        rounds->tuned_kernels = tuned_kernels(remote->run);
        rounds->fixed_kernels = fixed_kernels(remote->run);
    }
    const double tuned_build_ns = build_kernels(remote, &rounds->tuned_kernels);
    build_kernels(remote, &rounds->fixed_kernels);
    return tuned_build_ns;
}

void round_open(Rounds *rounds, uint32_t round) {
    RemoteDevice *remote = &rounds->remote;
    rounds->tuned_build_ns = 0;
    if (remote_next_turn(remote,
                         rounds->settings->rounds - MIN(round, rounds->settings->rounds - 1))) {
        rounds->tuned_build_ns = set_up_shift(rounds, round == 0);
    } else {
        calibrate(remote, &rounds->calibrations);
    }
}

void round_close(Rounds *rounds, uint32_t round) {
    DeviceRun *run = rounds->remote.run;
    if (round == 0) {
        drop_repeats(&run->points);
    }
    // The winners alone are a new program, but a small one.
    if (round == 0 && rounds->tuned_build_ns > slow_build_ns) {
        free(rounds->tuned_kernels.items);
        rounds->tuned_kernels = tuned_kernels(run);
    }
}

bool rounds_conclude(Rounds *rounds) {
    shift_end(&rounds->remote.shift);
    progress_clear();
    DeviceRun *run = rounds->remote.run;
    Problem why;
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        tuner_finish(&rounds->tuners[op], run, op);
    }
    if (rounds->calibrations.has_judged &&
        !profiler_is_trustworthy(&rounds->remote.evidence, &why)) {
        notices_add(&run->warnings, why.kind, OP_COUNT, "%s. All figures are by the host clock",
                    why.text);
    }
    holdups_judge(&rounds->remote.holdups, run);
    Problem *loss = &rounds->remote.crew->first_loss;
    if (problem_is_fault(loss) && !rounds->remote.stopped) {
        notices_add(
            &run->warnings, loss->kind, OP_COUNT,
            "in a worker that started beside another, %s. One that started alone took its place",
            loss->text);
    }
    loss->kind = PROBLEM_NOTE;
    FOR_EACH (Point, point, run->points) {
        Timing *profiler = &point->timings[TIMER_PROFILER];
        if (!run->timers.profiler_trusted ||
            2 * profiler->round_count < point->timings[TIMER_HOST].round_count) {
            timing_clear(profiler);
        }
        if (point->status == STATUS_PENDING) {
            point_reject(point, STATUS_SKIPPED, RUN_ENDED_FIRST);
            point->was_cut_short = true;
        }
    }
    summarise(run);
    free(rounds->tuned_kernels.items);
    free(rounds->fixed_kernels.items);
    return !rounds->remote.stopped;
}

// A waiting worker's context takes memory, and some drivers move what then does not fit to the
// host.
static bool leaves_room_for_a_shift(const Settings *settings, const DeviceRun *run) {
    PointList planned = run->points.count
                            ? (PointList){}
                            : plan_points(settings, &run->info, (uint64_t[SWEEP_OP_COUNT]){});
    const PointList *points = run->points.count ? &run->points : &planned;
    // A run that has no points yet may get reference points, and a copy's has two buffers.
    uint64_t largest =
        planned.count && (settings->data & BIT(DATA_COLD)) && suites_have_sweep(settings->suites)
            ? 2 * policy_of(&run->info).reference_size
            : 0;
    FOR_EACH (const Point, point, *points) {
        PointKey dense = point->key;
        dense.stride = 1;
        dense.size = MAX(dense.size, point->pool_bytes);
        largest = MAX(largest, point_bytes(&dense));
    }
    free(planned.items);
    return largest <= run->info.memory_bytes / 2;
}

Rounds rounds_make(Crew *crew, const Settings *settings, DeviceRun *run, const DeviceRun *whole) {
    Rounds rounds = {{crew, run, .policy = policy_of(&run->info)}, settings, .whole = whole};
    RemoteDevice *remote = &rounds.remote;
    remote->evidence.longest_launch_ns = remote->policy.longest_launch_ns;
    remote->shift.one_at_a_time =
        !remote->policy.opens_workers_together || !leaves_room_for_a_shift(settings, run);
    return rounds;
}

bool measure_in_rounds(Crew *crew, const Settings *settings, DeviceRun *run,
                       const DeviceRun *whole) {
    Rounds rounds = rounds_make(crew, settings, run, whole);
    for (uint32_t round = 0; round < settings->rounds && !rounds.remote.stopped; round++) {
        round_open(&rounds, round);
        time_points(&rounds, round);
        round_close(&rounds, round);
    }
    return rounds_conclude(&rounds);
}

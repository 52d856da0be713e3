#include "runner/builds.h"

#include "base/units.h"
#include "runner/candidates.h"
#include "runner/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_kernel(KernelList *kernels, const PointKey *key, const Shape *shape) {
    const KernelSpec spec = kernel_spec(key, shape);
    FOR_EACH (const KernelSpec, known, *kernels) {
        if (kernel_spec_equal(known, &spec)) {
            return;
        }
    }
    *LIST_ADD(kernels) = spec;
}

static void add_shapes_in_use(KernelList *kernels, const DeviceRun *run, bool tuned) {
    FOR_EACH (const Point, point, run->points) {
        if (point->shape.layout != LAYOUT_NONE && (point->key.pattern == PATTERN_TUNED) == tuned) {
            add_kernel(kernels, &point->key, &point->shape);
        }
    }
}

KernelList fixed_kernels(const DeviceRun *run) {
    KernelList kernels = {};
    add_shapes_in_use(&kernels, run, false);
    return kernels;
}

KernelList tuned_kernels(const DeviceRun *run) {
    KernelList kernels = {};
    uint32_t ops_done = 0;
    FOR_EACH (const Point, point, run->points) {
        if (point_needs_tuning(point) && !(ops_done & BIT(point->key.op))) {
            ShapeList shapes = tuning_candidates(point->key.op, &run->info);
            FOR_EACH (const Shape, shape, shapes) {
                add_kernel(&kernels, &point->key, shape);
            }
            free(shapes.items);
            ops_done |= BIT(point->key.op);
        }
    }
    add_shapes_in_use(&kernels, run, true);
    return kernels;
}

static Batch *begin_build(RemoteDevice *remote, const KernelSpec *specs, size_t count,
                          bool with_helpers) {
    Batch *batch = remote_begin(remote);
    BuildRequest *request = &batch_add(batch, REQUEST_BUILD)->build;
    *request = (BuildRequest){with_helpers, .count = count};
    memcpy(request->specs, specs, count * sizeof *specs);
    progress_show_now("building kernels: slow only while the driver's kernel cache is cold");
    return batch;
}

static double note_time(const RemoteDevice *remote, const Reply *reply) {
    double *seconds = &remote->run->timers.build_seconds;
    *seconds = fmax(*seconds, 0) + reply->build_ns / SECOND;
    return reply->build_ns;
}

void build_base(RemoteDevice *remote) {
    KernelSpec specs[SWEEP_OP_COUNT];
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        const PointKey key = plain_key(op);
        const Shape shape = fixed_shape(&key, &remote->run->info);
        specs[op] = kernel_spec(&key, &shape);
    }
    const Batch *batch = begin_build(remote, specs, SWEEP_OP_COUNT, true);
    const bool is_alone = remote->shift.count == 1;
    Problem problem;
    const bool built = remote_ask_all(remote, &problem);
    note_time(remote, batch->replies);
    if (!built && (is_alone || remote->stopped)) {
        remote_give_up(remote, &problem);
    } else if (!built) {
        // The others may have been in its way.
        shift_shrink(&remote->shift, remote->crew);
        remote_next_turn(remote, 1);
        build_base(remote);
    }
}

static void warn_of_dropped(DeviceRun *run, const Problem *problem) {
    const size_t known = run->warnings.count;
    notices_add(
        &run->warnings, PROBLEM_BUILD, OP_COUNT,
        "kernels that do not build were dropped, such as %.*s. Report the compiler's log to "
        "the driver's maker",
        first_line_length(problem), problem->text);
    if (run->warnings.count > known) {
        print_compiler_log(problem);
    }
}

double build_kernels(RemoteDevice *remote, const KernelList *kernels) {
    double ns = 0;
    for (size_t done = 0; done < kernels->count; done += MOST_KERNELS_IN_REQUEST) {
        const Batch *batch =
            begin_build(remote, kernels->items + done,
                        MIN(kernels->count - done, MOST_KERNELS_IN_REQUEST), false);
        Problem problem;
        if (!remote_ask_all(remote, &problem) && !remote->stopped) {
            warn_of_dropped(remote->run, &problem);
        }
        ns += note_time(remote, batch->replies);
    }
    return ns;
}

#include "runner/fitting.h"

#include "base/units.h"
#include "runner/plan.h"
#include "runner/requests.h"

#include <stdlib.h>

// Goes down the sizes until one fits. Those above go to `unfit`.
static uint64_t largest_runnable(RemoteDevice *remote, Op op, const SizeList *sizes,
                                 PointList *unfit) {
    PointKey key = plain_key(op);
    const Shape shape = fixed_shape(&key, &remote->run->info);
    for (size_t i = sizes->count; i-- > 0;) {
        Problem problem;
        key.size = sizes->items[i];
        request_point(remote, remote_begin(remote), &key, &shape)->purpose = FOR_FITTING;
        if (remote_ask(remote, &problem) || remote->stopped) {
            return key.size;
        }
        if (problem_is_fault(&problem)) {
            notices_add(&remote->run->faults, problem.kind, op,
                        "while preparing %s, %s. Try another version of the driver",
                        key_label(&key).text, problem.text);
            return key.size;
        }
        Point *point = LIST_ADD(unfit);
        point->key = key;
        point_reject(point, STATUS_SKIPPED, problem.text);
    }
    return 0;
}

// The device's reference size and its halves, as far as they are above `reached`.
static SizeList reference_sizes(const Policy *policy, uint64_t reached) {
    SizeList sizes = {};
    for (int halvings = 63; halvings >= 0; halvings--) {
        const uint64_t size = (policy->reference_size >> halvings) / KIB * KIB;
        if (size > reached && (size >= MIB || halvings == 0)) {
            *LIST_ADD(&sizes) = size;
        }
    }
    return sizes;
}

// Returns the largest size at which `op` is tuned, with the reference point if it needs one.
static uint64_t add_reference(RemoteDevice *remote, Op op, uint64_t reached, PointList *unfit,
                              PointList *references) {
    DeviceRun *run = remote->run;
    SizeList sizes = reference_sizes(&remote->policy, reached);
    const uint64_t fitting = largest_runnable(remote, op, &sizes, unfit);
    // If it does not fit, the full size stays as a skipped point that says why.
    FOR_EACH (const uint64_t, size, sizes) {
        const PointKey key = tuned_key(op, *size);
        if ((*size == fitting || size == sizes.items + sizes.count - 1) &&
            !points_find(&run->points, &key)) {
            Point *point = LIST_ADD(references);
            *point = plan_point(&key, &run->info);
            point->is_reference = true;
        }
    }
    free(sizes.items);
    return MAX(fitting, reached);
}

// A pool of few parts must be a whole number of them, or its lap would be far shorter.
static void give_pool(Point *point, uint64_t largest, const Policy *policy) {
    constexpr int FEW_PARTS = 4;
    const uint64_t size = point->key.size;
    const uint64_t pool = MIN(largest, policy->reference_size);
    point->pool_bytes = pool / size >= FEW_PARTS ? pool : (pool + size - 1) / size * size;
    if (pool < policy->memory_from) {
        point_reject(point, STATUS_SKIPPED,
                     "does not fit: cold data needs a pool beyond any cache");
    }
}

static void add_memory(RemoteDevice *remote, const Settings *settings,
                       const uint64_t largest[SWEEP_OP_COUNT], PointList *unfit) {
    PointList *points = &remote->run->points;
    PointList references = {};
    uint64_t reached[SWEEP_OP_COUNT] = {};
    for (Op op = SWEEP_OP_COUNT; op-- > 0;) {
        if (largest[op]) {
            reached[op] =
                add_reference(remote, op, settings->patterns & BIT(PATTERN_TUNED) ? largest[op] : 0,
                              unfit, &references);
        }
    }
    FOR_EACH (Point, point, *points) {
        if (key_is_cold(&point->key)) {
            give_pool(point, reached[point->key.op], &remote->policy);
        }
    }
    FOR_EACH (const Point, reference, references) {
        *LIST_ADD(points) = *reference;
    }
    points_sort(points);
    free(references.items);
}

static void skip_unfit(PointList *points, PointList *unfit) {
    points_sort(unfit);
    FOR_EACH (Point, point, *points) {
        PointKey key = plain_key(point->key.op);
        key.size = point->key.size;
        const Point *refused = key_is_swept(&point->key) ? points_find(unfit, &key) : nullptr;
        if (refused) {
            point_reject(point, STATUS_SKIPPED, refused->reason);
        }
    }
}

void plan_what_fits(RemoteDevice *remote, const Settings *settings) {
    DeviceRun *run = remote->run;
    SizeList sizes = plan_sweep_sizes(settings, &run->info);
    PointList unfit = {};
    uint64_t largest[SWEEP_OP_COUNT] = {};
    // Those with the most buffers first, so that the others find theirs made.
    for (Op op = SWEEP_OP_COUNT; op-- > 0;) {
        if (suites_have_sweep(settings->suites) && (settings->ops & BIT(op))) {
            largest[op] = largest_runnable(remote, op, &sizes, &unfit);
        }
    }
    run->points = plan_points(settings, &run->info, largest);
    if (settings->data & BIT(DATA_COLD)) {
        add_memory(remote, settings, largest, &unfit);
    }
    skip_unfit(&run->points, &unfit);
    free(unfit.items);
    free(sizes.items);
}

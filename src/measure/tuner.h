// Finding the fastest shape for each size. It only sees a device through `try_shape`.
#pragma once

#include "measure/candidates.h"
#include "measure/job.h"

typedef struct {
    // The time of one launch when screening, and 0 for a TASK_PROVE that passed. NAN if the shape
    // cannot run or gave wrong data.
    double (*try_shape)(void *context, Task task, const PointKey *key, const Shape *shape);
    void *context;
    uint64_t largest_screening_size; // only the finalists run at a larger one
    uint32_t screenings; // of each candidate; the fastest counts, since noise only slows
    const Shape *rival;  // one of the candidates, or NULL: competes at every size, win or lose
    double tie; // times closer than this share count as equal, and the earlier candidate wins
} Tuner;

// Gives a shape to each of `points`: one operation's, in ascending size.
void tune(const Tuner *tuner, const ShapeList *candidates, Point **points, size_t count);

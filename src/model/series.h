// Points that differ only in size. A reference point stands alone.
#pragma once

#include "model/result.h"

typedef struct {
    const Point *points; // in ascending size
    size_t count;
    size_t measured;
    size_t failed;
    const Point *largest; // with a figure; nullptr if none has one
} Series;

typedef LIST(Series) SeriesList;

SeriesList series_of(const PointList *sorted);

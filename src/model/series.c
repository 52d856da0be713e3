#include "model/series.h"

SeriesList series_of(const PointList *sorted) {
    SeriesList list = {};
    Series *series = nullptr;
    FOR_EACH (const Point, point, *sorted) {
        if (!series || point->is_reference || series->points->is_reference ||
            !key_same_series(&series->points->key, &point->key)) {
            series = LIST_ADD(&list);
            series->points = point;
        }
        series->count++;
        series->failed += point->status == STATUS_FAILED;
        if (point->status == STATUS_OK) {
            series->measured++;
            series->largest = point;
        }
    }
    return list;
}

// What each chart makes of a series of points.
#pragma once

#include "analysis/memory_clock.h"
#include "model/series.h"
#include "report/chart.h"
#include "report/legend.h"

// Then one for each suite but the sweep, in their order.
typedef enum {
    CHART_ANSWER,
    CHART_SIZE,
    CHART_CHANGE,
    CHART_POINTERS,
    CHART_STRIDE,
    CHART_TREND,
    FIRST_SUITE_CHART
} Chart;
constexpr int CHART_COUNT = FIRST_SUITE_CHART + (SUITE_COUNT - 1);

typedef struct {
    PanelList *panels;
    Chart chart;
    const Overlay *overlay;
    size_t run;
    const DeviceRun *baseline;
    MemoryClock clock;
} Drawing;

// Passes over a series that its chart does not show. `key` is that of the largest point.
typedef void Painter(const Drawing *drawing, const Series *series, const PointKey *key);

// In the order of their panels; ends with nullptr.
Painter *const *painters_of(Chart chart);

void paint_trend(const Trend *trend, Sheet *sheet);

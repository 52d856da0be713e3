#include "report/chart.h"

#include "analysis/summary.h"
#include "base/units.h"
#include "report/legend.h"
#include "result/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    CHART_SIZE,
    CHART_CHANGE,
    CHART_POINTERS,
    CHART_STRIDE,
    CHART_CACHE,
    CHART_LATENCY,
    CHART_LOCAL,
    CHART_TRANSFER,
    CHART_COUNT,
} Chart;

const char *const chart_names[] = {"size",    "change", "pointers", "stride", "cache",
                                   "latency", "local",  "transfer", NULL};

typedef struct {
    Sheet *sheet;
    Chart chart;
    const Overlay *overlay;
    size_t run;
    const DeviceRun *baseline;
} Drawing;

typedef struct {
    const char *x_name;
    bool x_is_size;
    const char *y_name;
    Scale scale;
    bool with_peak;
} Axes;

static const Axes rate_by_size = {"buffer size", true, "GB/s", SCALE_FROM_ZERO, true};

static void add_peak(Panel *panel, double peak) {
    panel->peak = panel->peak == peak ? peak : NAN;
    bool known = isnan(peak);
    FOR_EACH (const Rule, rule, panel->rules) {
        known |= rule->level == peak;
    }
    if (!known) {
        *LIST_ADD(&panel->rules) = (Rule){peak, label("peak, %.5g GB/s", peak)};
    }
}

static Panel *panel_for(const Drawing *drawing, Label title, const Axes *axes) {
    const double peak = axes->with_peak ? drawing->overlay->run->peak.gbps : NAN;
    Panel *found = NULL;
    FOR_EACH (Panel, panel, drawing->sheet->panels) {
        found = strcmp(panel->title.text, title.text) == 0 ? panel : found;
    }
    if (!found) {
        found = LIST_ADD(&drawing->sheet->panels);
        *found = (Panel){chart_names[drawing->chart],
                         title,
                         axes->x_name,
                         axes->y_name,
                         axes->x_is_size,
                         axes->scale,
                         .peak = peak};
    }
    add_peak(found, peak);
    return found;
}

// Panels and lines come into being with their first mark, so none is ever empty.
static void draw(const Drawing *drawing, Label title, const Axes *axes, const char *what,
                 Mark mark) {
    if (isnan(mark.y)) {
        return;
    }
    Panel *panel = panel_for(drawing, title, axes);
    Line wanted = {.run = drawing->run};
    const char *run_name = drawing->overlay->name;
    TEXT_SET(wanted.name, "%s%s%s", run_name, *run_name && *what ? ": " : "", what);
    Line *found = NULL;
    FOR_EACH (Line, line, panel->lines) {
        wanted.style += line->run == wanted.run;
        found = line->run == wanted.run && strcmp(line->name, wanted.name) == 0 ? line : found;
    }
    if (!found) {
        found = LIST_ADD(&panel->lines);
        *found = wanted;
    }
    *LIST_ADD(&found->marks) = mark;
}

static Mark mark_at(double x, const Point *point, Timer timer) {
    const Timing *timing = &point->timings[timer];
    return (Mark){x, timing->value, fmin(timing->low, timing->value),
                  fmax(timing->high, timing->value)};
}

static Timer timer_of(const Series *series) {
    return point_best_timer(series->largest);
}

static void draw_curve(const Drawing *drawing, const Series *series, Timer timer, Label title,
                       const Axes *axes, const char *what) {
    for (const Point *point = series->points; point < series->points + series->count; point++) {
        draw(drawing, title, axes, what, mark_at((double)point->key.size, point, timer));
    }
}

static void draw_size(const Drawing *drawing, const Series *series, const PointKey *key) {
    const Point *headline = headline_point(drawing->overlay->run, key->op);
    if (headline && key_same_series(&headline->key, key)) {
        const Label title = label("%s, %s", op_names[key->op], access_label(key).text);
        draw_curve(drawing, series, TIMER_PROFILER, title, &rate_by_size, "profiler");
        draw_curve(drawing, series, TIMER_HOST, title, &rate_by_size, "host clock");
    }
}

static void draw_change(const Drawing *drawing, const Series *series, const PointKey *key) {
    static const Axes axes = {"buffer size", true, "change in speed, %", SCALE_AROUND_ZERO, false};
    const Label title =
        label("%s %s: after against before",
              key->suite == SUITE_SWEEP ? "" : suite_names[key->suite], op_names[key->op]);
    const bool is_curve = series->measured > 1 || key->pattern == PATTERN_TUNED;
    for (const Point *point = series->points;
         is_curve && drawing->baseline && point < series->points + series->count; point++) {
        PointKey own = point->key;
        own.variant = own.variant == VARIANT_BASELINE_SHAPE ? VARIANT_NONE : own.variant;
        const Point *before = points_find(&drawing->baseline->points, &own);
        if (before) {
            const Timer timer = MIN(point_best_timer(before), point_best_timer(point));
            const double percent = 100 * (point_speedup(before, point, timer) - 1);
            draw(drawing, title, &axes, access_label(key).text,
                 (Mark){(double)own.size, percent, percent, percent});
        }
    }
}

static void draw_pointers(const Drawing *drawing, const Series *series, const PointKey *key) {
    static const Axes axes = {"streams, at the largest size", false, "GB/s", SCALE_FROM_ZERO, true};
    if (key->pattern == PATTERN_STRIDED || key->pattern == PATTERN_MULTI) {
        draw(drawing, label("%s: one pointer against many", op_names[key->op]), &axes,
             key->pattern == PATTERN_STRIDED ? "one pointer (strided)" : "many pointers (multi)",
             mark_at(key->streams, series->largest, timer_of(series)));
    }
}

static void draw_pointers_by_size(const Drawing *drawing, const Series *series,
                                  const PointKey *key) {
    const Point *one = NULL;
    const Point *many = NULL;
    if (series->measured > 1 && pointer_contest(drawing->overlay->run, key->op, &one, &many) &&
        (key_same_series(key, &one->key) || key_same_series(key, &many->key))) {
        draw_curve(
            drawing, series, timer_of(series),
            label("%s: one pointer against %u", op_names[key->op], key->streams), &rate_by_size,
            key->pattern == PATTERN_STRIDED ? "one pointer (strided)" : "many pointers (multi)");
    }
}

static void draw_stride(const Drawing *drawing, const Series *series, const PointKey *key) {
    static const Axes axes = {"stride in float4s, at the largest size", false, "GB/s touched",
                              SCALE_FROM_ZERO, true};
    if (key->pattern != PATTERN_SPARSE) {
        return;
    }
    // Strided with one stream is the same kernel at a stride of 1.
    const Label title = label("%s against stride", op_names[key->op]);
    const PointKey dense = {SUITE_SWEEP, key->op, PATTERN_STRIDED,          VARIANT_NONE,
                            1,           1,       series->largest->key.size};
    const Point *first = points_find(&drawing->overlay->run->points, &dense);
    const PointKey *before =
        series->points == drawing->overlay->run->points.items ? NULL : &series->points[-1].key;
    if (first && key->stride > 1 && before && before->pattern != PATTERN_SPARSE) {
        draw(drawing, title, &axes, "sparse", mark_at(1, first, timer_of(series)));
    }
    draw(drawing, title, &axes, "sparse", mark_at(key->stride, series->largest, timer_of(series)));
}

static void draw_random(const Drawing *drawing, const Series *series, const PointKey *key) {
    if (key->pattern == PATTERN_RANDOM) {
        draw_curve(drawing, series, timer_of(series),
                   label("%s in random order", op_names[key->op]), &rate_by_size, "random");
    }
}

static void draw_cache(const Drawing *drawing, const Series *series, const PointKey *key) {
    static const Axes axes = {"working set", true, "GB/s", SCALE_LOGARITHMIC, true};
    draw_curve(drawing, series, timer_of(series), label("cache bandwidth"), &axes,
               op_names[key->op]);
}

static void draw_latency(const Drawing *drawing, const Series *series, const PointKey *key) {
    static const Axes axes = {"working set", true, "ns a load", SCALE_LOGARITHMIC, false};
    draw_curve(drawing, series, timer_of(series), label("latency"), &axes,
               label("%s loads", variant_names[key->variant]).text);
}

static void draw_local(const Drawing *drawing, const Series *series, const PointKey *key) {
    static const Axes by_size = {"size", true, "GB/s", SCALE_FROM_ZERO, false};
    static const Axes by_stride = {"stride in words", false, "GB/s", SCALE_FROM_ZERO, false};
    if (key->variant == VARIANT_VECTOR) {
        draw_curve(drawing, series, timer_of(series), label("local memory"), &by_size,
                   "vector loads");
    } else {
        draw(drawing, label("local memory: bank conflicts"), &by_stride, "4-byte loads",
             mark_at(key->stride, series->largest, timer_of(series)));
    }
}

static void draw_transfer(const Drawing *drawing, const Series *series, const PointKey *key) {
    static const Axes over_link = {"buffer size", true, "GB/s", SCALE_FROM_ZERO, false};
    static const Axes in_place = {"buffer size", true, "GB/s", SCALE_LOGARITHMIC, false};
    if (key->op >= OP_UPLOAD) {
        draw_curve(drawing, series, TIMER_HOST, label("host transfer: %s", op_names[key->op]),
                   &over_link, variant_names[key->variant]);
    } else {
        draw_curve(drawing, series, timer_of(series), label("without a kernel"), &in_place,
                   key->variant == VARIANT_MEMCPY ? "memcpy on the host"
                   : key->op == OP_COPY           ? "the driver's copy"
                                                  : "the driver's fill");
    }
}

static const struct {
    Chart chart;
    Suite suite; // SUITE_COUNT for all
    void (*draw)(const Drawing *drawing, const Series *series, const PointKey *key);
} painters[] = {
    {CHART_SIZE, SUITE_SWEEP, draw_size},
    {CHART_CHANGE, SUITE_COUNT, draw_change},
    {CHART_POINTERS, SUITE_SWEEP, draw_pointers_by_size},
    {CHART_POINTERS, SUITE_SWEEP, draw_pointers},
    {CHART_STRIDE, SUITE_SWEEP, draw_stride},
    {CHART_STRIDE, SUITE_SWEEP, draw_random},
    {CHART_CACHE, SUITE_CACHE, draw_cache},
    {CHART_LATENCY, SUITE_LATENCY, draw_latency},
    {CHART_LOCAL, SUITE_LOCAL, draw_local},
    {CHART_TRANSFER, SUITE_TRANSFER, draw_transfer},
};

uint32_t default_charts(const Report *report, Format format) {
    const uint32_t all = BIT(CHART_COUNT) - 1;
    const uint32_t of_suites = all & ~(BIT(CHART_CHANGE) | BIT(CHART_POINTERS) | BIT(CHART_STRIDE));
    if (report->comparison) {
        return of_suites | BIT(CHART_CHANGE);
    }
    return format == FORMAT_TERMINAL_CHART ? of_suites : all & ~BIT(CHART_CHANGE);
}

static const DeviceRun *baseline_of(const Report *report, const Overlay *overlay) {
    for (size_t i = 0; report->comparison && i < report->comparison->pairs.count; i++) {
        const DeviceComparison *pair = &report->comparison->pairs.items[i].points;
        if (pair->now == overlay->run) {
            return pair->base;
        }
    }
    return NULL;
}

static void paint(const Report *report, const OverlayList *runs, size_t painter, Sheet *sheet) {
    for (size_t i = 0; i < runs->count; i++) {
        const Drawing drawing = {sheet, painters[painter].chart, &runs->items[i], i,
                                 baseline_of(report, &runs->items[i])};
        const Suite suite = painters[painter].suite;
        SeriesList all = series_of(&drawing.overlay->run->points);
        FOR_EACH (const Series, series, all) {
            if (series->largest && (suite == SUITE_COUNT || suite == series->largest->key.suite)) {
                painters[painter].draw(&drawing, series, &series->largest->key);
            }
        }
        free(all.items);
    }
}

bool sheet_make(const Report *report, uint32_t charts, Sheet *sheet, Error *error) {
    OverlayList runs = {0};
    for (size_t i = 0; i < report->result_count; i++) {
        const NamedResult *file = &report->results[i];
        FOR_EACH (const DeviceRun, run, file->result.devices) {
            *LIST_ADD(&runs) = (Overlay){file, run, ""};
        }
    }
    *sheet = (Sheet){.run_count = runs.count};
    if (runs.count > 0 && runs.count <= MOST_RUNS_IN_CHART) {
        legend_name_runs(&runs, sheet->title, sizeof sheet->title);
        for (size_t i = 0; i < COUNT_OF(painters); i++) {
            if (charts & BIT(painters[i].chart)) {
                paint(report, &runs, i, sheet);
            }
        }
    }
    free(runs.items);
    return runs.count <= MOST_RUNS_IN_CHART ||
           fail(error, EXIT_USAGE, "a chart overlays at most %d runs, not %zu", MOST_RUNS_IN_CHART,
                runs.count);
}

void sheet_free(Sheet *sheet) {
    FOR_EACH (Panel, panel, sheet->panels) {
        FOR_EACH (Line, line, panel->lines) {
            free(line->marks.items);
        }
        free(panel->lines.items);
        free(panel->rules.items);
    }
    free(sheet->panels.items);
}

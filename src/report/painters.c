#include "report/painters.h"

#include "analysis/pointers.h"
#include "analysis/summary.h"
#include "analysis/time_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// As a factor, between the end of a range and its reference point.
constexpr int WIDEST_GAP = 8;

typedef struct {
    const char *x_name;
    bool x_is_size;
    const char *y_name;
    Scale scale;
    bool with_peak;
} Axes;

static const Axes rate_by_size = {"buffer size", true, "GB/s", SCALE_FROM_ZERO, true};

static void add_rule(Panel *panel, double level, Label name) {
    bool known = isnan(level);
    FOR_EACH (const Rule, rule, panel->rules) {
        known |= rule->level == level;
    }
    if (!known) {
        *LIST_ADD(&panel->rules) = (Rule){level, name};
    }
}

static Panel *panel_for(const Drawing *drawing, Label title, const Axes *axes) {
    const double peak = axes->with_peak ? drawing->clock.advertised_gbps : NAN;
    const double at_clock = axes->with_peak ? drawing->clock.peak_gbps : NAN;
    Panel *found = nullptr;
    FOR_EACH (Panel, panel, *drawing->panels) {
        found = strcmp(panel->title.text, title.text) == 0 ? panel : found;
    }
    if (!found) {
        found = LIST_ADD(drawing->panels);
        *found = (Panel){chart_names[drawing->chart],
                         title,
                         axes->x_name,
                         axes->y_name,
                         axes->x_is_size,
                         axes->scale,
                         .peak = peak};
    }
    found->peak = found->peak == peak ? peak : NAN;
    add_rule(found, peak, label("peak, %.5g GB/s", peak));
    add_rule(found, at_clock, label("peak at %u MHz, %.4g GB/s", drawing->clock.mhz, at_clock));
    add_rule(found, axes->scale == SCALE_AROUND_ONE ? 1 : NAN,
             label("equal; above it, many pointers win"));
    return found;
}

// Panels and lines come into being with their first mark, so none is ever empty.
static void draw_as(LineRole role, Op op, const Drawing *drawing, Label title, const Axes *axes,
                    const char *what, Mark mark) {
    if (isnan(mark.y)) {
        return;
    }
    Panel *panel = panel_for(drawing, title, axes);
    panel->op = op;
    Line wanted = {.run = drawing->run, .role = role};
    const char *run_name = drawing->overlay->name;
    TEXT_SET(wanted.name, "%s%s%s", run_name, *run_name && *what ? ": " : "", what);
    Line *found = nullptr;
    FOR_EACH (Line, line, panel->lines) {
        wanted.style += line->run == wanted.run;
        found = line->run == wanted.run && strcmp(line->name, wanted.name) == 0 ? line : found;
    }
    if (!found) {
        found = LIST_ADD(&panel->lines);
        *found = wanted;
    }
    found->leads_to_memory = mark.is_apart;
    mark.is_apart &= found->marks.count > 0 &&
                     mark.x > WIDEST_GAP * found->marks.items[found->marks.count - 1].x;
    *LIST_ADD(&found->marks) = mark;
}

static void draw(const Drawing *drawing, Label title, const Axes *axes, const char *what,
                 Mark mark) {
    draw_as(LINE_OTHER, OP_COUNT, drawing, title, axes, what, mark);
}

static Mark mark_at(double x, const Point *point, Timer timer) {
    const Timing *timing = &point->timings[timer];
    return (Mark){x, timing->value, fmin(timing->low, timing->value),
                  fmax(timing->high, timing->value), .is_apart = point->is_reference};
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

// It goes on to the first point that counts as memory, where the two curves are one.
static void draw_cold(const Drawing *drawing, const Point *headline, Label title) {
    const DeviceRun *run = drawing->overlay->run;
    const Op op = headline->key.op;
    const Timer timer = point_best_timer(headline);
    Curve curve = curve_of(run, op, timer, DATA_COLD);
    const Point *reference = memory_point(run, op);
    for (size_t i = 0; i < curve.count && !key_is_cold(&headline->key); i++) {
        const Point *point = curve.items[i];
        if (point != reference &&
            (key_is_cold(&point->key) || (i > 0 && key_is_cold(&curve.items[i - 1]->key)))) {
            draw_as(LINE_COLD, op, drawing, title, &rate_by_size, "cold data",
                    mark_at((double)point->key.size, point, timer));
        }
    }
    const bool follows_cold = curve.count > 1 && key_is_cold(&curve.items[curve.count - 2]->key);
    if (reference && (reference->is_reference || follows_cold)) {
        draw_as(LINE_COLD, op, drawing, title, &rate_by_size, "cold data",
                mark_at((double)reference->key.size, reference, timer));
    }
    free(curve.items);
}

static void draw_size(const Drawing *drawing, const Series *series, const PointKey *key) {
    const Point *headline = headline_point(drawing->overlay->run, key->op);
    if (series->largest != headline) {
        return;
    }
    const Label title = label("%s, %s", op_names[key->op], access_label(key).text);
    for (Timer timer = TIMER_COUNT; timer-- > 0;) {
        for (const Point *point = series->points; point <= headline; point++) {
            draw_as(timer == TIMER_HOST ? LINE_HOST : LINE_PROFILER, key->op, drawing, title,
                    &rate_by_size, timer_titles[timer],
                    mark_at((double)point->key.size, point, timer));
        }
    }
    draw_cold(drawing, headline, title);
}

static void draw_change(const Drawing *drawing, const Series *series, const PointKey *key) {
    static const Axes axes = {"buffer size", true, "change in speed, %", SCALE_AROUND_ZERO, false};
    const Label title = label("%s: after against before", operation_label(key).text);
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
                 (Mark){(double)own.size, percent, percent, .high = percent});
        }
    }
}

// Equal curves would hide each other, so these show the ratio of the two.
static void draw_duels(const Drawing *drawing, const PointKey *key, Label title, const Axes *axes) {
    for (Timer timer = TIMER_COUNT; timer-- > 0;) {
        DuelList duels = duels_of(drawing->overlay->run, key->op, key->streams, timer);
        FOR_EACH (const Duel, duel, duels) {
            if (axes->x_is_size || duel == duels.items + duels.count - 1) {
                draw(drawing, title, axes, timer_titles[timer],
                     (Mark){axes->x_is_size ? (double)duel->one->key.size : key->streams,
                            duel->ratio, fmin(duel->low, duel->ratio),
                            .high = fmax(duel->high, duel->ratio)});
            }
        }
        free(duels.items);
    }
}

#define RATIO_NAME "speed of many ÷ speed of one"

static void draw_pointers(const Drawing *drawing, const Series *, const PointKey *key) {
    static const Axes axes = {"streams, at the largest size", false, RATIO_NAME, SCALE_AROUND_ONE,
                              false};
    if (key->pattern == PATTERN_STRIDED) {
        draw_duels(drawing, key, label("%s: one pointer against many", op_names[key->op]), &axes);
    }
}

static void draw_pointers_by_size(const Drawing *drawing, const Series *series,
                                  const PointKey *key) {
    static const Axes axes = {"buffer size", true, RATIO_NAME, SCALE_AROUND_ONE, false};
    if (series->measured > 1 && key->pattern == PATTERN_STRIDED &&
        key->streams == contest_streams(drawing->overlay->run)) {
        draw_duels(drawing, key,
                   label("%s: one pointer against %u", op_names[key->op], key->streams), &axes);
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
    PointKey dense = plain_key(key->op);
    dense.size = series->largest->key.size;
    const Point *first = points_find(&drawing->overlay->run->points, &dense);
    const PointKey *before =
        series->points == drawing->overlay->run->points.items ? nullptr : &series->points[-1].key;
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

static void draw_suite(const Drawing *drawing, const Series *series, const PointKey *key) {
    const SeriesRow *row = series_row_of(key);
    if (!row || strcmp(suite_names[key->suite], chart_names[drawing->chart]) != 0) {
        return;
    }
    const PanelRow *panel = row->panel;
    const Axes axes = {panel->x_name, !row->last_stride, panel->y_name,
                       panel->logarithmic ? SCALE_LOGARITHMIC : SCALE_FROM_ZERO, panel->with_peak};
    const Label title = label("%s", panel->title);
    if (row->last_stride) {
        draw(drawing, title, &axes, row->line,
             mark_at(key->stride, series->largest, timer_of(series)));
    } else {
        draw_curve(drawing, series, timer_of(series), title, &axes, row->line);
    }
}

Painter *const *painters_of(Chart chart) {
    static Painter *const painters[][3] = {
        [CHART_SIZE] = {draw_size},
        [CHART_CHANGE] = {draw_change},
        [CHART_POINTERS] = {draw_pointers_by_size, draw_pointers},
        [CHART_STRIDE] = {draw_stride, draw_random},
        [FIRST_SUITE_CHART] = {draw_suite},
    };
    return painters[MIN(chart, FIRST_SUITE_CHART)];
}

#include "report/chart.h"

#include "analysis/memory_clock.h"
#include "analysis/summary.h"
#include "analysis/verdict.h"
#include "base/units.h"
#include "report/painters.h"
#include "report/scales.h"

#include <math.h>
#include <stdlib.h>

const char *const chart_names[] = {
    "answer", "size", "change", "pointers", "stride", "trend", OTHER_SUITES(SUITE_NAME) nullptr};

uint32_t all_charts(void) {
    return BIT(CHART_COUNT) - 1;
}

static bool has_sweep_figure(const Report *report) {
    for (size_t i = 0; i < report->result_count; i++) {
        FOR_EACH (const DeviceRun, run, report->results[i].result.devices) {
            if (best_operation(run) < SWEEP_OP_COUNT) {
                return true;
            }
        }
    }
    return false;
}

uint32_t default_charts(const Report *report, Format format) {
    const uint32_t of_suites = all_charts() & ~(BIT(FIRST_SUITE_CHART) - 1);
    if (report->trend) {
        return BIT(CHART_TREND);
    }
    if (report->comparison) {
        return of_suites | BIT(CHART_SIZE) | BIT(CHART_CHANGE);
    }
    if (format == FORMAT_HTML) {
        return all_charts();
    }
    return BIT(CHART_ANSWER) | (has_sweep_figure(report) ? 0 : of_suites);
}

static const DeviceRun *baseline_of(const Report *report, const Overlay *overlay) {
    for (size_t i = 0; report->comparison && i < report->comparison->pairs.count; i++) {
        const DeviceComparison *pair = &report->comparison->pairs.items[i].points;
        if (pair->now == overlay->run) {
            return pair->base;
        }
    }
    return nullptr;
}

static void paint(const Report *report, const OverlayList *runs, Chart chart, PanelList *panels) {
    for (Painter *const *painter = painters_of(chart); *painter; painter++) {
        for (size_t i = 0; i < runs->count; i++) {
            const Drawing drawing = {panels,
                                     chart,
                                     &runs->items[i],
                                     i,
                                     baseline_of(report, &runs->items[i]),
                                     memory_clock_of(runs->items[i].run)};
            SeriesList all = series_of(&drawing.overlay->run->points);
            FOR_EACH (const Series, series, all) {
                if (series->largest) {
                    (*painter)(&drawing, series, &series->largest->key);
                }
            }
            free(all.items);
        }
    }
}

static void add_caption(AnswerChart *answer, const Overlay *overlay) {
    const DeviceRun *run = overlay->run;
    Caption *caption = LIST_ADD(&answer->captions);
    TEXT_SET(caption->name, "%s", overlay->name);
    caption->has_fault = run_has_fault(run);
    caption->has_peak = !isnan(run->peak.gbps);
    caption->verdict = verdict_of(run);
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        caption->gbps[op] = judged_point(run, op) ? judged_headline(run, op)->gbps : NAN;
        caption->percent[op] = 100 * caption->gbps[op] / memory_clock_of(run).advertised_gbps;
        caption->is_cache[op] = figure_is_from_cache(run, op);
        const Point *headline = headline_point(run, op);
        caption->is_cold |= headline && key_is_cold(&headline->key);
    }
    FOR_EACH (const Point, point, run->points) {
        if (point->status == STATUS_FAILED && key_is_swept(&point->key)) {
            LIST_ADD(&answer->failures)->x = (double)point->key.size;
            answer->failed_ops |= BIT(point->key.op);
        }
    }
    const uint64_t cache = run->info.hardware.last_cache_bytes;
    const bool is_first = answer->captions.count == 1;
    answer->memory_from = MAX(answer->memory_from, policy_of(&run->info).memory_from);
    answer->cache_bytes = is_first || answer->cache_bytes == cache ? cache : 0;
}

Label caption_figures(const Caption *caption, bool with_names) {
    Label row = {""};
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        if (!isnan(caption->gbps[op])) {
            TEXT_APPEND(row.text, "%s %s%s%s", row.text[0] ? "," : "",
                        with_names ? op_names[op] : "", with_names ? " " : "",
                        format_figure(caption->gbps[op]).text);
        }
    }
    TEXT_APPEND(row.text, "%s", row.text[0] && with_names ? " GB/s" : "");
    return row;
}

static void make_answer(const Report *report, const OverlayList *runs, AnswerChart *answer) {
    paint(report, runs, CHART_SIZE, &answer->panels);
    FOR_EACH (const Overlay, overlay, *runs) {
        add_caption(answer, overlay);
    }
    panels_set_axes(&answer->panels, answer->failures.items, answer->failures.count);
}

bool sheet_has_chart(const Sheet *sheet, uint32_t chart) {
    bool drawn = chart == CHART_ANSWER && sheet->answer.panels.count > 0;
    FOR_EACH (const Panel, panel, sheet->panels) {
        drawn |= panel->chart == chart_names[chart];
    }
    return drawn;
}

bool sheet_make(const Report *report, uint32_t charts, Sheet *sheet, Problem *problem) {
    OverlayList runs = {};
    for (size_t i = 0; i < report->result_count; i++) {
        const NamedResult *file = &report->results[i];
        FOR_EACH (const DeviceRun, run, file->result.devices) {
            *LIST_ADD(&runs) = (Overlay){file, run, ""};
        }
    }
    *sheet = (Sheet){.run_count = runs.count};
    if (runs.count > 0 && runs.count <= MOST_RUNS_IN_CHART) {
        legend_name_runs(&runs, sheet);
        if (charts & BIT(CHART_ANSWER)) {
            make_answer(report, &runs, &sheet->answer);
        }
        for (Chart chart = CHART_SIZE; chart < (Chart)CHART_COUNT; chart++) {
            if (charts & BIT(chart)) {
                paint(report, &runs, chart, &sheet->panels);
            }
        }
        panels_set_axes(&sheet->panels, nullptr, 0);
    }
    free(runs.items);
    if (report->trend && (charts & BIT(CHART_TREND))) {
        if (report->trend->devices.count > MOST_RUNS_IN_CHART) {
            return fail(problem, PROBLEM_USAGE, "a chart shows at most %d devices, not %zu",
                        MOST_RUNS_IN_CHART, report->trend->devices.count);
        }
        paint_trend(report->trend, sheet);
        panels_set_axes(&sheet->panels, nullptr, 0);
    }
    return runs.count <= MOST_RUNS_IN_CHART ||
           fail(problem, PROBLEM_USAGE, "a chart overlays at most %d runs, not %zu",
                MOST_RUNS_IN_CHART, runs.count);
}

static void panels_free(PanelList *panels) {
    FOR_EACH (Panel, panel, *panels) {
        FOR_EACH (Line, line, panel->lines) {
            free(line->marks.items);
        }
        free(panel->lines.items);
        free(panel->rules.items);
        free(panel->dates.items);
    }
    free(panels->items);
}

void sheet_free(Sheet *sheet) {
    panels_free(&sheet->panels);
    panels_free(&sheet->answer.panels);
    free(sheet->answer.captions.items);
    free(sheet->answer.failures.items);
}

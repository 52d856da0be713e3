// A comparison for people.
#include "analysis/statistics.h"
#include "analysis/summary.h"
#include "base/units.h"
#include "model/series.h"
#include "report/compare_report.h"

#include <math.h>
#include <stdlib.h>

constexpr int FILES_IN_A_TABLE = 5;

static const DeviceRun *run_in_file(const Comparison *comparison, const DeviceRun *base,
                                    size_t file) {
    FOR_EACH (const Pair, pair, comparison->pairs) {
        if (pair->points.base == base && pair->file == &comparison->files[file]) {
            return pair->points.now;
        }
    }
    return file == 0 ? base : nullptr;
}

// A row for the largest size of each series in any file: with two files, only of the headlines.
static PointList rows_for(const Comparison *comparison, const DeviceRun *base) {
    PointList rows = {};
    for (size_t file = 0; file < comparison->file_count; file++) {
        const DeviceRun *run = run_in_file(comparison, base, file);
        SeriesList all = run ? series_of(&run->points) : (SeriesList){};
        FOR_EACH (const Series, series, all) {
            const Point *point = series->largest;
            const bool wanted =
                point && point->key.variant != VARIANT_BASELINE_SHAPE &&
                (comparison->file_count > 2 || !key_is_swept(&point->key) ||
                 point == headline_point(run, point->key.op) || point->is_reference);
            if (wanted && !points_find(&rows, &point->key)) {
                *LIST_ADD(&rows) = point_make(point->key);
                points_sort(&rows);
            }
        }
        free(all.items);
    }
    return rows;
}

static const Point *point_in_file(const Comparison *comparison, const DeviceRun *base, size_t file,
                                  const PointKey *key) {
    const DeviceRun *run = run_in_file(comparison, base, file);
    return run ? points_find(&run->points, key) : nullptr;
}

// One timer for the whole row, or its figures could not be compared.
static Timer timer_for_row(const Comparison *comparison, const DeviceRun *base,
                           const PointKey *key) {
    Timer timer = TIMER_PROFILER;
    for (size_t file = 0; file < comparison->file_count; file++) {
        const Point *point = point_in_file(comparison, base, file, key);
        timer = point && point->status == STATUS_OK ? MIN(timer, point_best_timer(point)) : timer;
    }
    return timer;
}

static void add_row(const Comparison *comparison, const DeviceRun *base, const PointKey *key,
                    size_t first, size_t end, Table *table) {
    const Timer timer = timer_for_row(comparison, base, key);
    const Point *points[2] = {nullptr, nullptr};
    table_cell(table, "%s%s", series_label(key).text, unit_of(key) == UNIT_LATENCY ? ", ns" : "");
    table_cell(table, "%s", format_size_short(key->size).text);
    table_cell(table, "%s", timer_names[timer]);
    for (size_t file = first; file < end; file++) {
        const Point *point = point_in_file(comparison, base, file, key);
        points[file > 0] = point;
        table_cell(table, "%s", format_figure(point ? point->timings[timer].value : NAN).text);
    }
    FOR_EACH (const Pair, pair, comparison->pairs) {
        if (comparison->file_count == 2 && pair->points.base == base) {
            const PointChange *change = change_at(&pair->points, key);
            const double ratio =
                points[0] && points[1] ? point_speedup(points[0], points[1], timer) : NAN;
            table_cell(table, "%s",
                       change && change->timer == timer
                           ? format_change_within(change->percent, change->low_percent,
                                                  change->high_percent)
                                 .text
                           : format_change(100 * (ratio - 1)).text);
        }
    }
}

static void describe_side_by_side(const Comparison *comparison, const DeviceRun *base,
                                  Document *document) {
    PointList rows = rows_for(comparison, base);
    for (size_t first = 0; first < comparison->file_count && rows.count;
         first += FILES_IN_A_TABLE) {
        const size_t end = MIN(first + FILES_IN_A_TABLE, comparison->file_count);
        Table *table = document_table(document);
        table_columns(table, CELL_TEXT, "GB/s");
        table_columns(table, CELL_NUMBER, "size");
        table_columns(table, CELL_TEXT, "timer");
        for (size_t file = first; file < end; file++) {
            table_column(table, CELL_NUMBER, "", file ? label("new %zu", file).text : "base");
        }
        if (comparison->file_count == 2 && run_in_file(comparison, base, 1)) {
            table_columns(table, CELL_NUMBER, "speed");
        }
        FOR_EACH (const Point, row, rows) {
            add_row(comparison, base, &row->key, first, end, table);
        }
    }
    free(rows.items);
}

static void describe_sensitivity(const Pair *pair, Document *document) {
    const DeviceComparison *points = &pair->points;
    double *all = allocate_zeroed(points->changes.count, sizeof *all);
    double in_headlines = NAN;
    size_t count = 0;
    FOR_EACH (const PointChange, change, points->changes) {
        if (!isnan(change->low_percent)) {
            all[count++] = visible_drop_percent(change->allowance);
            in_headlines = change->is_headline ? fmax(in_headlines, all[count - 1]) : in_headlines;
        }
    }
    const size_t compared = comparison_figures(points);
    if (compared) {
        document_line(document, TONE_PLAIN, "%zu point%s compared, threshold %g%%.", compared,
                      plural(compared), points->tolerance.threshold_percent);
    }
    if (!isnan(in_headlines)) {
        document_line(document, TONE_PLAIN,
                      "The smallest drop that could have shown is %.1f%% in every headline, and "
                      "%.1f%% at a typical point.",
                      in_headlines, sort_for_median(all, count));
    }
    if (points->tolerance.in_turns) {
        document_line(document, TONE_PLAIN,
                      "The sides ran in turns, in %u pairs of fresh processes.",
                      pair->file->result.settings.rounds);
    }
    if (points->base->merged_runs) {
        document_line(document, TONE_PLAIN,
                      "The baseline is the median of %u runs, and their spread is the noise.",
                      points->base->merged_runs);
    }
    if (points->only_in_base || points->only_in_new) {
        document_line(document, TONE_PLAIN,
                      "Not compared: %zu point%s only in the baseline, %zu only in the new run.",
                      points->only_in_base, plural(points->only_in_base), points->only_in_new);
    }
    free(all);
}

static void describe_pair(const Pair *pair, Document *document) {
    static const char *const leads[CHANGE_COUNT] = {[CHANGE_FASTER] = "Faster",
                                                    [CHANGE_SLIGHTLY_FASTER] = "Slightly faster",
                                                    [CHANGE_SLIGHTLY_SLOWER] = "Slightly slower",
                                                    [CHANGE_GAINED] = "Better",
                                                    [CHANGE_RETUNED] = "Retuned",
                                                    [CHANGE_UNSTEADY] = "Unsteady",
                                                    [CHANGE_STILL_FAILING] = "Known"};
    document_heading(document, "%s against the baseline", result_name(pair->file));
    FOR_EACH (const Finding, finding, pair->findings) {
        const bool better = finding->change == CHANGE_FASTER ||
                            finding->change == CHANGE_SLIGHTLY_FASTER ||
                            finding->change == CHANGE_GAINED;
        document_line(document,
                      finding->regression ? TONE_BAD
                      : better            ? TONE_GOOD
                                          : TONE_WARNING,
                      "%s: %s", finding->regression ? "Regression" : leads[finding->change],
                      finding->text);
    }
    if (pair->findings.count == 0 && comparison_figures(&pair->points)) {
        document_line(document, TONE_PLAIN, "No change beyond the noise.");
    }
    describe_sensitivity(pair, document);
    FOR_EACH (char *, difference, pair->differences) {
        document_line(document, TONE_PLAIN, "Differs: %s", *difference);
    }
}

static void describe_device(const Comparison *comparison, const DeviceRun *base,
                            Document *document) {
    document_title(document, "%s (device %u)", device_title(&base->info), base->info.index);
    for (size_t file = 0; file < comparison->file_count; file++) {
        const DeviceRun *run = run_in_file(comparison, base, file);
        if (run) {
            document_line(document, TONE_PLAIN, "%s: %s; %s %s; %s",
                          file ? label("new %zu", file).text : "base",
                          result_name(&comparison->files[file]), run->info.platform,
                          run->info.driver, comparison->files[file].result.started);
        }
    }
    describe_side_by_side(comparison, base, document);
    FOR_EACH (const Pair, pair, comparison->pairs) {
        if (pair->points.base == base) {
            describe_pair(pair, document);
        }
    }
}

void comparison_describe(const void *subject, Document *document) {
    const Comparison *comparison = subject;
    FOR_EACH (const DeviceRun, base, comparison->files->result.devices) {
        describe_device(comparison, base, document);
    }
    const ExitStatus status = comparison_status(comparison);
    document_heading(document, "Outcome");
    FOR_EACH (char *, missing, comparison->missing) {
        document_line(document, TONE_BAD, "Regression: %s", *missing);
    }
    FOR_EACH (char *, obstacle, comparison->obstacles) {
        document_line(document, TONE_BAD, "%s.", *obstacle);
    }
    FOR_EACH (const Pair, pair, comparison->pairs) {
        const Label which =
            comparison->pairs.count > 1
                ? label("%s, device %u: ", result_name(pair->file), pair->points.now->info.index)
                : label("%s", "");
        for (size_t i = 0; i < pair->doubts.count && pair_outcome(pair) == OUTCOME_INCONCLUSIVE;
             i++) {
            document_line(document, TONE_WARNING, "Inconclusive: %s%s%s.", which.text,
                          which.text[0] ? " " : "", pair->doubts.items[i]);
        }
    }
    document_line(document, status == EXIT_FINE ? TONE_GOOD : TONE_BAD, "Verdict: %s",
                  comparison_verdict(comparison));
}

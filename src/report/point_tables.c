#include "report/point_tables.h"

#include "base/units.h"
#include "model/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int MOST_FIGURE_COLUMNS = 8;
constexpr int LINK_COLUMNS = 9;

constexpr double noisy_beyond = 0.15;

typedef struct {
    const DeviceRun *run;
    Document *document;
    bool any_launch_bound;
    bool any_noisy;
} Page;

static bool crosses_link(const PointKey *key) {
    return key->op >= OP_UPLOAD;
}

static Timer timer_columns(const Page *page, const PointKey *key) {
    return page->run->timers.profiler_trusted && !crosses_link(key) &&
                   key->variant != VARIANT_MEMCPY
               ? 2
               : 1;
}

static void add_columns(const Page *page, Table *table, const PointKey *key, const char *name) {
    for (Timer timer = 0; timer < timer_columns(page, key); timer++) {
        table_column(table, CELL_NUMBER, name, timer_names[timer]);
    }
}

// Returns whether the point may have run from a cache.
static bool add_cells(Page *page, Table *table, const PointKey *key, Timer timers) {
    const Point *point = points_find(&page->run->points, key);
    for (Timer timer = 0; timer < timers; timer++) {
        if (!point || point->status != STATUS_OK) {
            table_cell(table, "%s", point && point->status == STATUS_FAILED ? "FAILED" : "-");
            continue;
        }
        const Timing *timing = &point->timings[timer];
        const bool launch_bound = point->launch_bound && timer == TIMER_HOST;
        const bool noisy =
            timing->high > timing->value * (1 + noisy_beyond) && !point->launch_bound;
        page->any_launch_bound |= launch_bound;
        page->any_noisy |= noisy;
        table_cell(table, "%s%s",
                   launch_bound ? "*"
                   : noisy      ? "~"
                                : "",
                   format_figure(timing->value).text);
    }
    return point && point->maybe_cached;
}

static bool share_table(const PointKey *a, const PointKey *b) {
    return a->suite == b->suite &&
           (key_is_swept(a) ? a->op == b->op : crosses_link(a) == crosses_link(b));
}

static Label curve_heading(const PointKey *key) {
    return crosses_link(key)
               ? label("host transfers, GB/s by host clock")
               : label("%s, %s",
                       key_is_swept(key) ? op_names[key->op] : suite_rows[key->suite]->heading,
                       unit_names[unit_of(key)]);
}

// The next size of any of the series, or 0.
static uint64_t size_after(const Series *curves, size_t count, uint64_t size) {
    uint64_t next = 0;
    for (const Series *curve = curves; curve < curves + count; curve++) {
        const Point *point = curve->points;
        while (point < curve->points + curve->count && point->key.size <= size) {
            point++;
        }
        if (point < curve->points + curve->count && (!next || point->key.size < next)) {
            next = point->key.size;
        }
    }
    return next;
}

static void describe_curves(Page *page, const Series *curves, size_t count) {
    const PointKey *first = &curves->points->key;
    document_heading(page->document, "%s", curve_heading(first).text);
    Table *table = document_table(page->document);
    table_column(table, CELL_NUMBER, "", "size");
    for (size_t i = 0; i < count; i++) {
        const PointKey *key = &curves[i].points->key;
        if (crosses_link(key)) {
            table_column(table, CELL_NUMBER, op_names[key->op], variant_names[key->variant]);
        } else {
            add_columns(page, table, key,
                        label("%s %s",
                              suite_rows[key->suite]->through_host ? op_names[key->op] : "",
                              access_label(key).text)
                            .text);
        }
    }
    table_column(table, CELL_TEXT, "", "");
    for (uint64_t size = 0; (size = size_after(curves, count, size));) {
        bool cached = false;
        table_cell(table, "%s", format_size_short(size).text);
        for (size_t i = 0; i < count; i++) {
            PointKey key = curves[i].points->key;
            key.size = size;
            cached |= add_cells(page, table, &key, timer_columns(page, &key));
        }
        table_cell(table, "%s", cached ? "may be cache" : "");
    }
}

static void describe_all_curves(Page *page, const SeriesList *curves) {
    for (size_t first = 0, end = 0; first < curves->count; first = end) {
        const PointKey *key = &curves->items[first].points->key;
        const size_t room = crosses_link(key) ? LINK_COLUMNS : MOST_FIGURE_COLUMNS / 2;
        while (end < curves->count && end - first < room &&
               share_table(key, &curves->items[end].points->key)) {
            end++;
        }
        describe_curves(page, curves->items + first, end - first);
    }
}

static bool listed_under_earlier_op(const SeriesList *singles, const Series *single) {
    for (const Series *other = singles->items; other < single; other++) {
        PointKey key = other->points->key;
        key.op = single->points->key.op;
        if (key_compare(&key, &single->points->key) == 0) {
            return true;
        }
    }
    return false;
}

// One suite's series that have a single size: a row for each, with the operations side by side.
static void describe_singles(Page *page, const SeriesList *singles) {
    const Suite suite = singles->items->points->key.suite;
    uint32_t ops = 0;
    FOR_EACH (const Series, single, *singles) {
        ops |= BIT(single->points->key.op);
    }
    document_heading(page->document, "%s at one size, %s", suite_names[suite],
                     unit_names[suite_rows[suite]->unit]);
    Table *table = document_table(page->document);
    table_column(table, CELL_TEXT, "", "");
    table_column(table, CELL_NUMBER, "", "size");
    for (Op op = 0; op < OP_COUNT; op++) {
        if (ops & BIT(op)) {
            add_columns(page, table, &(PointKey){.op = op}, op_names[op]);
        }
    }
    table_column(table, CELL_TEXT, "", "");
    FOR_EACH (const Series, single, *singles) {
        if (listed_under_earlier_op(singles, single)) {
            continue;
        }
        PointKey key = single->points->key;
        bool cached = false;
        table_cell(table, "%s%s", access_label(&key).text,
                   single->points->is_reference ? ", added" : "");
        table_cell(table, "%s", format_size_short(key.size).text);
        for (key.op = 0; key.op < OP_COUNT; key.op++) {
            cached |= (ops & BIT(key.op)) &&
                      add_cells(page, table, &key, timer_columns(page, &(PointKey){.op = key.op}));
        }
        table_cell(table, "%s", cached ? "may be cache" : "");
    }
}

static void describe_without_figure(const Page *page, PointStatus status) {
    TextList reasons = {};
    FOR_EACH (const Point, point, page->run->points) {
        if (point->status == status) {
            text_list_add(&reasons, "%s", point->reason);
        }
    }
    FOR_EACH (char *, reason, reasons) {
        const Point *first = nullptr;
        size_t count = 0;
        FOR_EACH (const Point, point, page->run->points) {
            if (point->status == status && strcmp(point->reason, *reason) == 0 && count++ == 0) {
                first = point;
            }
        }
        document_line(page->document, status == STATUS_FAILED ? TONE_BAD : TONE_PLAIN,
                      "%s %s%s: %s.", status == STATUS_FAILED ? "Failed" : "Skipped",
                      first ? key_label(&first->key).text : "",
                      count > 1 ? label("%s %zu more", ", and", count - 1).text : "", *reason);
    }
    text_list_free(&reasons);
}

void points_describe(const DeviceRun *run, Document *document) {
    Page page = {.run = run, .document = document};
    SeriesList all = series_of(&run->points);
    for (Suite suite = 0; suite < SUITE_COUNT; suite++) {
        SeriesList curves = {};
        SeriesList singles = {};
        FOR_EACH (const Series, series, all) {
            if (series->points->key.suite == suite && series->measured + series->failed > 0) {
                SeriesList *list = series->count > 1 ? &curves : &singles;
                *LIST_ADD(list) = *series;
            }
        }
        describe_all_curves(&page, &curves);
        if (singles.count) {
            describe_singles(&page, &singles);
        }
        free(curves.items);
        free(singles.items);
    }
    free(all.items);
    if (page.any_launch_bound || page.any_noisy) {
        document_line(
            document, TONE_NOTE, "%s %s",
            page.any_launch_bound ? "* mostly the cost of the launch." : "",
            page.any_noisy
                ? label("~ noisy: a rerun may differ by over %.0f%%.", 100 * noisy_beyond).text
                : "");
    }
    if (points_with_status(&run->points, STATUS_OK) < run->points.count) {
        document_heading(document, "Without a figure");
        describe_without_figure(&page, STATUS_SKIPPED);
        describe_without_figure(&page, STATUS_FAILED);
    }
}

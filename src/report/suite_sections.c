#include "analysis/identity.h"
#include "base/units.h"
#include "model/series.h"
#include "report/sections.h"

#include <math.h>
#include <stdlib.h>

static void describe_levels(const DeviceRun *run, Document *document) {
    document_heading(document, "Levels, as measured");
    Table *table = document_table(document);
    table_columns(table, CELL_TEXT, "level");
    table_columns(table, CELL_NUMBER, "holds,read GB/s,latency ns");
    FOR_EACH (const Level, level, run->levels) {
        table_cell(table, "%s", level->name);
        table_cell(table, "%s", level->size ? format_size(level->size).text : "-");
        table_cell(table, "%s", format_figure(level->gbps).text);
        table_cell(table, "%s", format_figure(level->ns).text);
    }
}

// One way, after line coding: 8b/10b up to 5 GT/s, 128b/130b up to 32, then 242 bytes in 256.
static double link_gbps(double gtps, uint32_t width) {
    const double coding = gtps <= 5 ? 0.8 : gtps <= 32 ? 128.0 / 130 : 242.0 / 256;
    return width ? gtps * coding * width / 8 : NAN;
}

static void describe_link(const DeviceRun *run, const SeriesList *all, Document *document) {
    const Hardware *hardware = &run->info.hardware;
    // A saved run may hold a link that the data never took.
    DeviceInfo device = run->info;
    correct_class(&device);
    const double link =
        device.link == LINK_NOT_PCIE ? NAN : link_gbps(hardware->link_gtps, hardware->link_width);
    document_heading(document, "Transfers at the largest size");
    Table *table = document_table(document);
    table_columns(table, CELL_TEXT, ",");
    table_columns(table, CELL_NUMBER, isnan(link) ? "size,GB/s" : "size,GB/s,of link");
    FOR_EACH (const Series, series, *all) {
        const Point *point = series->largest;
        if (!point || !suite_rows[point->key.suite]->through_host) {
            continue;
        }
        const double share =
            point_best_value(point) / link / (point->key.op == OP_BIDIRECTIONAL ? 2 : 1);
        table_cell(table, "%s", op_names[point->key.op]);
        table_cell(table, "%s", variant_names[point->key.variant]);
        table_cell(table, "%s", format_size_short(point->key.size).text);
        table_cell(table, "%s", format_figure(point_best_value(point)).text);
        if (!isnan(link)) {
            table_cell(table, "%s",
                       point->key.op >= OP_UPLOAD ? format_share(100 * share).text : "");
        }
    }
    if (isnan(link)) {
        return;
    }
    document_line(document, TONE_PLAIN,
                  "The PCIe link ran at %g GT/s × %u, which carries %.1f GB/s each way.",
                  hardware->link_gtps, hardware->link_width, link);
    if (link < link_gbps(hardware->link_max_gtps, hardware->link_max_width)) {
        document_line(
            document, TONE_WARNING,
            "That is below the card's maximum of %g GT/s × %u: check the slot, any riser, and "
            "the firmware's settings.",
            hardware->link_max_gtps, hardware->link_max_width);
    }
}

static void describe_conflicts(const SeriesList *all, Document *document) {
    const Point *free_of_conflicts = nullptr;
    const Point *worst = nullptr;
    FOR_EACH (const Series, series, *all) {
        const Point *point = series->largest;
        if (point && point->key.variant == VARIANT_SCALAR) {
            free_of_conflicts = point->key.stride == 1 ? point : free_of_conflicts;
            worst = !worst || point_best_value(point) < point_best_value(worst) ? point : worst;
        }
    }
    if (free_of_conflicts) {
        const double cost = point_best_value(free_of_conflicts) / point_best_value(worst);
        document_heading(document, "Bank conflicts in local memory");
        document_line(
            document, TONE_PLAIN, "%s",
            cost < 1.5 ? "No stride costs much more than neighbouring words."
                       : label("A stride of %u words is %.1f times slower than neighbouring words.",
                               worst->key.stride, cost)
                             .text);
    }
}

static bool has_transfers(const DeviceRun *run) {
    bool any = false;
    FOR_EACH (const Point, point, run->points) {
        any |= suite_rows[point->key.suite]->through_host;
    }
    return any;
}

void suites_describe(const DeviceRun *run, Document *document) {
    SeriesList all = series_of(&run->points);
    if (has_transfers(run)) {
        describe_link(run, &all, document);
    }
    describe_conflicts(&all, document);
    if (run->levels.count) {
        describe_levels(run, document);
    }
    free(all.items);
}

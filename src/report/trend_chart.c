// Headlines against date: a panel for each device and operation.
#include "analysis/summary.h"
#include "os/dates.h"
#include "report/painters.h"

#include <math.h>
#include <string.h>

// More names would run into each other.
constexpr int MOST_NAMED_DRIVERS = 8;

static void mark_drivers(const History *history, Panel *panel) {
    for (size_t i = 1; i < history->count; i++) {
        const char *driver = entry_run(history->items[i])->info.driver;
        const double date = date_seconds(history->items[i]->result.started);
        if (strcmp(driver, entry_run(history->items[i - 1])->info.driver) != 0 && !isnan(date)) {
            *LIST_ADD(&panel->dates) = (Rule){date, label("driver %s", shortened(driver, 24).text)};
        }
    }
    for (size_t i = 0; i + MOST_NAMED_DRIVERS < panel->dates.count; i++) {
        panel->dates.items[i].name = (Label){""};
    }
}

static Line line_of(const History *history, Op op) {
    Line line = {.name = "a run's figure of memory, or else its headline"};
    FOR_EACH (const Entry *, entry, *history) {
        const double gbps = judged_headline(entry_run(*entry), op)->gbps;
        const double date = date_seconds((*entry)->result.started);
        if (!isnan(gbps) && !isnan(date) && entry_is_sound(*entry)) {
            *LIST_ADD(&line.marks) = (Mark){date, gbps, gbps, .high = gbps};
        }
    }
    return line;
}

void paint_trend(const Trend *trend, Sheet *sheet) {
    const bool is_alone = trend->devices.count == 1;
    FOR_EACH (const History, history, trend->histories) {
        const Entry *newest = history_newest(history);
        const DeviceInfo *info = &entry_run(newest)->info;
        const Label device =
            label("%s, device %u", shortened(newest->result.host.name, 32).text, info->index);
        TEXT_SET(sheet->title, "%s%s%s",
                 is_alone ? shortened(device_title(info), 56).text : "Several devices",
                 is_alone ? " on " : "", is_alone ? device.text : "");
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            const Line line = line_of(history, op);
            if (line.marks.count) {
                Panel *panel = LIST_ADD(&sheet->panels);
                *panel = (Panel){chart_names[CHART_TREND],
                                 label("%s%s%s", op_names[op], is_alone ? "" : ": ",
                                       is_alone ? "" : device.text),
                                 "date, UTC",
                                 "GB/s",
                                 .scale = SCALE_OWN,
                                 .peak = NAN,
                                 .op = op};
                *LIST_ADD(&panel->lines) = line;
                mark_drivers(history, panel);
            }
        }
    }
}

#include "report/trend_report.h"

#include "analysis/findings.h"
#include "analysis/summary.h"
#include "base/units.h"
#include "model/fields.h"
#include "report/point_tables.h"

#include <math.h>

static const char *note_on(const Entry *entry) {
    return !entry->result.complete          ? "incomplete"
           : entry->has_fault               ? "fault"
           : run_was_busy(entry_run(entry)) ? "busy"
                                            : "";
}

static uint32_t operations_of(const DeviceTrend *device) {
    uint32_t ops = 0;
    FOR_EACH (const Entry *, entry, *device->history) {
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            ops |= isnan(judged_headline(entry_run(*entry), op)->gbps) ? 0 : BIT(op);
        }
    }
    return ops;
}

static const char *event_at(const DeviceTrend *device, const Entry *entry) {
    const char *name = "";
    FOR_EACH (const Event, event, device->events) {
        name = event->first != entry ? name : event->is_slide ? "slide" : "step";
    }
    return name;
}

static void describe_runs(const DeviceTrend *device, Document *document) {
    const uint32_t ops = operations_of(device);
    Table *table = document_table(document);
    table_columns(table, CELL_TEXT, "started,driver");
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        if (ops & BIT(op)) {
            table_column(table, CELL_NUMBER, "GB/s", op_names[op]);
        }
    }
    table_columns(table, CELL_TEXT, "");
    FOR_EACH (const Entry *, entry, *device->history) {
        table_cell(table, "%s", (*entry)->result.started[0] ? (*entry)->result.started : "no date");
        table_cell(table, "%s", entry_run(*entry)->info.driver);
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            if (ops & BIT(op)) {
                table_cell(table, "%s",
                           format_figure(judged_headline(entry_run(*entry), op)->gbps).text);
            }
        }
        table_cell(table, "%s %s", event_at(device, *entry), note_on(*entry));
    }
}

static void describe_event(const Event *event, Document *document) {
    const bool is_drop = event->parts.items->percent < 0;
    const Tone tone = is_drop ? TONE_BAD : TONE_GOOD;
    if (event->is_slide) {
        document_line(document, tone, "Slide %s from %s to %s:", is_drop ? "down" : "up",
                      event->first->result.started, event->last->result.started);
    } else {
        document_line(document, tone, "Step %s at %s, in %s:", is_drop ? "down" : "up",
                      event->first->result.started, event->first->path);
    }
    FOR_EACH (const EventPart, part, event->parts) {
        document_line(document, TONE_PLAIN, "%s: %s", part->points.text,
                      format_change(part->percent).text);
    }
    FOR_EACH (char *, difference, event->differences) {
        document_line(document, TONE_PLAIN, "Differs: %s", *difference);
    }
    if (event->differences.count == 0) {
        document_line(document, TONE_NOTE, "Nothing else that the runs record has changed.");
    }
}

static void describe_findings(const DeviceTrend *device, Document *document) {
    const Entry *newest = history_newest(device->history);
    const DeviceInfo *info = &entry_run(newest)->info;
    document_title(document, "%s on %s (device %u, %s): %zu run%s", device_title(info),
                   newest->result.host.name, info->index, info->platform, device->history->count,
                   plural(device->history->count));
    FOR_EACH (const Event, event, device->events) {
        describe_event(event, document);
    }
    if (device->sound_runs < FEWEST_RUNS_FOR_TREND) {
        document_line(document, TONE_WARNING,
                      "It takes %d complete runs of an idle device to show a lasting change. Until "
                      "then, use bwsweep compare.",
                      FEWEST_RUNS_FOR_TREND);
    } else if (device->events.count == 0) {
        const bool saw_enough = device->visible_percent <= 2 * device->threshold_percent &&
                                isnan(device->newest_percent);
        document_line(document, saw_enough ? TONE_GOOD : TONE_PLAIN,
                      "No lasting change beyond %.3g%% and the noise.", device->threshold_percent);
    }
    if (device->visible_percent > 2 * device->threshold_percent) {
        document_line(
            document, TONE_WARNING,
            "These runs are noisy or few: in a headline, only a step of %.3g%% could have shown.",
            device->visible_percent);
    }
    if (!isnan(device->newest_percent)) {
        document_line(document, TONE_WARNING,
                      "The newest run stands out, with %s in a headline. It takes %d such runs to "
                      "show that it lasts.",
                      format_change(device->newest_percent).text, SHORTEST_STRETCH);
    }
}

// On a terminal, what was found must not scroll away.
static void describe(const void *subject, Document *document) {
    const Trend *trend = subject;
    FOR_EACH (const DeviceTrend, device, trend->devices) {
        const Entry *newest = history_newest(device->history);
        document_heading(document, "Runs of device %u on %s", entry_run(newest)->info.index,
                         newest->result.host.name);
        describe_runs(device, document);
    }
    FOR_EACH (const DeviceTrend, device, trend->devices) {
        describe_findings(device, document);
    }
}

static void describe_as_page(const void *subject, Document *document) {
    const Trend *trend = subject;
    FOR_EACH (const DeviceTrend, device, trend->devices) {
        describe_findings(device, document);
        describe_runs(device, document);
    }
}

static void tabulate(const void *subject, Table *rows) {
    const Trend *trend = subject;
    table_columns(rows, CELL_TEXT, "started,host,index,device,platform,driver,file");
    rate_columns(rows);
    table_columns(rows, CELL_TEXT, "event,note");
    FOR_EACH (const DeviceTrend, device, trend->devices) {
        FOR_EACH (const Entry *, entry, *device->history) {
            const DeviceRun *run = entry_run(*entry);
            const Label index = label("%u", run->info.index);
            const char *const texts[] = {(*entry)->result.started,
                                         (*entry)->result.host.name,
                                         index.text,
                                         device_title(&run->info),
                                         run->info.platform,
                                         run->info.driver,
                                         (*entry)->path};
            table_texts(rows, texts, COUNT_OF(texts));
            for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
                table_number(rows, judged_headline(run, op)->gbps);
            }
            table_cell(rows, "%s", event_at(device, *entry));
            table_cell(rows, "%s", note_on(*entry));
        }
    }
}

static json_t *entry_to_json(const Entry *entry) {
    json_t *figures = json_object();
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        const double gbps = judged_headline(entry_run(entry), op)->gbps;
        if (!isnan(gbps)) {
            json_object_set_new(figures, op_names[op], json_figure(gbps));
        }
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "started", json_text(entry->result.started),
                     "file", json_text(entry->path), "driver",
                     json_text(entry_run(entry)->info.driver), "gbps", figures, "note",
                     json_text(note_on(entry)));
}

static json_t *event_to_json(const Event *event) {
    json_t *parts = json_array();
    FOR_EACH (const EventPart, part, event->parts) {
        json_array_append_new(parts, json_pack("{s:s, s:I, s:o}", "text", part->points.text,
                                               "points", (json_int_t)part->count, "percent",
                                               json_figure(part->percent)));
    }
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:o}", "kind", event->is_slide ? "slide" : "step",
                     "started", json_text(event->first->result.started), "file",
                     json_text(event->first->path), "ended",
                     json_text(event->is_slide ? event->last->result.started : ""), "changes",
                     parts, "differences", json_texts(&event->differences));
}

static json_t *to_json(const void *subject) {
    const Trend *trend = subject;
    json_t *devices = json_array();
    FOR_EACH (const DeviceTrend, device, trend->devices) {
        json_t *runs = json_array();
        json_t *findings = json_array();
        FOR_EACH (const Entry *, entry, *device->history) {
            json_array_append_new(runs, entry_to_json(*entry));
        }
        FOR_EACH (const Event, event, device->events) {
            json_array_append_new(findings, event_to_json(event));
        }
        const Entry *newest = history_newest(device->history);
        const DeviceInfo *info = &entry_run(newest)->info;
        json_array_append_new(devices,
                              json_pack("{s:s, s:i, s:s, s:s, s:o, s:o, s:o, s:o, s:o}", "host",
                                        newest->result.host.name, "index", (int)info->index,
                                        "device", device_title(info), "platform", info->platform,
                                        "threshold", json_figure(device->threshold_percent),
                                        "detectable_percent", json_figure(device->visible_percent),
                                        "newest_percent", json_figure(device->newest_percent),
                                        "findings", findings, "runs", runs));
    }
    return json_pack("{s:o}", "devices", devices);
}

Report trend_report(const Trend *trend) {
    return (Report){.subject = trend,
                    .describe = describe,
                    .describe_as_page = describe_as_page,
                    .tabulate = tabulate,
                    .to_json = to_json,
                    .trend = trend};
}

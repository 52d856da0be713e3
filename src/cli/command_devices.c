#include "analysis/selection.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/live.h"
#include "cli/output.h"
#include "model/result_json.h"
#include "report/result_report.h"
#include "report/sections.h"

#include <math.h>
#include <stdlib.h>

static Label size_or_unknown(uint64_t bytes) {
    return bytes ? format_size(bytes) : label("unknown");
}

static void describe(const void *subject, Document *document) {
    const Result *result = subject;
    FOR_EACH (const DeviceRun, run, result->devices) {
        const DeviceInfo *device = &run->info;
        document_heading(document, "%u: %s", device->index, device_title(device));
        device_describe(device, document);
        document_line(document, TONE_PLAIN,
                      "Limits: %s in a buffer, %s of local memory, groups of %u",
                      size_or_unknown(device->max_buffer_bytes).text,
                      size_or_unknown(device->local_bytes).text, device->max_group);
        document_line(document, TONE_PLAIN, "%s%s%s", device->version,
                      device->uuid[0] ? "; UUID " : "", device->uuid);
        peak_describe(run, document);
    }
}

static double known(uint64_t value) {
    return value ? (double)value : NAN;
}

static void tabulate(const void *subject, Table *rows) {
    const Result *result = subject;
    table_columns(rows, CELL_TEXT, "index,name,type,platform,driver,pci,uuid");
    table_columns(rows, CELL_NUMBER, "memory_bytes,max_buffer_bytes,compute_units,peak_gbps");
    table_columns(rows, CELL_TEXT, "peak_source");
    FOR_EACH (const DeviceRun, run, result->devices) {
        const DeviceInfo *device = &run->info;
        const char *const texts[] = {device_title(device), device_type_names[device->type],
                                     device->platform,     device->driver,
                                     device->pci,          device->uuid};
        table_number(rows, device->index);
        table_texts(rows, texts, COUNT_OF(texts));
        table_number(rows, known(device->memory_bytes));
        table_number(rows, known(device->max_buffer_bytes));
        table_number(rows, known(device->compute_units));
        table_number(rows, run->peak.gbps);
        table_cell(rows, "%s", isnan(run->peak.gbps) ? "" : peak_source_names[run->peak.source]);
    }
}

static json_t *to_json(const void *subject) {
    const Result *result = subject;
    json_t *devices = json_array();
    FOR_EACH (const DeviceRun, run, result->devices) {
        json_array_append_new(devices, device_to_json(run));
    }
    return json_pack("{s:o}", "devices", devices);
}

ExitStatus command_devices(const Options *options) {
    Live live;
    Problem problem;
    DeviceList chosen = {};
    const bool found =
        live_open(&live, &options->settings, &problem) &&
        select_devices(&live.devices, options->device, options->platform, true, &chosen, &problem);
    FOR_EACH (const DeviceInfo, device, chosen) {
        live_add_device(&live, options, device);
    }
    const Report report = {.subject = &live.run.result,
                           .describe = describe,
                           .tabulate = tabulate,
                           .to_json = to_json};
    const ExitStatus status = found ? deliver(options, &report) : problem_print(&problem);
    free(chosen.items);
    live_close(&live);
    return status;
}

#include "report/result_report.h"

#include "base/units.h"
#include "model/result_json.h"
#include "report/point_tables.h"
#include "report/sections.h"

static Label count_or_unknown(uint32_t count, const char *unit) {
    return count ? label("%u %s", count, unit) : label("unknown %s", unit);
}

void device_describe(const DeviceInfo *device, Document *document) {
    const Hardware *hardware = &device->hardware;
    document_line(document, TONE_PLAIN, "Device %u, %s%s%s; %s, driver %s", device->index,
                  device_kind(device), device->pci[0] ? " at " : "", device->pci, device->platform,
                  device->driver);
    char facts[256];
    TEXT_SET(facts, "%s of memory, %s at %s",
             device->memory_bytes ? format_size(device->memory_bytes).text : "An unknown amount",
             count_or_unknown(device->compute_units, "compute units").text,
             count_or_unknown(device->clock_mhz, "MHz").text);
    if (hardware->last_cache_bytes) {
        TEXT_APPEND(facts, ", %s of last-level cache",
                    format_size(hardware->last_cache_bytes).text);
    }
    if (hardware->ecc != ANSWER_UNKNOWN) {
        TEXT_APPEND(facts, ", ECC %s", hardware->ecc == ANSWER_YES ? "on" : "off");
    }
    document_line(document, TONE_PLAIN, "%s", facts);
}

static void describe_trouble(const Result *result, const DeviceRun *run, Document *document) {
    if (run->warnings.count || run->faults.count || run->throttling.reasons[0] ||
        !result->complete) {
        document_heading(document, "Take note");
    }
    FOR_EACH (const Notice, warning, run->warnings) {
        document_line(document, TONE_WARNING, "Warning: %s.", warning->text);
    }
    FOR_EACH (const Notice, fault, run->faults) {
        document_line(document, TONE_BAD, "Fault: %s.", fault->text);
    }
    if (run->throttling.reasons[0]) {
        document_line(document, TONE_PLAIN, "The card reported throttling: %s.",
                      run->throttling.reasons);
    }
    if (!result->complete) {
        document_line(document, TONE_BAD, "This run is incomplete.");
    }
}

static void describe_setting(const Result *result, const DeviceRun *run, Document *document) {
    device_describe(&run->info, document);
    document_line(document, TONE_NOTE, "Measured on %s at %s", result->host.name, result->started);
}

static void describe_details(const DeviceRun *run, Document *document) {
    timers_describe(run, document);
    verification_describe(run, document);
    pointers_describe(run, document);
    headlines_describe(run, document);
    suites_describe(run, document);
}

void result_describe_answers(const Result *result, Document *document) {
    ranking_describe(result, document);
    FOR_EACH (const DeviceRun, run, result->devices) {
        document_title(document, "%s", device_title(&run->info));
        answer_describe(run, document);
        describe_trouble(result, run, document);
    }
}

void result_describe_details(const Result *result, Document *document) {
    FOR_EACH (const DeviceRun, run, result->devices) {
        document_title(document, "%s in detail", device_title(&run->info));
        describe_setting(result, run, document);
        describe_details(run, document);
        points_describe(run, document);
    }
}

static const Result *result_of(const void *subject) {
    return &((const NamedResult *)subject)->result;
}

// A terminal shows its last lines and a page its first, and the answer goes there.
static void describe(const void *subject, Document *document) {
    const Result *result = result_of(subject);
    FOR_EACH (const DeviceRun, run, result->devices) {
        document_title(document, "%s", device_title(&run->info));
        describe_setting(result, run, document);
        points_describe(run, document);
        describe_details(run, document);
        describe_trouble(result, run, document);
        answer_describe(run, document);
    }
    ranking_describe(result, document);
}

static void describe_as_page(const void *subject, Document *document) {
    result_describe_answers(result_of(subject), document);
    result_describe_details(result_of(subject), document);
}

static void tabulate(const void *subject, Table *rows) {
    points_tabulate(result_of(subject), rows);
}

static json_t *to_json(const void *subject) {
    return result_to_json(result_of(subject));
}

Report result_report(const NamedResult *named, uint32_t charts) {
    return (Report){.subject = named,
                    .describe = describe,
                    .describe_as_page = describe_as_page,
                    .tabulate = tabulate,
                    .to_json = to_json,
                    .results = named,
                    .result_count = 1,
                    .charts = charts};
}

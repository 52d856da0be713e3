// What a command has to say, in each form that the user can ask for.
#pragma once

#include "analysis/comparison.h"
#include "analysis/trend.h"
#include "model/result.h"
#include "report/document.h"

#include <jansson.h>

typedef enum {
    FORMAT_TABLE,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_JUNIT,
    FORMAT_SVG, // from here on, charts
    FORMAT_PNG,
    FORMAT_PDF,
    FORMAT_GNUPLOT,
    FORMAT_HTML,
    FORMAT_TERMINAL_CHART,
    FORMAT_COUNT,
} Format;

// A form that the command lacks is nullptr.
typedef struct {
    const void *subject;
    void (*describe)(const void *subject, Document *document);
    void (*describe_as_page)(const void *subject, Document *document); // where that differs
    void (*tabulate)(const void *subject, Table *rows);
    json_t *(*to_json)(const void *subject);
    void (*write_junit)(const void *subject, FILE *out);

    // What the charts draw.
    const NamedResult *results;
    size_t result_count;
    const Comparison *comparison; // of those results, or nullptr
    const Trend *trend;           // in place of results, or nullptr
    uint32_t charts;              // from --chart; 0 for the default
} Report;

// Whether this machine can produce the format; asked before anything is measured.
bool format_available(Format format, Problem *problem);
bool report_write(const Report *report, Format format, bool colour, FILE *out, Problem *problem);

// One result, as tables with the answer at the end, as CSV rows and as JSON.
#pragma once

#include "report/report.h"

Report result_report(const NamedResult *named, const char *chart_names);

// All of a result's tables and findings.
void result_describe(const Result *result, Document *document);
// The headline figures and the verdict of one device.
void answer_describe(const DeviceRun *run, Document *document);

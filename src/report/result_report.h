// One result, as tables with the answer, as CSV rows and as JSON.
#pragma once

#include "report/report.h"

Report result_report(const NamedResult *named, uint32_t charts);

// A line with the device's driver, memory and address.
void device_describe(const DeviceInfo *device, Document *document);

// The two halves of a page.
void result_describe_answers(const Result *result, Document *document);
void result_describe_details(const Result *result, Document *document);

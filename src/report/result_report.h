// One result, as tables with the answer at the end, as CSV rows and as JSON.
#pragma once

#include "report/report.h"

Report result_report(const NamedResult *named, uint32_t charts);

// A line with the device's driver, memory and address.
void device_describe(const DeviceInfo *device, Document *document);

typedef enum { RESULT_WHOLE, RESULT_CONCLUSIONS, RESULT_TABLES } ResultPart;

void result_describe(const Result *result, ResultPart part, Document *document);

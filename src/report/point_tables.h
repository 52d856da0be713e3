// A device's points as tables.
#pragma once

#include "model/result.h"
#include "report/document.h"

// Curves against size, then the series that have one size, then what has no figure.
void points_describe(const DeviceRun *run, Document *document);

// A CSV row for each point of each device.
void points_tabulate(const Result *result, Table *rows);

// The columns of a key in CSV, and its cells.
void key_columns(Table *rows);
void key_cells(Table *rows, const PointKey *key);
// One for each of the sweep's operations: "read_gbps".
void rate_columns(Table *rows);

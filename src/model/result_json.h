// The result's JSON form.
#pragma once

#include "model/result.h"

#include <jansson.h>

constexpr int RESULT_FORMAT = 1;

json_t *result_to_json(const Result *result);
// A device and its peak, with no measurements.
json_t *device_to_json(const DeviceRun *run);
json_t *key_to_json(const PointKey *key);

// On failure `result` is left empty.
bool result_from_json(const json_t *root, Result *result, Problem *problem);

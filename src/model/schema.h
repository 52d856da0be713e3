// The fields of each record in a result file, for both the reader and the writer.
#pragma once

#include "model/fields.h"
#include "model/point.h"

extern const Field result_fields[], tool_fields[], host_fields[], settings_fields[];
extern const Field device_fields[], hardware_fields[], peak_fields[], run_fields[];
extern const Field headline_fields[], model_fields[], verdict_fields[], timer_fields[],
    throttling_fields[];
extern const Field verification_fields[], notice_fields[], level_fields[], key_fields[],
    point_fields[], shape_fields[];

const Field *timing_fields(Suite suite);

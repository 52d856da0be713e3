// Dates in UTC, written as "2027-01-02T09:30:00Z".
#pragma once

constexpr int DATE_BYTES = 24;

void date_now(char stamp[static DATE_BYTES]);
// From "2027-01-02" or "2027-01-02 09:30"; also with "T", seconds, and "Z" or an offset.
bool date_parse(const char *text, char stamp[static DATE_BYTES]);

// Since 1970; NAN if `stamp` is no date.
double date_seconds(const char *stamp);
void date_from_seconds(double seconds, char stamp[static DATE_BYTES]);

#pragma once

#include "report/chart.h"

// One page that needs no other file: the answer, each chart as a picture, then the details.
bool html_write(const Report *report, const Sheet *sheet, FILE *out, Problem *problem);

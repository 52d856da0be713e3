#pragma once

#include "analysis/trend.h"
#include "report/report.h"

Report trend_report(const Trend *trend);

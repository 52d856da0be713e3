#pragma once

#include "analysis/estimate.h"
#include "report/report.h"

Report estimate_report(const Estimate *estimate);

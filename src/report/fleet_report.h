#pragma once

#include "analysis/fleet.h"
#include "report/report.h"

Report fleet_report(const Fleet *fleet);

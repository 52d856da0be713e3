// Naming overlaid runs by what differs between them.
#pragma once

#include "report/chart.h"

typedef struct {
    const NamedResult *file;
    const DeviceRun *run;
    char name[128]; // "" for a lone run
} Overlay;

typedef LIST(Overlay) OverlayList;

// Fills in each name, and writes what the runs share into the sheet's title.
void legend_name_runs(OverlayList *runs, Sheet *sheet);

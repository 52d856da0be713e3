// Giving panels their axes. Those of one chart that show the same quantity share a scale.
#pragma once

#include "report/chart.h"

// Every x axis also reaches the `extra` marks.
void panels_set_axes(PanelList *panels, const Mark *extra, size_t extra_count);

#include "report/scales.h"

#include <math.h>
#include <string.h>

typedef struct {
    double least;
    double most;
} Extent;

static void reach(Extent *extent, double value) {
    *extent = (Extent){fmin(extent->least, value), fmax(extent->most, value)};
}

static void reach_x(Extent *extent, const Panel *panel) {
    FOR_EACH (const Line, line, panel->lines) {
        FOR_EACH (const Mark, mark, line->marks) {
            reach(extent, mark->x);
        }
    }
}

static void reach_y(Extent *extent, const Panel *panel) {
    FOR_EACH (const Line, line, panel->lines) {
        FOR_EACH (const Mark, mark, line->marks) {
            reach(extent, mark->y);
        }
    }
    FOR_EACH (const Rule, rule, panel->rules) {
        reach(extent, rule->level);
    }
}

static Axis y_axis(Scale scale, Extent y) {
    switch (scale) {
    case SCALE_LOGARITHMIC:
        return axis_of_decades(y.least, y.most);
    case SCALE_AROUND_ZERO:
        return axis_around_zero(y.least, y.most);
    case SCALE_OWN:
        return axis_close_around(y.least, y.most);
    case SCALE_AROUND_ONE:
        return axis_of_ratios(y.least, y.most);
    default:
        return axis_from_zero(y.most);
    }
}

void panels_set_axes(PanelList *panels, const Mark *extra, size_t extra_count) {
    FOR_EACH (Panel, panel, *panels) {
        Extent x = {INFINITY, -INFINITY};
        Extent y = x;
        FOR_EACH (const Panel, other, *panels) {
            if (other->chart != panel->chart || other->scale != panel->scale ||
                (panel->scale == SCALE_OWN && other != panel)) {
                continue;
            }
            if (strcmp(other->x_name, panel->x_name) == 0) {
                reach_x(&x, other);
            }
            if (strcmp(other->y_name, panel->y_name) == 0) {
                reach_y(&y, other);
            }
        }
        for (size_t i = 0; i < extra_count; i++) {
            reach(&x, extra[i].x);
        }
        panel->x = panel->scale == SCALE_OWN ? axis_of_dates(x.least, x.most)
                                             : axis_of_doublings(x.least, x.most, panel->x_is_size);
        panel->y = y_axis(panel->scale, y);
    }
}

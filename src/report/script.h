// The pieces of a gnuplot script. Places are in pixels, from the top left of the page.
#pragma once

#include "report/chart.h"
#include "report/placing.h"

typedef struct {
    FILE *out;
    bool for_svg;
    int width;
    int height;
    double zoom; // at which the page is drawn
} Script;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;

typedef struct {
    const char *text;
    double x;
    double y;
    double size;
    const char *colour; // an expression; nullptr for black
    Alignment align;
    bool is_bold;
} Text;

void script_assign(const Script *script, const char *name, const char *text);
Label script_place(const Script *script, double x, double y);
void script_write_text(const Script *script, const Text *text);
void script_set_margins(const Script *script, const Box *plot);
// `name` is 'x' or 'y'.
void script_set_axis(const Script *script, char name, const Axis *axis);
// As $points, with an index for each line.
void script_write_points(const Script *script, const Panel *panel);

// Finding room for labels among curves. Everything is in pixels, and y grows downwards.
#pragma once

#include "base/memory.h"

typedef struct {
    double x;
    double y;
} Spot;

typedef struct {
    double left;
    double top;
    double right;
    double bottom;
} Box;

// A dot of a curve. A label for one kind of curve should not seem to point at another.
typedef struct {
    Spot at;
    int kind;
    bool takes_label;
} Dot;

typedef struct {
    Box frame;
    LIST(Dot) dots;
    LIST(Box) taken;
} Room;

// Adds dots along a straight line; `from` gives their kind.
void room_add_line(Room *room, Dot from, Spot to);
// Takes the best place for a label beside a dot of this kind, and says which dot. False if there is
// no such dot.
bool room_place_label(Room *room, int kind, Spot size, Box *place, Spot *anchor);
void room_free(Room *room);

// Moves ascending heights apart, as little as it can, to `gap` from each other and within bounds.
void spread_apart(double *heights, size_t count, double gap, double top, double bottom);

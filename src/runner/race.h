// Timing several shapes of one point in turns, all by one timer.
#pragma once

#include "runner/candidates.h"
#include "runner/remote_device.h"

typedef struct {
    Shape shape;
    double ns; // its fastest pass, since noise only slows; INFINITY if it has none
    bool is_in;
} Entrant;

// In the candidates' order.
typedef LIST(Entrant) Field;

// Shapes that the driver got wrong. All zeros is none.
typedef struct {
    ShapeList shapes;
    Problem first;
} WrongShapes;

typedef struct {
    RemoteDevice *remote;
    WrongShapes *wrong;
    PointKey key;       // at the size that is raced
    const Point *point; // that the race is for
    bool is_final;
    bool is_thorough;
    Timer timer;
    double expected_ns;
} Race;

// Times one shape, to learn how long a launch takes and which timer can tell launches apart.
void race_scout(Race *race, const Shape *shape);
// Times each entrant that is in. One that cannot run is out.
void race_pass(const Race *race, Field *field);
// Verifies one launch. False if that adds the shape to the wrong ones.
bool race_prove(const Race *race, const Shape *shape);

// The shapes that the tuner tries.
#pragma once

#include "model/device_info.h"
#include "model/point.h"

typedef LIST(Shape) ShapeList;

// Unless it is there already.
void shape_list_add(ShapeList *shapes, Shape shape);

// In a fixed order, likeliest first. They depend on the kind of device, never on its name.
ShapeList tuning_candidates(Op op, const DeviceInfo *device);
bool is_tuning_candidate(Op op, const DeviceInfo *device, const Shape *shape);

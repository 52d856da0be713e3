// Many points in a few words.
#pragma once

#include "model/result.h"

bool same_operation(const PointKey *a, const PointKey *b);

// "copy, all patterns, from 64 MiB". `part` is sorted and of one operation; `all` has the points
// that might have been in it.
Label name_points(const KeyList *part, const KeyList *all);

#include "report/placing.h"

#include <math.h>
#include <stdlib.h>

constexpr int DOT_SPACING = 8;
constexpr int MOST_ANCHORS = 60;
constexpr int CLEARANCE = 7;
constexpr int CONFUSABLE_WITHIN = 30;

// In pixels of distance, which is the unit of cost.
constexpr double cost_of_covering = 1000;

void room_add_line(Room *room, Dot from, Spot to) {
    const int steps = (int)fmin(hypot(to.x - from.at.x, to.y - from.at.y) / DOT_SPACING, 400) + 1;
    for (int step = 1; step <= steps; step++) {
        Dot *dot = LIST_ADD(&room->dots);
        *dot = from;
        dot->at = (Spot){from.at.x + (to.x - from.at.x) * step / steps,
                         from.at.y + (to.y - from.at.y) * step / steps};
    }
}

static bool overlap(const Box *a, const Box *b) {
    return a->left < b->right + CLEARANCE && b->left < a->right + CLEARANCE &&
           a->top < b->bottom + CLEARANCE && b->top < a->bottom + CLEARANCE;
}

static double cost_of_place(const Room *room, const Box *box) {
    const Box *frame = &room->frame;
    double covered = 100 * (box->left < frame->left + CLEARANCE || box->right > frame->right ||
                            box->top < frame->top || box->bottom > frame->bottom - 2 * CLEARANCE);
    FOR_EACH (const Box, taken, room->taken) {
        covered += 50 * overlap(box, taken);
    }
    FOR_EACH (const Dot, dot, room->dots) {
        covered += overlap(box, &(Box){dot->at.x, dot->at.y, dot->at.x, dot->at.y});
    }
    return cost_of_covering * covered;
}

static double cost_of_anchor(const Room *room, const Dot *anchor) {
    double nearest = CONFUSABLE_WITHIN;
    FOR_EACH (const Dot, dot, room->dots) {
        if (dot->kind != anchor->kind) {
            nearest = fmin(nearest, hypot(dot->at.x - anchor->at.x, dot->at.y - anchor->at.y));
        }
    }
    return 8 * (CONFUSABLE_WITHIN - nearest);
}

// Returns the least cost so far.
static double try_around(const Room *room, const Dot *dot, Spot size, double least, Box *place,
                         Spot *anchor) {
    static const Spot directions[] = {{-1, 0},  {1, 0}, {0, -1}, {0, 1},
                                      {-1, -1}, {1, 1}, {1, -1}, {-1, 1}};
    const double own_cost = cost_of_anchor(room, dot);
    for (int reach = 14; reach < 240 && own_cost + reach < least; reach *= 2) {
        for (const Spot *way = directions; way < directions + COUNT_OF(directions); way++) {
            const double left = dot->at.x + way->x * reach + (way->x - 1) * size.x / 2;
            const double top = dot->at.y + way->y * reach + (way->y - 1) * size.y / 2;
            const Box box = {left, top, left + size.x, top + size.y};
            const double cost =
                own_cost + reach * hypot(way->x, way->y) + cost_of_place(room, &box);
            if (cost < least) {
                least = cost;
                *place = box;
                *anchor = dot->at;
            }
        }
    }
    return least;
}

bool room_place_label(Room *room, int kind, Spot size, Box *place, Spot *anchor) {
    size_t count = 0;
    FOR_EACH (const Dot, dot, room->dots) {
        count += dot->kind == kind && dot->takes_label;
    }
    double least = INFINITY;
    size_t seen = 0;
    FOR_EACH (const Dot, dot, room->dots) {
        if (dot->kind == kind && dot->takes_label && seen++ % (count / MOST_ANCHORS + 1) == 0) {
            least = try_around(room, dot, size, least, place, anchor);
        }
    }
    if (isfinite(least)) {
        *LIST_ADD(&room->taken) = *place;
    }
    return isfinite(least);
}

void room_free(Room *room) {
    free(room->dots.items);
    free(room->taken.items);
}

void spread_apart(double *heights, size_t count, double gap, double top, double bottom) {
    for (size_t pass = 0; pass < 4 * count; pass++) {
        for (size_t i = 1; i < count; i++) {
            const double push = fmax(gap - (heights[i] - heights[i - 1]), 0) / 2;
            heights[i - 1] -= push;
            heights[i] += push;
        }
    }
    for (size_t i = 0; i < count; i++) {
        heights[i] = fmin(fmax(heights[i], i ? heights[i - 1] + gap : top),
                          bottom - gap * (double)(count - 1 - i));
    }
}

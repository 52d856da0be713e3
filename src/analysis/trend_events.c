// From what single points did to what happened.
#include "analysis/findings.h"
#include "analysis/point_names.h"
#include "analysis/statistics.h"
#include "analysis/trend.h"

#include <math.h>
#include <stdlib.h>

typedef LIST(const Move *) Gathering;

// Under this clarity, a slide may look like a step, and a step like a slide.
constexpr double clear_from = 8;

static int clearest_first(const void *a, const void *b) {
    const Move *left = a;
    const Move *right = b;
    return left->clarity != right->clarity ? (left->clarity > right->clarity ? -1 : 1)
                                           : key_compare(&left->key, &right->key);
}

static int by_key_then_timer(const void *a, const void *b) {
    const Move *left = *(const Move *const *)a;
    const Move *right = *(const Move *const *)b;
    const int order = key_compare(&left->key, &right->key);
    return order ? order : (int)right->timer - (int)left->timer;
}

static int by_date(const void *a, const void *b) {
    const Event *left = a;
    const Event *right = b;
    return left->first != right->first ? (left->first < right->first ? -1 : 1)
                                       : (left->last > right->last) - (left->last < right->last);
}

static bool goes_with(const Move *move, const Move *leader) {
    // The runs by which noise may misplace a step.
    const double blur = pow(clear_from / move->clarity, 2);
    return (move->change > 0) == (leader->change > 0) &&
           (move->is_slide == leader->is_slide || move->clarity < clear_from) &&
           (double)move->first - blur <= (double)leader->last &&
           (double)move->last + blur >= (double)leader->first;
}

static void add_parts(Event *event, Gathering *moves, const KeyList *all) {
    double *changes = allocate_zeroed(moves->count, sizeof *changes);
    KeyList keys = {};
    qsort(moves->items, moves->count, sizeof(Move *), by_key_then_timer);
    for (size_t i = 0; i < moves->count; i++) {
        const Move *move = moves->items[i];
        if (!keys.count || key_compare(&keys.items[keys.count - 1], &move->key) != 0) {
            changes[keys.count] = move->change;
            *LIST_ADD(&keys) = move->key;
        }
        if (i + 1 == moves->count || !same_operation(&moves->items[i + 1]->key, &move->key)) {
            *LIST_ADD(&event->parts) =
                (EventPart){name_points(&keys, all),
                            100 * expm1(sort_for_median(changes, keys.count)), keys.count};
            keys.count = 0;
        }
    }
    free(keys.items);
    free(changes);
}

void events_from_moves(DeviceTrend *trend, const History *sound, const KeyList *keys,
                       MoveList *moves) {
    if (moves->count == 0) {
        return;
    }
    qsort(moves->items, moves->count, sizeof(Move), clearest_first);
    FOR_EACH (const Move, leader, *moves) {
        if (leader->is_taken) {
            continue;
        }
        Gathering together = {};
        *LIST_ADD(&together) = leader;
        FOR_EACH (Move, move, *moves) {
            if (move > leader && !move->is_taken && goes_with(move, leader)) {
                move->is_taken = true;
                *LIST_ADD(&together) = move;
            }
        }
        Event *event = LIST_ADD(&trend->events);
        *event = (Event){leader->is_slide, sound->items[leader->first - !leader->is_slide],
                         sound->items[leader->first], .last = sound->items[leader->last]};
        event->differences = differences_of(&event->before->result, entry_run(event->before),
                                            &event->last->result, entry_run(event->last));
        add_parts(event, &together, keys);
        free(together.items);
    }
    qsort(trend->events.items, trend->events.count, sizeof(Event), by_date);
}

#include "measure/tuner.h"

#include "base/units.h"

#include <math.h>
#include <stdlib.h>

enum { FINALISTS = 4, FINAL_PASSES = 4 };

// All candidates run at these sizes and at a large one; other sizes choose among the winners.
static const uint64_t small_search_sizes[] = {256 * KIB, 8 * MIB};
// A slow device searches at a smaller size.
static const double longest_search_launch_ns = 100 * MILLISECOND;

typedef struct {
    const Shape *shape;
    double ns;
    bool has_run;
    bool dropped;
    bool finalist;
    bool winner; // at one of the search sizes

} Entry;

typedef struct {
    const Tuner *tuner;
    PointKey key;
    LIST(Entry) entries;
} Search;

static double time_entry(const Search *search, Entry *entry) {
    const Tuner *tuner = search->tuner;
    const Task task = entry->has_run ? TASK_SCREEN_AGAIN : TASK_SCREEN;
    const double ns =
        entry->dropped ? NAN : tuner->try_shape(tuner->context, task, &search->key, entry->shape);
    entry->has_run = true;
    return isnan(ns) ? INFINITY : ns;
}

typedef enum { ANY_STORES, PLAIN_STORES, STREAMING_STORES } Stores;

static Entry *fastest(const Search *search, bool finalist, Stores stores) {
    Entry *best = NULL;
    FOR_EACH (Entry, entry, search->entries) {
        const bool stores_fit =
            stores == ANY_STORES || entry->shape->streaming == (stores == STREAMING_STORES);
        if (entry->finalist == finalist && stores_fit && isfinite(entry->ns) &&
            (!best || entry->ns < best->ns)) {
            best = entry;
        }
    }
    return best;
}

// In turns, so that drift falls on all alike.
static void time_in_turns(Search *search, bool finalist, size_t passes) {
    for (size_t pass = 0; pass < passes; pass++) {
        FOR_EACH (Entry, entry, search->entries) {
            const double ns = entry->finalist == finalist ? time_entry(search, entry) : INFINITY;
            entry->ns = pass ? fmin(entry->ns, ns) : ns;
        }
    }
}

// NULL if no finalist can run.
static Entry *play_off(Search *search, size_t passes) {
    time_in_turns(search, true, passes);
    const Entry *best = fastest(search, true, ANY_STORES);
    FOR_EACH (Entry, entry, search->entries) {
        if (best && entry->ns <= best->ns * (1 + search->tuner->tie)) {
            return entry;
        }
    }
    return NULL;
}

// A candidate that fails is dropped for good.
static bool prove(const Search *search, Entry *entry) {
    const Tuner *tuner = search->tuner;
    entry->dropped = entry->dropped || isnan(tuner->try_shape(tuner->context, TASK_PROVE,
                                                              &search->key, entry->shape));
    entry->ns = entry->dropped ? INFINITY : entry->ns;
    return !entry->dropped;
}

// Candidates are proved from the fastest on, since a kernel that skips its work comes first.
static const Entry *admit_next(Search *search, Stores stores, double limit_ns) {
    for (Entry *entry; (entry = fastest(search, false, stores)) && entry->ns <= limit_ns;) {
        if (prove(search, entry)) {
            entry->finalist = true;
            return entry;
        }
    }
    return NULL;
}

// The best of each kind of store goes through: which is faster turns with the size.
static void admit_finalists(Search *search) {
    size_t admitted = admit_next(search, PLAIN_STORES, INFINITY) != NULL;
    admitted += admit_next(search, STREAMING_STORES, INFINITY) != NULL;
    const Entry *best = fastest(search, true, ANY_STORES);
    while (best && admitted < FINALISTS &&
           admit_next(search, ANY_STORES, best->ns * (1.01 + 5 * search->tuner->tie))) {
        admitted++;
    }
}

static Entry *search_at(Search *search, uint64_t size) {
    search->key.size = MIN(size, search->tuner->largest_screening_size);
    FOR_EACH (Entry, entry, search->entries) {
        entry->finalist = false;
    }
    time_in_turns(search, false, search->tuner->screenings);
    admit_finalists(search);
    search->key.size = size;
    Entry *winner = play_off(search, FINAL_PASSES);
    // Its proof at the screening size says nothing about a larger one.
    if (winner && size > search->tuner->largest_screening_size && !prove(search, winner)) {
        return search_at(search, size);
    }
    if (winner) {
        winner->winner = true;
    }
    return winner;
}

static void admit_rival(Search *search) {
    const Tuner *tuner = search->tuner;
    FOR_EACH (Entry, entry, search->entries) {
        if (tuner->rival && shape_equal(entry->shape, tuner->rival)) {
            entry->winner = prove(search, entry);
        }
    }
}

static uint64_t affordable_size(Search *search, uint64_t size) {
    search->key.size = size;
    for (double ns = time_entry(search, search->entries.items);
         isfinite(ns) && ns > longest_search_launch_ns && size >= 2 * MIB; ns /= 2) {
        size = size / 2 / KIB * KIB;
    }
    return size;
}

static const Entry *choose_among_winners(Search *search, uint64_t size) {
    const Entry *first = NULL;
    size_t winners = 0;
    FOR_EACH (Entry, entry, search->entries) {
        entry->finalist = entry->winner && !entry->dropped;
        first = first || !entry->finalist ? first : entry;
        winners += entry->finalist;
    }
    search->key.size = size;
    return winners > 1 ? play_off(search, search->tuner->screenings + 1) : first;
}

void tune(const Tuner *tuner, const ShapeList *candidates, Point **points, size_t count) {
    Search search = {.tuner = tuner, .key = points[0]->key};
    FOR_EACH (const Shape, shape, *candidates) {
        LIST_ADD(&search.entries)->shape = shape;
    }
    if (!search.entries.items) {
        return;
    }

    const uint64_t top = affordable_size(&search, MIN(points[count - 1]->key.size, GIB));
    for (size_t i = 0; i < COUNT_OF(small_search_sizes); i++) {
        if (points[0]->key.size <= 4 * small_search_sizes[i] && 2 * small_search_sizes[i] <= top) {
            search_at(&search, small_search_sizes[i]);
        }
    }
    const Entry *large = search_at(&search, top);
    if (points[0]->key.size < top) {
        admit_rival(&search);
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t size = points[i]->key.size;
        const Entry *best = size >= top && large ? large : choose_among_winners(&search, size);
        // With no shape that works, the point runs the first and fails by itself.
        points[i]->shape = best ? *best->shape : candidates->items[0];
    }
    free(search.entries.items);
}

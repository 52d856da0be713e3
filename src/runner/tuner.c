#include "runner/tuner.h"

#include "base/units.h"
#include "model/geometry.h"
#include "runner/progress.h"

#include <math.h>
#include <stdlib.h>

// How many go into each pass of the final.
static const size_t final_places[] = {6, 4, 3, 2};

// A slow device races at a smaller size: for the final, one that still counts as memory if it can.
constexpr double longest_screening_ns = 5 * MILLISECOND;
constexpr double longest_final_ns = 10 * MILLISECOND;
constexpr double longest_bearable_ns = 100 * MILLISECOND;

static bool is_wrong(const Tuner *tuner, const Shape *shape) {
    bool wrong = false;
    FOR_EACH (const Shape, known, tuner->wrong.shapes) {
        wrong |= shape_equal(known, shape);
    }
    return wrong;
}

static double best_time(const Field *field) {
    double best = INFINITY;
    FOR_EACH (const Entrant, entrant, *field) {
        best = entrant->is_in ? fmin(best, entrant->ns) : best;
    }
    return best;
}

// Times up to `tied_ns` count as equal, and then the earlier candidate is ahead.
static size_t count_ahead(const Field *field, const Entrant *entrant, double tied_ns,
                          bool of_its_stores) {
    size_t ahead = 0;
    FOR_EACH (const Entrant, other, *field) {
        const double lead_ns = fmax(entrant->ns, tied_ns) - fmax(other->ns, tied_ns);
        ahead += other->is_in &&
                 (!of_its_stores || other->shape.streaming == entrant->shape.streaming) &&
                 (lead_ns > 0 || (lead_ns == 0 && other < entrant));
    }
    return ahead;
}

// Keeps the fastest few that are within `margin` of the best, and returns how many. Which kind of
// store is faster turns with the size, so on the way to another size the best of each stays.
static size_t narrow(const Race *race, Field *field, size_t places, double margin,
                     bool for_other_size) {
    const double best_ns = best_time(field);
    const double tied_ns = best_ns * (1 + race->remote->policy.tie);
    bool *stays = allocate_zeroed(field->count, sizeof *stays);
    FOR_EACH (const Entrant, entrant, *field) {
        stays[entrant - field->items] =
            entrant->is_in && ((entrant->ns <= best_ns * (1 + margin) &&
                                count_ahead(field, entrant, tied_ns, false) < places) ||
                               (for_other_size && count_ahead(field, entrant, tied_ns, true) == 0));
    }
    size_t left = 0;
    for (size_t i = 0; i < field->count; i++) {
        left += field->items[i].is_in = stays[i];
    }
    free(stays);
    return left;
}

// On a host's cores, a short launch may take twice as long from one moment to the next.
static bool is_erratic(const Race *race) {
    return race->remote->policy.is_noisy && race->expected_ns < race->remote->policy.screening_ns;
}

static double margin_of(const Race *race) {
    return is_erratic(race) ? 1 : 0.01 + 5 * race->remote->policy.tie;
}

// Rounds down to a power of 2^`bits`.
static uint64_t round_down(uint64_t size, int bits) {
    return UINT64_C(1) << ((63 - __builtin_clzll(size)) / bits * bits);
}

static void shrink_to(Race *race, double longest_ns, uint64_t smallest, int bits) {
    for (uint64_t size = 0; race->expected_ns > longest_ns &&
                            (size = round_down(race->key.size - 1, bits)) >= smallest;) {
        race->expected_ns *= (double)size / (double)race->key.size;
        race->key.size = size;
    }
}

static const Screening *find_screening(const Tuner *tuner, const PointKey *key) {
    FOR_EACH (const Screening, screening, tuner->screenings) {
        if (screening->size == key->size && screening->is_cold == key_is_cold(key)) {
            return screening;
        }
    }
    return nullptr;
}

// Every candidate runs at a power of four, except at sizes so small that their last group counts.
static const Screening *screen(Tuner *tuner, Race race, const ShapeList *candidates) {
    const Policy *policy = &race.remote->policy;
    const uint64_t largest = MIN(race.key.size, tuner->slow_from ? tuner->slow_from - 1 : GIB);
    const uint64_t wanted = race.key.size = largest < 256 * KIB ? largest : round_down(largest, 2);
    if (!find_screening(tuner, &race.key)) {
        race_scout(&race, candidates->items);
        shrink_to(&race, longest_screening_ns, MIB, 2);
        tuner->slow_from = race.key.size < wanted ? 4 * race.key.size : tuner->slow_from;
    }
    if (!find_screening(tuner, &race.key)) {
        Field field = {};
        FOR_EACH (const Shape, shape, *candidates) {
            *LIST_ADD(&field) = (Entrant){*shape, INFINITY, !is_wrong(tuner, shape)};
        }
        race_pass(&race, &field);
        if (policy->is_noisy) {
            narrow(&race, &field, field.count, 1, true);
            race_pass(&race, &field);
        }
        *LIST_ADD(&tuner->screenings) = (Screening){race.key.size, key_is_cold(&race.key), field};
    }
    return find_screening(tuner, &race.key);
}

static Field enter_final(const Tuner *tuner, const Race *race, const Screening *screening) {
    Field field = {};
    FOR_EACH (const Entrant, entrant, screening->field) {
        if (isfinite(entrant->ns) && !is_wrong(tuner, &entrant->shape)) {
            *LIST_ADD(&field) = (Entrant){entrant->shape, entrant->ns, true};
        }
    }
    const bool for_other_size = screening->size < race->key.size;
    narrow(race, &field, final_places[0], (for_other_size ? 3 : 1) * margin_of(race),
           for_other_size);
    // At the edge of a GPU's cache, the default strided kernel can beat every other.
    if (for_other_size && field.count > 0 && !race->remote->policy.is_cpu) {
        field.items[field.count - 1].is_in = true;
    }
    return field;
}

static size_t passes_of(const Race *race) {
    return race->is_thorough || is_erratic(race) ? COUNT_OF(final_places)
           : race->remote->policy.is_noisy       ? 2
                                                 : 1;
}

// nullptr if none can run.
static const Shape *play_off(const Race *race, Field *field) {
    size_t left = narrow(race, field, field->count, INFINITY, false);
    for (size_t pass = 1; left > 1; pass++) {
        FOR_EACH (Entrant, entrant, *field) {
            entrant->ns = pass > 1 ? entrant->ns : INFINITY;
        }
        race_pass(race, field);
        left = narrow(race, field, pass < passes_of(race) ? final_places[pass] : 1, margin_of(race),
                      false);
    }
    FOR_EACH (const Entrant, entrant, *field) {
        if (entrant->is_in) {
            return &entrant->shape;
        }
    }
    return nullptr;
}

// With no shape that works, the point runs `fallback` and fails by itself.
static Shape find_winner(Tuner *tuner, const Race *race, const Screening *screening,
                         Shape fallback) {
    FOR_EACH (const Final, final, tuner->finals) {
        if (final->size == race->key.size && final->is_cold == key_is_cold(&race->key) &&
            final->was_thorough >= race->is_thorough && !is_wrong(tuner, &final->winner)) {
            return final->winner;
        }
    }
    Shape chosen = fallback;
    for (bool searching = true; searching;) {
        Field field = enter_final(tuner, race, screening);
        const Shape *winner = play_off(race, &field);
        // A kernel that skips its work would win.
        searching = winner && !race_prove(race, winner);
        chosen = winner && !searching ? *winner : chosen;
        free(field.items);
    }
    *LIST_ADD(&tuner->finals) =
        (Final){race->key.size, key_is_cold(&race->key), race->is_thorough, chosen};
    return chosen;
}

Shape tuner_choose(Tuner *tuner, RemoteDevice *remote, const Point *point, bool thorough) {
    const PointKey *key = &point->key;
    progress_show("tuning %s (a cold kernel cache compiles each shape once)", key_label(key).text);
    ShapeList candidates = tuning_candidates(key->op, &remote->run->info);
    Race race = {remote, &tuner->wrong, *key, point, .is_thorough = thorough};
    const Screening *screening = screen(tuner, race, &candidates);
    race.key.size = MIN(key->size, MAX(GIB, remote->policy.memory_from));
    race_scout(&race, candidates.items);
    race.is_final = true;
    shrink_to(&race, longest_final_ns, remote->policy.memory_from, 1);
    shrink_to(&race, longest_bearable_ns, screening->size, 1);
    Shape chosen = find_winner(tuner, &race, screening, candidates.items[0]);
    // Narrow vectors cannot index the largest buffers.
    Geometry unused;
    Problem why;
    chosen = geometry_for(key, &chosen, &remote->run->info, &unused, &why) ? chosen
                                                                           : candidates.items[0];
    free(candidates.items);
    return chosen;
}

void tuner_finish(Tuner *tuner, DeviceRun *run, Op op) {
    if (tuner->wrong.shapes.count) {
        notices_add(&run->faults, tuner->wrong.first.kind, op,
                    "the tuner dropped %zu shape%s of %s, such as %s: %s. Report this to the "
                    "driver's maker",
                    tuner->wrong.shapes.count, plural(tuner->wrong.shapes.count), op_names[op],
                    shape_label(tuner->wrong.shapes.items).text, tuner->wrong.first.text);
    }
    FOR_EACH (Screening, screening, tuner->screenings) {
        free(screening->field.items);
    }
    free(tuner->screenings.items);
    free(tuner->finals.items);
    free(tuner->wrong.shapes.items);
}

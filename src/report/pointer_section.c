#include "analysis/pointers.h"
#include "base/units.h"
#include "report/sections.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Where one side wins, for an operation and a timer.
typedef struct {
    Op op;
    Timer timer;
    size_t wins;
    size_t duels; // from its smallest win to its largest
    uint64_t smallest;
    uint64_t largest;
    double least_lead; // as a factor
    double most_lead;
} Wins;

typedef struct {
    Wins sides[2]; // by Winner
    size_t duels;
    size_t undecided;
} Contest;

static Contest contest_of(const DeviceRun *run, Op op, uint32_t streams, Timer timer) {
    DuelList duels = duels_of(run, op, streams, timer);
    const Wins none = {op, timer, .least_lead = INFINITY};
    Contest contest = {{none, none}, .duels = duels.count};
    const Duel *firsts[2] = {nullptr, nullptr};
    FOR_EACH (const Duel, duel, duels) {
        contest.undecided += duel->winner == WINNER_UNKNOWN;
        if (duel->winner > WINNER_MANY) {
            continue;
        }
        Wins *wins = &contest.sides[duel->winner];
        const Duel *first = firsts[duel->winner] = wins->wins++ ? firsts[duel->winner] : duel;
        const double lead = fmax(duel->ratio, 1 / duel->ratio);
        wins->duels = (size_t)(duel - first) + 1;
        wins->smallest = first->one->key.size;
        wins->largest = duel->one->key.size;
        wins->least_lead = fmin(wins->least_lead, lead);
        wins->most_lead = fmax(wins->most_lead, lead);
    }
    free(duels.items);
    return contest;
}

static Label format_lead(double factor) {
    return factor < 1.995 ? label("%.0f%%", 100 * (factor - 1)) : label("%.1f times", factor);
}

static Label format_stretch(const Wins *wins) {
    const Label smallest = format_size_short(wins->smallest);
    return wins->wins == 1
               ? label("at %s", smallest.text)
               : label("%s to %s", smallest.text, format_size_short(wins->largest).text);
}

static void add_wins_cell(Table *table, const Wins *wins) {
    const Label most = format_lead(wins->most_lead);
    const Label least = format_lead(wins->least_lead);
    if (wins->wins == 0) {
        table_cell(table, "nowhere");
        return;
    }
    const bool is_range = strcmp(least.text, most.text) != 0;
    table_cell(table, "%s%s%s, by %s%s%s", format_stretch(wins).text,
               wins->wins < wins->duels ? " " : "",
               wins->wins < wins->duels ? label("(%zu of %zu)", wins->wins, wins->duels).text : "",
               is_range ? least.text : "", is_range ? " to " : "", most.text);
}

void pointers_describe(const DeviceRun *run, Document *document) {
    const uint32_t streams = contest_streams(run);
    Table *table = nullptr;
    for (Op op = 0; op < SWEEP_OP_COUNT && streams; op++) {
        for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
            const Contest contest = contest_of(run, op, streams, timer);
            if (contest.undecided == contest.duels) {
                continue;
            }
            if (!table) {
                document_heading(document, "One pointer (strided) against %u (multi)", streams);
                table = document_table(document);
                table_columns(table, CELL_TEXT, label(",timer,one wins,%u win", streams).text);
            }
            table_cell(table, "%s", op_names[op]);
            table_cell(table, "%s", timer_names[timer]);
            add_wins_cell(table, &contest.sides[WINNER_ONE]);
            add_wins_cell(table, &contest.sides[WINNER_MANY]);
        }
    }
}

static void append_best(char *text, size_t room, const char *subject, const Wins *wins) {
    if (wins->wins) {
        text_append(text, room, " %s up to %s faster (%s, %s, %s).", subject,
                    format_lead(wins->most_lead).text, op_names[wins->op],
                    format_stretch(wins).text, timer_titles[wins->timer]);
    }
}

void pointers_sum_up(const DeviceRun *run, Document *document) {
    const uint32_t streams = contest_streams(run);
    Wins best[2] = {};
    size_t decided = 0;
    for (Op op = 0; op < SWEEP_OP_COUNT && streams; op++) {
        for (Timer timer = 0; timer < TIMER_COUNT; timer++) {
            const Contest contest = contest_of(run, op, streams, timer);
            decided += contest.duels - contest.undecided;
            for (size_t side = 0; side < COUNT_OF(best); side++) {
                const Wins *wins = &contest.sides[side];
                best[side] = wins->most_lead > best[side].most_lead ? *wins : best[side];
            }
        }
    }
    char text[256] = "";
    append_best(text, sizeof text, "One is", &best[WINNER_ONE]);
    append_best(text, sizeof text, label("%u are", streams).text, &best[WINNER_MANY]);
    if (streams) {
        document_line(document, TONE_PLAIN, "One pointer or %u? %s", streams,
                      text[0]   ? text
                      : decided ? "Neither wins beyond the noise, at any size."
                                : "One round cannot tell.");
    }
}

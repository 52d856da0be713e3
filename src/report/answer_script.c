#include "report/answer_script.h"

#include "base/embedded.h"
#include "base/units.h"
#include "os/text.h"

#include <math.h>
#include <stdlib.h>

constexpr int LETTERS = 22;
constexpr int LEFT_OF_PLOTS = 125;
constexpr int BELOW_PLOTS = 90;
constexpr int MOST_RUNS_WITH_ENDS = 8;

// In order of weight. Without a profiler, the host clock's curve is the main one.
typedef enum { STROKE_MAIN, STROKE_SECOND, STROKE_COLD, STROKE_RULE } Stroke;

typedef struct {
    const Script *script;
    const AnswerChart *answer;
    bool is_overlay;
    bool is_first;
    Panel panel;        // its lines are borrowed
    LIST(size_t) looks; // in step with them
    Room room;
} Plot;

static Spot spot_of(const Plot *plot, double x, double y) {
    const Box *frame = &plot->room.frame;
    return (Spot){frame->left + axis_fraction(&plot->panel.x, x) * (frame->right - frame->left),
                  frame->bottom - axis_fraction(&plot->panel.y, y) * (frame->bottom - frame->top)};
}

static Spot size_of(const char *text) {
    return (Spot){0.58 * LETTERS * (double)text_width(text), LETTERS};
}

static Stroke stroke_of(const Line *line) {
    return line->role == LINE_COLD ? STROKE_COLD : line->style == 0 ? STROKE_MAIN : STROKE_SECOND;
}

static void take_lines(Plot *plot, const Panel *panel) {
    FOR_EACH (const Line, line, panel->lines) {
        const Stroke stroke = stroke_of(line);
        // Among many runs, only those curves stay that lead to a figure.
        const bool is_aside =
            stroke == STROKE_SECOND || (stroke == STROKE_COLD && !line->leads_to_memory);
        if (is_aside && plot->answer->captions.count > MOST_ROOMY_RUNS) {
            continue;
        }
        for (size_t i = 0; i < line->marks.count; i++) {
            const Mark *mark = &line->marks.items[i];
            const Mark *before = i && !mark->is_apart ? mark - 1 : mark;
            room_add_line(&plot->room,
                          (Dot){spot_of(plot, before->x, before->y), (int)stroke, true},
                          spot_of(plot, mark->x, mark->y));
        }
        *LIST_ADD(&plot->panel.lines) = *line;
        *LIST_ADD(&plot->looks) = plot->is_overlay ? line->run : panel->op;
    }
    FOR_EACH (const Rule, rule, panel->rules) {
        bool known = false;
        FOR_EACH (const Rule, other, plot->panel.rules) {
            known |= other->level == rule->level;
        }
        if (!known) {
            const Box *frame = &plot->room.frame;
            const double y = spot_of(plot, 1, rule->level).y;
            const Dot start = {{frame->left, y}, STROKE_RULE + (int)plot->panel.rules.count, true};
            room_add_line(&plot->room, start, (Spot){frame->right, y});
            *LIST_ADD(&plot->panel.rules) = *rule;
        }
    }
}

static void write_leader(const Plot *plot, Spot from, Spot to) {
    fprintf(plot->script->out, "set arrow from %s to %s nohead front linecolor rgb grey\n",
            script_place(plot->script, from.x, from.y).text,
            script_place(plot->script, to.x, to.y).text);
}

static void name_kind(Plot *plot, int kind, const char *name) {
    Box box;
    Spot anchor;
    if (!room_place_label(&plot->room, kind, size_of(name), &box, &anchor)) {
        return;
    }
    const Spot edge = {fmin(fmax(anchor.x, box.left), box.right),
                       fmin(fmax(anchor.y, box.top), box.bottom)};
    // Letters are narrower in some fonts, so the text starts from the side of its leader.
    const Alignment align = edge.x >= box.right  ? ALIGN_RIGHT
                            : edge.x <= box.left ? ALIGN_LEFT
                                                 : ALIGN_CENTRE;
    script_write_text(plot->script,
                      &(Text){name, edge.x, (box.top + box.bottom) / 2, LETTERS, .align = align});
    if (kind < STROKE_RULE || hypot(edge.x - anchor.x, edge.y - anchor.y) > LETTERS) {
        write_leader(plot, edge, anchor);
    }
}

static void name_curves(Plot *plot) {
    bool has_profiler = false;
    bool has_cold_curve = false;
    FOR_EACH (const Line, line, plot->panel.lines) {
        has_profiler |= line->role == LINE_PROFILER;
        has_cold_curve |= line->role == LINE_COLD && line->marks.count > 1;
    }
    for (size_t i = 0; i < MIN(plot->panel.rules.count, MOST_RUNS_WITH_ENDS); i++) {
        name_kind(plot, STROKE_RULE + (int)i, plot->panel.rules.items[i].name.text);
    }
    const char *timer = timer_titles[has_profiler ? TIMER_PROFILER : TIMER_HOST];
    const char *data = plot->is_overlay                        ? ""
                       : plot->answer->captions.items->is_cold ? "cold data, "
                       : has_cold_curve                        ? "warm data, "
                                                               : "";
    name_kind(plot, STROKE_MAIN, label("%s%s", data, timer).text);
    name_kind(plot, STROKE_COLD, has_cold_curve ? "cold data" : "added points");
    name_kind(plot, STROKE_SECOND, timer_titles[TIMER_HOST]);
}

static void write_fixed(Plot *plot, const char *text, double middle, double y, const char *colour) {
    const double half = size_of(text).x / 2;
    *LIST_ADD(&plot->room.taken) =
        (Box){middle - half, y - LETTERS / 2.0, middle + half, y + LETTERS / 2.0};
    script_write_text(plot->script,
                      &(Text){text, middle, y, LETTERS, colour, .align = ALIGN_CENTRE});
}

static void shade_cache(Plot *plot) {
    const Box *frame = &plot->room.frame;
    const AnswerChart *answer = plot->answer;
    // A point of that very size counts as memory, so the shade ends a little before it.
    const double end = fmin(spot_of(plot, (double)answer->memory_from / 1.1, 0).x, frame->right);
    if (end <= frame->left) {
        return;
    }
    fprintf(plot->script->out,
            "set object rectangle from %s to %s behind fillcolor rgb 0xe9edf2 fillstyle solid "
            "noborder\n",
            script_place(plot->script, frame->left, frame->top).text,
            script_place(plot->script, end, frame->bottom).text);
    const Label sized = label("the %s cache can help here", format_size(answer->cache_bytes).text);
    const char *const names[] = {answer->cache_bytes ? sized.text : "a cache may help here",
                                 "cache"};
    const char *name = names[size_of(names[0]).x > end - frame->left];
    if (size_of(name).x < end - frame->left) {
        write_fixed(plot, name, (frame->left + end) / 2, frame->top + LETTERS, "grey");
    }
    if (size_of("memory").x < frame->right - end) {
        write_fixed(plot, "memory", (frame->right + end) / 2, frame->top + LETTERS, "grey");
    }
}

static void mark_failures(Plot *plot) {
    const size_t count = plot->answer->failures.count;
    const Box *frame = &plot->room.frame;
    double last_x = NAN;
    FOR_EACH (const Mark, failure, plot->answer->failures) {
        last_x = spot_of(plot, failure->x, 0).x;
        fprintf(
            plot->script->out,
            "set label \"\" at %s front point pointtype 2 pointsize 2.5 * point_size linewidth 3 "
            "linecolor rgb alarm\n",
            script_place(plot->script, last_x, frame->bottom - 16).text);
    }
    if (count) {
        Label ops = {""};
        for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
            if (plot->answer->failed_ops & BIT(op)) {
                TEXT_APPEND(ops.text, "%s %s", ops.text[0] ? "," : "", op_names[op]);
            }
        }
        const Label text = label("%zu point%s failed: %s", count, plural(count), ops.text);
        const double half = size_of(text.text).x / 2;
        write_fixed(plot, text.text, fmax(fmin(last_x, frame->right - half), frame->left + half),
                    frame->bottom - 46, "alarm");
    }
}

typedef struct {
    size_t look;
    Spot at;
} End;

static int topmost_first(const void *a, const void *b) {
    const double left = ((const End *)a)->at.y;
    const double right = ((const End *)b)->at.y;
    return (left > right) - (left < right);
}

// Beside the plot, level with the end of each operation's or run's curves.
static void name_ends(const Plot *plot) {
    End by_look[MOST_RUNS_IN_CHART] = {};
    for (size_t i = 0; i < plot->looks.count; i++) {
        const Line *line = &plot->panel.lines.items[i];
        const Mark *last = &line->marks.items[line->marks.count - 1];
        const End end = {plot->looks.items[i], spot_of(plot, last->x, last->y)};
        by_look[end.look] = end.at.x > by_look[end.look].at.x ? end : by_look[end.look];
    }
    End ends[MOST_RUNS_IN_CHART];
    size_t count = 0;
    for (size_t look = 0; look < COUNT_OF(by_look); look++) {
        ends[count] = by_look[look];
        count += by_look[look].at.x > 0;
    }
    qsort(ends, count, sizeof *ends, topmost_first);
    double heights[MOST_RUNS_IN_CHART] = {};
    for (size_t i = 0; i < count; i++) {
        heights[i] = ends[i].at.y;
    }
    const Box *frame = &plot->room.frame;
    spread_apart(heights, count, 1.4 * LETTERS, frame->top, frame->bottom);
    for (size_t i = 0; i < count && count <= MOST_RUNS_WITH_ENDS; i++) {
        const Caption *caption = &plot->answer->captions.items[plot->is_overlay ? ends[i].look : 0];
        const double gbps = caption->gbps[plot->is_overlay ? plot->panel.op : ends[i].look];
        const Label name = label("%s %s", plot->is_overlay ? "" : op_names[ends[i].look],
                                 isnan(gbps) ? "" : format_figure(gbps).text);
        answer_write_marker(plot->script, ends[i].look, (Spot){frame->right + 18, heights[i]});
        script_write_text(plot->script, &(Text){name.text, frame->right + 34, heights[i], LETTERS,
                                                .is_bold = !plot->is_overlay});
    }
}

static void write_lines(const Plot *plot) {
    FILE *out = plot->script->out;
    const Panel *panel = &plot->panel;
    fprintf(out,
            "is_first = %d; letters = %d; lines = %zu; rules = %zu\n"
            "array looks[lines]; array strokes[lines]; array levels[rules + 1] = [0]\n",
            plot->is_first, LETTERS, panel->lines.count, panel->rules.count);
    for (size_t i = 0; i < plot->looks.count; i++) {
        fprintf(out, "looks[%zu] = %zu; strokes[%zu] = %d\n", i + 1, plot->looks.items[i], i + 1,
                stroke_of(&panel->lines.items[i]));
    }
    for (size_t i = 0; i < panel->rules.count; i++) {
        fprintf(out, "levels[%zu] = %.6e\n", i + 1, panel->rules.items[i].level);
    }
    script_write_points(plot->script, panel);
    fputs(embedded_text("plots/answer.gp"), out);
}

static void write_plot(Plot plot, const Panel *panels, size_t count) {
    const Box *frame = &plot.room.frame;
    const double middle = (frame->left + frame->right) / 2;
    plot.panel = (Panel){.op = panels->op, .x = panels->x, .y = panels->y};
    for (size_t i = 0; i < count; i++) {
        take_lines(&plot, &panels[i]);
    }
    shade_cache(&plot);
    if (plot.is_first) {
        mark_failures(&plot);
        name_curves(&plot);
    }
    name_ends(&plot);
    if (plot.is_overlay) {
        script_write_text(plot.script, &(Text){op_names[panels->op], middle, frame->top - LETTERS,
                                               26, nullptr, ALIGN_CENTRE, true});
    }
    script_write_text(plot.script, &(Text){panels->x_name, middle, frame->bottom + 64, LETTERS,
                                           .align = ALIGN_CENTRE});
    // Narrow plots have room for every other size.
    for (size_t i = 0; plot.is_overlay && i < panels->x.tick_count; i += 2) {
        plot.panel.x.ticks[i / 2] = panels->x.ticks[i];
        plot.panel.x.tick_count = i / 2 + 1;
    }
    script_set_margins(plot.script, frame);
    script_set_axis(plot.script, 'x', &plot.panel.x);
    script_set_axis(plot.script, 'y', &plot.panel.y);
    write_lines(&plot);
    free(plot.panel.lines.items);
    free(plot.panel.rules.items);
    free(plot.looks.items);
    room_free(&plot.room);
}

void answer_script_write(const Sheet *sheet, const Script *script) {
    const AnswerChart *answer = &sheet->answer;
    const bool is_overlay = answer->captions.count > 1;
    const size_t plots = is_overlay ? answer->panels.count : 1;
    const double top = answer_title_write(sheet, script);
    const double width = (script->width - LEFT_OF_PLOTS) / (double)plots;
    for (size_t i = 0; i < plots; i++) {
        const double left = LEFT_OF_PLOTS + (double)i * width;
        const Box frame = {left, top, left + width - (is_overlay ? 115 : 210),
                           ANSWER_HEIGHT - BELOW_PLOTS};
        write_plot((Plot){script, answer, is_overlay, i == 0, .room.frame = frame},
                   answer->panels.items + i, answer->panels.count / plots);
    }
}

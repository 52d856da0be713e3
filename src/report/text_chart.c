#include "report/text_chart.h"

#include "base/units.h"
#include "os/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A Braille character has two dots across and four down.
constexpr int COLUMNS = 68;
constexpr int ROWS = 12;
constexpr int ACROSS = 2;
constexpr int DOWN = 4;
constexpr int NAME_COLUMNS = 8;
constexpr int CELLS_BETWEEN_MARKERS = 4;
constexpr int NO_LOOK = -1;

static const char *const markers[] = {"●", "□", "▲", "◇", "■", "○", "▼", "△", "◆", "▽", "◀", "▷",
                                      "▶", "◁", "★", "☆", "◐", "◑", "◒", "◓", "◧", "◨", "◩", "◪"};
static_assert(COUNT_OF(markers) >= MOST_RUNS_IN_CHART, "each run needs a marker");
static const char *const colours[] = {"34", "31", "32", "35", "33", "36", "94", "91"};

typedef struct {
    uint8_t dots;
    int look;   // of the last line through it
    int marker; // the same, of the last that has a point here
} Cell;

typedef struct {
    const Panel *panel;
    bool colour;
    Cell cells[ROWS][COLUMNS];
} Canvas;

static int step_on(const Axis *axis, double value, int steps) {
    return (int)fmax(fmin(round(axis_fraction(axis, value) * (steps - 1)), steps - 1), 0);
}

static int dot_x(const Canvas *canvas, double x) {
    return step_on(&canvas->panel->x, x, COLUMNS * ACROSS);
}

static int dot_y(const Canvas *canvas, double y) {
    return ROWS * DOWN - 1 - step_on(&canvas->panel->y, y, ROWS * DOWN);
}

static Cell *put_dot(Canvas *canvas, int x, int y, int look) {
    static const uint8_t bits[DOWN][ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    Cell *cell = &canvas->cells[y / DOWN][x / ACROSS];
    cell->dots |= bits[y % DOWN][x % ACROSS];
    cell->look = look;
    return cell;
}

// A run's first line is solid, and its others are dotted.
static void draw_line(Canvas *canvas, const Line *line, int look) {
    int marked_at = -COLUMNS;
    for (size_t i = 0; i < line->marks.count; i++) {
        const Mark *mark = &line->marks.items[i];
        const Mark *before = i && !mark->is_apart ? mark - 1 : mark;
        const int x = dot_x(canvas, mark->x);
        const int y = dot_y(canvas, mark->y);
        const int across = x - dot_x(canvas, before->x);
        const int down = y - dot_y(canvas, before->y);
        const int steps = MAX(MAX(abs(across), abs(down)), 1);
        for (int step = 0; step < steps; step += line->style ? 2 : 1) {
            put_dot(canvas, x - (int)lround((double)across * step / steps),
                    y - (int)lround((double)down * step / steps), look);
        }
        if (x / ACROSS - marked_at >= CELLS_BETWEEN_MARKERS) {
            put_dot(canvas, x, y, look)->marker = look;
            marked_at = x / ACROSS;
        }
    }
}

static void write_in_colour(const Canvas *canvas, int look, const char *text, FILE *out) {
    if (canvas->colour && look != NO_LOOK) {
        fprintf(out, "\033[%sm%s\033[0m", colours[(size_t)look % COUNT_OF(colours)], text);
    } else {
        fputs(text, out);
    }
}

static const char *marker_of(int look) {
    return markers[(size_t)look % COUNT_OF(markers)];
}

static void write_row(const Canvas *canvas, int row, FILE *out) {
    const Axis *axis = &canvas->panel->y;
    Label name = {""};
    for (size_t i = 0; i < axis->tick_count; i++) {
        name = dot_y(canvas, axis->ticks[i]) / DOWN == row ? axis_tick_name(axis, i) : name;
    }
    fprintf(out, "%*s %s", NAME_COLUMNS - 1, name.text, name.text[0] ? "┤" : "│");
    int spaces = 0;
    for (const Cell *cell = canvas->cells[row]; cell < canvas->cells[row] + COLUMNS; cell++) {
        // U+2800 and its dots, in UTF-8.
        const char braille[] = {'\xe2', (char)(0xa0 | cell->dots >> 6),
                                (char)(0x80 | (cell->dots & 0x3f)), '\0'};
        const bool is_marked = cell->marker != NO_LOOK;
        spaces += !cell->dots;
        if (cell->dots) {
            fprintf(out, "%*s", spaces, "");
            write_in_colour(canvas, is_marked ? cell->marker : cell->look,
                            is_marked ? marker_of(cell->marker) : braille, out);
            spaces = 0;
        }
    }
    fputc('\n', out);
}

static void write_x_axis(const Canvas *canvas, FILE *out) {
    const Axis *axis = &canvas->panel->x;
    char names[NAME_COLUMNS + COLUMNS + sizeof(Label)];
    bool has_tick[COLUMNS] = {false};
    size_t end = 0;
    memset(names, ' ', sizeof names);
    for (size_t i = 0; i < axis->tick_count; i++) {
        const Label name = axis_tick_name(axis, i);
        const size_t length = strlen(name.text);
        const size_t column = (size_t)dot_x(canvas, axis->ticks[i]) / ACROSS;
        const size_t start = NAME_COLUMNS + 1 + column - MIN(length / 2, NAME_COLUMNS);
        has_tick[column] = true;
        memcpy(names + start, name.text, length);
        end = MAX(end, start + length);
    }
    fprintf(out, "%*s└", NAME_COLUMNS, "");
    for (size_t column = 0; column < COLUMNS; column++) {
        fputs(has_tick[column] ? "┬" : "─", out);
    }
    fprintf(out, "\n%.*s\n", (int)end, names);
}

static void write_key(const Canvas *canvas, int look, const char *sample, const char *name,
                      size_t *column, FILE *out) {
    const size_t width = text_width(sample) + 1 + text_width(name);
    const bool wraps = *column > 0 && *column + 3 + width > NARROW_COLUMNS;
    const int gap = *column && !wraps ? 3 : NAME_COLUMNS;
    fprintf(out, "%s%*s", wraps ? "\n" : "", gap, "");
    write_in_colour(canvas, look, sample, out);
    fprintf(out, " %s", name);
    *column = (wraps ? 0 : *column) + (size_t)gap + width;
}

// Where there are too many lines to follow, each run keeps its first.
static Panel thinned(const Panel *panel) {
    Panel thin = *panel;
    thin.lines = (LineList){};
    const bool is_overlay =
        panel->lines.items->run != panel->lines.items[panel->lines.count - 1].run;
    FOR_EACH (const Line, line, panel->lines) {
        if (!is_overlay || line->style == 0 || panel->lines.count <= COUNT_OF(colours)) {
            *LIST_ADD(&thin.lines) = *line;
        }
    }
    return thin;
}

static void write_panel(const Panel *whole, bool colour, FILE *out) {
    const Panel thin = thinned(whole);
    const Panel *panel = &thin;
    Canvas canvas = {panel, .colour = colour};
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        canvas.cells[i / COLUMNS][i % COLUMNS] = (Cell){0, NO_LOOK, NO_LOOK};
    }
    FOR_EACH (const Rule, rule, panel->rules) {
        for (int x = 0; x < COLUMNS * ACROSS; x += 2 * ACROSS) {
            put_dot(&canvas, x, dot_y(&canvas, rule->level), NO_LOOK);
        }
    }
    for (size_t i = panel->lines.count; i-- > 0;) {
        draw_line(&canvas, &panel->lines.items[i], (int)i);
    }
    fprintf(out, "\n%s: %s against %s\n", panel->title.text, panel->y_name, panel->x_name);
    for (int row = 0; row < ROWS; row++) {
        write_row(&canvas, row, out);
    }
    write_x_axis(&canvas, out);
    size_t column = 0;
    for (size_t i = 0; i < panel->lines.count; i++) {
        write_key(&canvas, (int)i, marker_of((int)i), panel->lines.items[i].name, &column, out);
    }
    FOR_EACH (const Rule, rule, panel->rules) {
        write_key(&canvas, NO_LOOK, "⠂ ⠂", rule->name.text, &column, out);
    }
    fputc('\n', out);
    free(thin.lines.items);
}

static void write_caption(const Caption *caption, FILE *out) {
    fprintf(out, "%s%sVerdict: %s; %s\n", caption->name, caption->name[0] ? ": " : "",
            verdict_names[caption->verdict.kind], caption_figures(caption, true).text);
}

void text_chart_write(const Sheet *sheet, bool colour, FILE *out) {
    const AnswerChart *answer = &sheet->answer;
    fprintf(out, "%s\n", sheet->title);
    for (size_t i = 0; answer->panels.count && i < answer->captions.count; i++) {
        write_caption(&answer->captions.items[i], out);
    }
    FOR_EACH (const Panel, panel, answer->panels) {
        write_panel(panel, colour, out);
    }
    FOR_EACH (const Panel, panel, sheet->panels) {
        // The answer's panels are those of the size chart.
        if (!answer->panels.count || panel->chart != answer->panels.items->chart) {
            write_panel(panel, colour, out);
        }
    }
}

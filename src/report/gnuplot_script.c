// Sets the variables that the templates in plots/ draw from.
#include "base/embedded.h"
#include "os/text.h"
#include "report/answer_script.h"
#include "report/gnuplot.h"

#include <math.h>
#include <string.h>

// In pixels. Each legend has its own room under its panel, so it never covers data.
constexpr int PANEL_WIDTH = 550;
constexpr int SHEET_TITLE = 40;
constexpr int ABOVE_PLOT = 40;
constexpr int PLOT_HEIGHT = 250;
constexpr int BELOW_PLOT = 68;
constexpr int LEGEND_LINE = 19;
constexpr int LEGEND_SAMPLE = 40;
constexpr int BELOW_LEGEND = 12;
constexpr int LEFT_OF_PLOT = 90;
constexpr int RIGHT_OF_PLOT = 80;
constexpr int WHOLE_WIDTH = 1600;

typedef struct {
    size_t columns;
    int panel_width;
    int top; // of the panels
} Grid;

static void write_axes(const Panel *panel, const Script *script) {
    script_assign(script, "title_text", panel->title.text);
    script_assign(script, "x_text", panel->x_name);
    script_assign(script, "y_text", panel->y_name);
    script_set_axis(script, 'x', &panel->x);
    script_set_axis(script, 'y', &panel->y);
    fprintf(script->out, "peak = %.6e; y_max = %.6e\n",
            isnan(panel->peak) || panel->y.is_logarithmic ? 0 : panel->peak, panel->y.max);
}

static void write_lines(const Sheet *sheet, const Panel *panel, const Script *script) {
    FILE *out = script->out;
    fprintf(out, "lines = %zu; rules = %zu\n", panel->lines.count, panel->rules.count);
    fputs("array names[lines]; array colours[lines]; array dashes[lines]; array marks[lines]\n"
          "array levels[rules + 1]; array rule_names[rules + 1] = [\"\"]\n",
          out);
    for (size_t i = 0; i < panel->lines.count; i++) {
        const Line *line = &panel->lines.items[i];
        // With several runs, colour and marker say which run, and the dash which line of it.
        const size_t look = sheet->run_count > 1 ? line->run : line->style;
        fprintf(out, "colours[%zu] = %zu; marks[%zu] = %zu; dashes[%zu] = %zu; ", i + 1, look,
                i + 1, look, i + 1, line->style);
        script_assign(script, label("names[%zu]", i + 1).text, line->name);
    }
    for (size_t i = 0; i < panel->rules.count; i++) {
        fprintf(out, "levels[%zu] = %.6e; ", i + 1, panel->rules.items[i].level);
        script_assign(script, label("rule_names[%zu]", i + 1).text,
                      panel->rules.items[i].name.text);
    }
    fprintf(out,
            "dates = %zu; array moments[dates + 1] = [0]; array date_names[dates + 1] = [\"\"]\n",
            panel->dates.count);
    for (size_t i = 0; i < panel->dates.count; i++) {
        fprintf(out, "moments[%zu] = %.9e; ", i + 1, panel->dates.items[i].level);
        script_assign(script, label("date_names[%zu]", i + 1).text,
                      panel->dates.items[i].name.text);
    }
    fprintf(out, "mark_size = point_size * %g\n", panel->x.is_date ? 0.4 : 1);
    script_write_points(script, panel);
}

static int row_height(const Sheet *sheet, size_t first, size_t columns) {
    size_t entries = 0;
    for (size_t i = first; i < first + columns && i < sheet->panels.count; i++) {
        entries =
            MAX(entries, sheet->panels.items[i].lines.count + sheet->panels.items[i].rules.count);
    }
    return ABOVE_PLOT + PLOT_HEIGHT + BELOW_PLOT + LEGEND_LINE * (int)entries + BELOW_LEGEND;
}

// With a column for each operation, every row is one chart. A sheet of few panels is enlarged.
static Grid lay_out(const Sheet *sheet, Script *script) {
    const bool has_answer = sheet->answer.panels.count > 0;
    const bool is_page = sheet->title[0] != '\0';
    size_t in_first_chart = 0;
    FOR_EACH (const Panel, panel, sheet->panels) {
        in_first_chart += panel->chart == sheet->panels.items->chart;
    }
    const bool in_pairs = in_first_chart == 2 || sheet->panels.count == 4;
    Grid grid = {.columns = in_pairs              ? 2
                            : in_first_chart == 4 ? 4
                                                  : MIN(MAX(sheet->panels.count, 1), 3),
                 .top = has_answer ? ANSWER_HEIGHT
                        : is_page  ? SHEET_TITLE
                                   : 0};
    const int least_width = has_answer ? WHOLE_WIDTH : is_page ? WHOLE_WIDTH / 2 : 0;
    grid.panel_width = MAX(PANEL_WIDTH, least_width / (int)grid.columns);
    script->width = grid.panel_width * (int)grid.columns;
    script->height = grid.top;
    script->zoom = is_page ? fmax((double)WHOLE_WIDTH / script->width, 1) : 1;
    for (size_t first = 0; first < sheet->panels.count; first += grid.columns) {
        script->height += row_height(sheet, first, grid.columns);
    }
    return grid;
}

// Long names get smaller letters, and so stay under their own panel.
static double legend_letters(const Panel *panel, int width) {
    size_t longest = 1;
    FOR_EACH (const Line, line, panel->lines) {
        longest = MAX(longest, text_width(line->name));
    }
    return fmin(13, (width - LEFT_OF_PLOT) / (0.66 * (double)longest));
}

static void write_panels(const Sheet *sheet, Grid grid, const Script *script) {
    if (sheet->answer.panels.count == 0) {
        script_write_text(script, &(Text){sheet->title, script->width / 2.0, 0.55 * SHEET_TITLE, 15,
                                          .align = ALIGN_CENTRE});
    }
    for (size_t i = 0; i < sheet->panels.count; i++) {
        const int left = grid.panel_width * (int)(i % grid.columns);
        grid.top += i && !left ? row_height(sheet, i - grid.columns, grid.columns) : 0;
        const Box plot = {left + LEFT_OF_PLOT, grid.top + ABOVE_PLOT,
                          left + grid.panel_width - RIGHT_OF_PLOT,
                          grid.top + ABOVE_PLOT + PLOT_HEIGHT};
        script_set_margins(script, &plot);
        fprintf(script->out,
                "small = regular(%.3g); legend_x = %.5f; legend_y = %.5f\n"
                "sample = %.5f; legend_step = %.5f\n",
                legend_letters(&sheet->panels.items[i], grid.panel_width),
                (left + LEFT_OF_PLOT / 3.0) / script->width,
                1 - (plot.bottom + BELOW_PLOT + LEGEND_LINE / 2.0) / script->height,
                (double)LEGEND_SAMPLE / script->width, (double)LEGEND_LINE / script->height);
        write_axes(&sheet->panels.items[i], script);
        write_lines(sheet, &sheet->panels.items[i], script);
        fputs(embedded_text("plots/panel.gp"), script->out);
    }
}

// Each terminal has units of its own for fonts and markers.
static void write_terminal(const Script *script, Format format) {
    const double width = script->width * script->zoom;
    const double height = script->height * script->zoom;
    const double font_unit = format == FORMAT_PNG ? 0.73 : format == FORMAT_PDF ? 0.92 : 1;
    const char *family = script->for_svg ? "sans-serif" : "sans";
    fprintf(script->out, "set terminal %s noenhanced font \"%s,%.4g\" linewidth %.4g ",
            gnuplot_terminal(format), family, 13 * font_unit * script->zoom, script->zoom);
    if (format == FORMAT_PDF) {
        fprintf(script->out, "size %.3f, %.3f\n", width / 96, height / 96);
    } else {
        fprintf(script->out, "size %.0f, %.0f %sbackground \"white\"\n", width, height,
                script->for_svg ? "dynamic " : "");
    }
    fprintf(script->out, "family = \"%s\"; font_unit = %.4g; point_size = %.4g\n", family,
            font_unit * script->zoom,
            script->zoom * (format == FORMAT_PNG   ? 0.9
                            : format == FORMAT_PDF ? 0.4
                                                   : 0.65));
}

void gnuplot_write_script(const Sheet *sheet, Format format, FILE *out) {
    Script script = {out, .for_svg = strcmp(gnuplot_terminal(format), "svg") == 0};
    const Grid grid = lay_out(sheet, &script);
    fputs("# Written by bwsweep. To draw it: gnuplot THIS_FILE > chart.svg\n", out);
    write_terminal(&script, format);
    fputs("set multiplot\n", out);
    if (sheet->answer.panels.count) {
        fputs(embedded_text("plots/style.gp"), out);
        answer_script_write(sheet, &script);
        fputs("reset\n", out);
    }
    if (sheet->panels.count) {
        fputs(embedded_text("plots/style.gp"), out);
        write_panels(sheet, grid, &script);
    }
    fputs("unset multiplot\n", out);
}

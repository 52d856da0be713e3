#include "base/units.h"
#include "os/text.h"
#include "report/answer_script.h"

#include <math.h>
#include <string.h>

constexpr int MARGIN = 40;
constexpr int FIRST_LINE = 48;

static const char *colour_of(const Caption *caption) {
    return caption->has_fault || caption->verdict.kind == VERDICT_LOW ? "alarm"
           : caption->verdict.kind == VERDICT_NORMAL                  ? "good"
                                                                      : "grey";
}

void answer_write_marker(const Script *script, size_t look, Spot at) {
    fprintf(script->out,
            "set label \"\" at %s front point pointtype solid(%zu) pointsize 2 * point_size "
            "linecolor rgb colour(%zu)\n",
            script_place(script, at.x, at.y).text, look, look);
}

// The driver, and the first clause of a verdict that needs explaining.
static void write_second_line(const Sheet *sheet, const Script *script, double y) {
    const Caption *caption = sheet->answer.captions.items;
    const char *driver = sheet->title + strlen(sheet->device);
    const char *text = caption->verdict.text;
    const char *stop = strstr(text, ". ");
    const size_t length = MIN(stop ? (size_t)(stop - text) : strlen(text) - 1, strcspn(text, "(;"));
    const Label reason = !caption->has_peak && !caption->has_fault
                             ? label("its advertised speed is unknown")
                             : shortened(label("%.*s", (int)length, text).text, 76);
    script_write_text(script,
                      &(Text){driver + strspn(driver, ", "), MARGIN, y, 20, .colour = "grey"});
    if (caption->verdict.kind != VERDICT_NORMAL) {
        script_write_text(script, &(Text){reason.text, script->width - MARGIN, y, 22,
                                          colour_of(caption), .align = ALIGN_RIGHT});
    }
}

static double write_for_one_run(const Sheet *sheet, const Script *script) {
    constexpr int SECOND_LINE = 92;
    constexpr int FIGURE_LINE = 140;
    const Caption *caption = sheet->answer.captions.items;
    script_write_text(script,
                      &(Text){label("Verdict: %s", verdict_names[caption->verdict.kind]).text,
                              script->width - MARGIN, FIRST_LINE, 38, colour_of(caption),
                              ALIGN_RIGHT, true});
    write_second_line(sheet, script, SECOND_LINE);
    size_t columns = 0;
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        columns += isnan(caption->gbps[op]) ? 0 : 1;
    }
    columns = MAX(columns, 3);
    double x = MARGIN;
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        if (isnan(caption->gbps[op])) {
            continue;
        }
        Label figure = label("%s %s GB/s", op_names[op], format_figure(caption->gbps[op]).text);
        if (caption->is_cache[op]) {
            TEXT_APPEND(figure.text, ", from cache");
        } else if (!isnan(caption->percent[op])) {
            TEXT_APPEND(figure.text, ", %.0f%% of peak",
                        floor(share_as_shown(caption->percent[op])));
        }
        answer_write_marker(script, op, (Spot){x + 10, FIGURE_LINE});
        script_write_text(
            script, &(Text){figure.text, x + 30, FIGURE_LINE, .size = 81.0 / (double)columns});
        x += (script->width - 2 * MARGIN) / (double)columns;
    }
    return FIGURE_LINE + 38;
}

// These rows are also the only legend.
static double write_for_several_runs(const Sheet *sheet, const Script *script) {
    const size_t count = sheet->answer.captions.count;
    const bool roomy = count <= MOST_ROOMY_RUNS;
    const size_t rows = roomy ? count : (count + 1) / 2;
    const double width = (script->width - 2 * MARGIN) / (roomy ? 1.0 : 2.0);
    const double size = roomy ? 24 : count <= 3 * (size_t)MOST_ROOMY_RUNS ? 17 : 14;
    size_t longest = 0;
    FOR_EACH (const Caption, caption, sheet->answer.captions) {
        longest = MAX(longest, text_width(caption->name));
    }
    const double name_room =
        fmin(0.7 * size * (double)longest, width - (roomy ? 36 : 21) * size - 50);
    const double name_size = fmin(size, name_room / (0.66 * (double)MAX(longest, 1)));
    for (size_t i = 0; i < count; i++) {
        const Caption *caption = &sheet->answer.captions.items[i];
        const double x = MARGIN + (i < rows ? 0 : width);
        const double y = 100 + 1.5 * size * (double)(i < rows ? i : i - rows);
        answer_write_marker(script, i, (Spot){x + 10, y});
        script_write_text(script, &(Text){caption->name, x + 30, y, .size = name_size});
        script_write_text(script, &(Text){verdict_names[caption->verdict.kind], x + 50 + name_room,
                                          y, size, colour_of(caption), .is_bold = true});
        script_write_text(script, &(Text){caption_figures(caption, roomy).text,
                                          x + 50 + name_room + 7.5 * size, y, .size = size});
    }
    if (!roomy) {
        Label ops = {""};
        FOR_EACH (const Panel, panel, sheet->answer.panels) {
            TEXT_APPEND(ops.text, "%s %s", ops.text[0] ? "," : "", op_names[panel->op]);
        }
        script_write_text(script,
                          &(Text){label("%s in GB/s", ops.text).text, script->width - MARGIN,
                                  100 - 1.3 * size, size, "grey", .align = ALIGN_RIGHT});
    }
    return 100 + 1.5 * size * (double)rows + 40;
}

double answer_title_write(const Sheet *sheet, const Script *script) {
    const bool is_alone = sheet->answer.captions.count == 1;
    const char *title = is_alone ? sheet->device : sheet->title;
    // A long name gets smaller letters, and so never meets the verdict.
    const double room = script->width - 2 * MARGIN - (is_alone ? 480 : 0);
    const double size = fmin(38, room / (0.72 * (double)MAX(text_width(title), 1)));
    script_write_text(script, &(Text){title, MARGIN, FIRST_LINE, size, .is_bold = true});
    return is_alone ? write_for_one_run(sheet, script) : write_for_several_runs(sheet, script);
}

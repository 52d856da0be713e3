#include "report/script.h"

#include <ctype.h>
#include <string.h>

// Octal escapes leave gnuplot's scanner no quote, backquote or @ to act on. One that starts with 0
// takes four digits, and any other three.
static void write_string(const char *text, const Script *script) {
    fputc('"', script->out);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        // The svg terminal escapes neither the end of "]]>" nor a "&#x", which therefore can.
        if (script->for_svg && (*byte == '>' || (*byte == '&' && byte[1] == '#'))) {
            fprintf(script->out, "&#x%x;", *byte);
        } else if (*byte >= 0x80 || isalnum(*byte) || strchr(" .,:-+/()%", *byte)) {
            fputc(*byte, script->out);
        } else {
            fprintf(script->out, *byte < 0100 ? "\\%04o" : "\\%03o", *byte);
        }
    }
    fputc('"', script->out);
}

void script_assign(const Script *script, const char *name, const char *text) {
    fprintf(script->out, "%s = ", name);
    write_string(text, script);
    fputc('\n', script->out);
}

Label script_place(const Script *script, double x, double y) {
    return label("screen %.5f, screen %.5f", x / script->width, 1 - y / script->height);
}

void script_write_text(const Script *script, const Text *text) {
    static const char *const alignments[] = {"left", "center", "right"};
    fputs("set label ", script->out);
    write_string(text->text, script);
    fprintf(script->out, " at %s %s front font %s(%g) textcolor rgb %s\n",
            script_place(script, text->x, text->y).text, alignments[text->align],
            text->is_bold ? "bold" : "regular", text->size, text->colour ? text->colour : "ink");
}

void script_set_margins(const Script *script, const Box *plot) {
    fprintf(script->out,
            "\nset lmargin at screen %.5f; set rmargin at screen %.5f\n"
            "set tmargin at screen %.5f; set bmargin at screen %.5f\n",
            plot->left / script->width, plot->right / script->width, 1 - plot->top / script->height,
            1 - plot->bottom / script->height);
}

void script_set_axis(const Script *script, char name, const Axis *axis) {
    // The range first, or a logarithmic scale would meet the last panel's zero.
    fprintf(script->out, "unset logscale %c; set %crange [%.9e:%.9e]\n", name, name, axis->min,
            axis->max);
    if (axis->is_logarithmic) {
        fprintf(script->out, "set logscale %c\n", name);
    }
    fprintf(script->out, "set %ctics (", name);
    for (size_t i = 0; i < axis->tick_count; i++) {
        fprintf(script->out, "%s\"%s\" %.9e", i ? ", " : "", axis_tick_name(axis, i).text,
                axis->ticks[i]);
    }
    fputs(")\n", script->out);
}

void script_write_points(const Script *script, const Panel *panel) {
    fputs("$points << END\n", script->out);
    FOR_EACH (const Line, line, panel->lines) {
        FOR_EACH (const Mark, mark, line->marks) {
            fprintf(script->out, "%s%.0f %.6g %.6g %.6g\n", mark->is_apart ? "\n" : "", mark->x,
                    mark->y, mark->low, mark->high);
        }
        fputs("\n\n", script->out);
    }
    fputs("END\n", script->out);
}

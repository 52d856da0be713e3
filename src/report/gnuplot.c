#include "report/gnuplot.h"

#include "os/program.h"

#include "os/text.h"
#include <stdlib.h>

const char *gnuplot_terminal(Format format) {
    return format == FORMAT_PNG   ? "pngcairo"
           : format == FORMAT_PDF ? "pdfcairo"

                                  : "svg";
}

// -d leaves the user's own settings out. Named as a file, the script stops at its first error.
static bool run_gnuplot(const char *script, FILE *out, Problem *problem) {
    char *const arguments[] = {(char[]){"gnuplot"}, (char[]){"-d"}, (char[]){"/dev/stdin"},
                               nullptr};
    return program_filter(arguments, script, out, problem);
}

bool gnuplot_can_draw(Format format, Problem *problem) {
    const char *terminal = gnuplot_terminal(format);
    if (format == FORMAT_GNUPLOT ||
        run_gnuplot(label("set terminal %s", terminal).text, nullptr, problem)) {
        return true;
    }
    return fail(
        problem, PROBLEM_USAGE,
        "drawing needs gnuplot with its %s terminal (%.200s). Install the package gnuplot-nox or "
        "gnuplot, or write a .gp script and draw it elsewhere",
        terminal, label("%s", problem->text).text);
}

bool gnuplot_draw(const Sheet *sheet, Format format, FILE *out, Problem *problem) {
    if (format == FORMAT_GNUPLOT) {
        gnuplot_write_script(sheet, format, out);
        return true;
    }
    Bytes script = {};
    FILE *memory = bytes_open(&script);
    gnuplot_write_script(sheet, format, memory);
    fclose(memory);
    const bool drawn = run_gnuplot(script.text, out, problem);
    free(script.text);
    return drawn;
}

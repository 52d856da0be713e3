#include "cli/commands.h"

enum {
    DATA = BIT(FORMAT_TABLE) | BIT(FORMAT_JSON) | BIT(FORMAT_CSV) | BIT(FORMAT_MARKDOWN),
    CHARTS = BIT(FORMAT_SVG) | BIT(FORMAT_PNG) | BIT(FORMAT_PDF) | BIT(FORMAT_GNUPLOT) |
             BIT(FORMAT_HTML),
    VERDICT = DATA | BIT(FORMAT_JUNIT),
};

// clang-format off
const CommandRow command_rows[COMMAND_COUNT] = {
    [COMMAND_SWEEP] = {"", "[OPTIONS]", 0, 0, DATA | CHARTS, command_sweep,
                       "sweep the best device"},
    [COMMAND_DEVICES] = {"devices", "", 0, 0, DATA, command_devices,
                         "list devices, their limits and their peaks"},
    [COMMAND_SHOW] = {"show", "FILE", 1, 1, DATA | CHARTS, command_show,
                      "print a saved result again, in any format"},
    [COMMAND_PLOT] = {"plot", "FILE... [-o OUT]", 1, SIZE_MAX, CHARTS,
                      command_plot, "draw saved results"},
    [COMMAND_COMPARE] = {"compare", "BASE NEW...", 2, SIZE_MAX, VERDICT | CHARTS,
                         command_compare, "saved results side by side, with a verdict"},
    [COMMAND_CHECK] = {"check", "BASE", 1, 1, VERDICT | CHARTS,
                       command_check, "measure again as BASE did, then compare; BASE may be a folder"},
    [COMMAND_AB] = {"ab", "", 0, 0, VERDICT | CHARTS, command_ab,
                    "measure two set-ups, --base and --new, in turns, then compare"},
    [COMMAND_TREND] = {"trend", "FILE...", 1, SIZE_MAX, DATA | CHARTS, command_trend,
                       "saved runs against date, with steps and slides; folders are searched"},
    [COMMAND_FLEET] = {"fleet", "FILE...", 1, SIZE_MAX, VERDICT | BIT(FORMAT_HTML),
                       command_fleet, "find the slow devices among many; folders are searched"},
    [COMMAND_ESTIMATE] = {"estimate", "[FILE]", 0, 1, DATA, command_estimate,
                          "the least time for a kernel that moves --read and --write bytes"},
    [COMMAND_SPECS] = {"specs", "[TEXT]", 0, SIZE_MAX, DATA, command_specs,
                       "look up advertised peaks"},
    [COMMAND_GENERATE] = {"generate", "man|bash|zsh|fish", 1, 1, 0, command_generate,
                          "print the man page or a shell's completions"},
};
// clang-format on

// The command line. Parsing, help, the man page and completions all come from two tables.
#pragma once

#include "analysis/estimate.h"
#include "analysis/point_changes.h"
#include "analysis/requirement.h"
#include "cli/sides.h"
#include "model/settings.h"
#include "report/report.h"

typedef enum {
    COMMAND_SWEEP,
    COMMAND_DEVICES,
    COMMAND_SHOW,
    COMMAND_PLOT,
    COMMAND_COMPARE,
    COMMAND_CHECK,
    COMMAND_AB,
    COMMAND_TREND,
    COMMAND_FLEET,
    COMMAND_ESTIMATE,
    COMMAND_SPECS,
    COMMAND_GENERATE,
    COMMAND_COUNT,
} Command;

// Strings point into argv. A figure that was not given is NAN.
typedef struct {
    Command command;
    LIST(const char *) operands;
    Settings settings;
    const char *device;
    const char *platform;
    Peak peak;
    Requirement requirement;
    Tolerance tolerance;
    Workload workload;
    SideSetup sides[2];        // base and new
    double time_limit_seconds; // 0 if not given
    bool bisect;
    uint32_t expected_hosts;            // 0 if not given
    uint32_t expected_devices_per_host; // the same
    char since[24];                     // in the form of Result.started, or ""
    Format format;
    LIST(const char *) outputs;
    uint32_t charts;
    bool help;
    bool version;
} Options;

typedef struct {
    const char *name;
    char letter;       // 0 without a short form
    const char *value; // its name in the help; nullptr for a flag
    uint32_t commands; // BIT(Command)
    bool (*parse)(const char *text, Options *options, Problem *problem);
    size_t flag;              // without `parse`: the offset of a bool in Options
    const char *const *words; // to complete the value
    const char *help;
    Label (*choices)(Command command); // where the values that it takes depend on the command
} OptionRow;

typedef struct {
    const char *name; // "" for the sweep
    const char *operands;
    size_t least_operands;
    size_t most_operands;
    uint32_t formats; // BIT(Format)
    ExitStatus (*run)(const Options *options);
    const char *help;
} CommandRow;

extern const OptionRow option_rows[];
extern const size_t option_row_count;
extern const CommandRow command_rows[COMMAND_COUNT];

// "table, json, csv"
Label format_choices(Command command);

// Call options_free afterwards, whatever the outcome.
bool options_parse(int argc, char **argv, Options *options, Problem *problem);
void options_free(Options *options);

// One function, in a file of its own, for each command.
#pragma once

#include "cli/options.h"

ExitStatus command_sweep(const Options *options);
ExitStatus command_devices(const Options *options);
ExitStatus command_show(const Options *options);
ExitStatus command_plot(const Options *options);
ExitStatus command_compare(const Options *options);
ExitStatus command_check(const Options *options);
ExitStatus command_ab(const Options *options);
ExitStatus command_trend(const Options *options);
ExitStatus command_fleet(const Options *options);
ExitStatus command_estimate(const Options *options);
ExitStatus command_specs(const Options *options);
ExitStatus command_generate(const Options *options);

void help_write(Command command, FILE *out);
extern const char exit_status_help[];

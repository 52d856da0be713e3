#include "cli/options.h"

#include "base/units.h"

#include "os/arguments.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static ArgumentList split_arguments(int argc, char **argv) {
    OptionName *names = allocate_zeroed(option_row_count, sizeof *names);
    for (size_t i = 0; i < option_row_count; i++) {
        const OptionRow *row = &option_rows[i];
        names[i] = (OptionName){row->name, row->letter, row->value != nullptr};
    }
    const ArgumentList arguments = arguments_split(argc, argv, names, option_row_count);
    free(names);
    return arguments;
}

static bool take_operand_or_refuse(const Argument *argument, Options *options, Problem *problem) {
    if (argument->kind == ARGUMENT_OPERAND) {
        *LIST_ADD(&options->operands) = argument->text;
    } else if (argument->kind == ARGUMENT_UNKNOWN) {
        return fail(problem, PROBLEM_USAGE, "unknown or ambiguous option '%s'; see bwsweep --help",
                    argument->letter ? label("-%c", argument->letter).text : argument->text);
    } else if (argument->kind != ARGUMENT_OPTION) {
        return fail(problem, PROBLEM_USAGE, "--%s %s", option_rows[argument->option].name,
                    argument->kind == ARGUMENT_LACKS_VALUE ? "needs a value" : "takes no value");
    }
    return true;
}

static bool take_command(Options *options, Problem *problem) {
    if (options->operands.count == 0) {
        return true;
    }
    const char **operands = options->operands.items;
    for (Command command = COMMAND_SWEEP + 1; command < COMMAND_COUNT; command++) {
        if (strcmp(operands[0], command_rows[command].name) == 0) {
            options->command = command;
            memmove(operands, operands + 1, --options->operands.count * sizeof *operands);
            return true;
        }
    }
    return fail(problem, PROBLEM_USAGE,
                "unknown command '%s'; see bwsweep --help. A value with a space needs quotes",
                operands[0]);
}

static bool apply(const Argument *given, Options *options, Problem *problem) {
    const OptionRow *row = &option_rows[given->option];
    if (!(row->commands & BIT(options->command))) {
        return fail(problem, PROBLEM_USAGE, "--%s does not apply to %s", row->name,
                    options->command ? command_rows[options->command].name : "a sweep");
    }
    if (!row->parse) {
        *(bool *)((char *)options + row->flag) = true;
        return true;
    }
    return row->parse(given->text, options, problem) ||
           fail(problem, PROBLEM_USAGE, "--%s: %s", row->name, problem->text);
}

static bool check_together(const Options *options, Problem *problem) {
    const CommandRow *command = &command_rows[options->command];
    const Settings *settings = &options->settings;
    FOR_EACH (const char *, operand, options->operands) {
        if (options->command == COMMAND_ESTIMATE && is_size_unit(*operand)) {
            return fail(problem, PROBLEM_USAGE, "'%s' stands apart from its number: write 40%s",
                        *operand, *operand);
        }
    }
    if (options->operands.count < command->least_operands ||
        options->operands.count > command->most_operands) {
        return fail(problem, PROBLEM_USAGE, "usage: bwsweep %s %s", command->name,
                    command->operands);
    }
    if (options->format != FORMAT_TABLE && !(command->formats & BIT(options->format))) {
        return fail(problem, PROBLEM_USAGE, "--format: this command has no such form, only %s",
                    format_choices(options->command).text);
    }
    if (settings->max_size && settings->min_size > settings->max_size) {
        return fail(problem, PROBLEM_USAGE, "the bounds are reversed: --min %s is above --max %s",
                    format_size_short(settings->min_size).text,
                    format_size_short(settings->max_size).text);
    }
    if (settings->sizes.count && (settings->min_size || settings->max_size || settings->steps)) {
        return fail(problem, PROBLEM_USAGE, "--sizes cannot go with --min, --max or --steps");
    }
    return true;
}

bool options_parse(int argc, char **argv, Options *options, Problem *problem) {
    *options = (Options){.peak.gbps = NAN,
                         .requirement.best = NAN,
                         .tolerance.threshold_percent = NAN,
                         .workload.took_ns = NAN};
    for (Op op = 0; op < SWEEP_OP_COUNT; op++) {
        options->requirement.by_op[op] = NAN;
    }
    ArgumentList arguments = split_arguments(argc, argv);
    Problem later;
    bool valid = true;
    FOR_EACH (const Argument, argument, arguments) {
        valid = take_operand_or_refuse(argument, options, valid ? problem : &later) && valid;
    }
    valid = take_command(options, valid ? problem : &later) && valid;
    FOR_EACH (const Argument, argument, arguments) {
        // Options are applied even after an error, since --bisect changes its exit status.
        if (argument->kind == ARGUMENT_OPTION) {
            valid = apply(argument, options, valid ? problem : &later) && valid;
        }
    }
    free(arguments.items);
    return valid && (options->help || options->version || check_together(options, problem));
}

void options_free(Options *options) {
    free(options->operands.items);
    free(options->outputs.items);
    for (size_t i = 0; i < COUNT_OF(options->sides); i++) {
        side_setup_free(&options->sides[i]);
    }
}

#include "os/arguments.h"

#include "base/text.h"

#include <getopt.h>
#include <stdlib.h>

constexpr int OPERAND = 1;
constexpr int FIRST_LONG_CODE = 256;

// `count` if no option has this code.
static size_t option_for(int code, const OptionName *names, size_t count) {
    size_t i = 0;
    while (i < count && code != FIRST_LONG_CODE + (int)i && !(code && code == names[i].letter)) {
        i++;
    }
    return i;
}

static Argument argument_for(int code, char **argv, const OptionName *names, size_t count) {
    const bool refused = code == ':' || code == '?';
    const size_t option = option_for(refused ? optopt : code, names, count);
    if (!refused) {
        return (Argument){code == OPERAND ? ARGUMENT_OPERAND : ARGUMENT_OPTION, option, optarg, 0};
    }
    const ArgumentKind kind = option == count ? ARGUMENT_UNKNOWN
                              : code == ':'   ? ARGUMENT_LACKS_VALUE
                                              : ARGUMENT_HAS_VALUE;
    return (Argument){kind, option, argv[optind - 1], (char)optopt};
}

ArgumentList arguments_split(int argc, char **argv, const OptionName *names, size_t count) {
    // "-" keeps operands in place whatever POSIXLY_CORRECT says; ":" leaves messages to us.
    char letters[64] = "-:";
    struct option *long_options = allocate_zeroed(count + 1, sizeof *long_options);
    for (size_t i = 0; i < count; i++) {
        long_options[i] =
            (struct option){names[i].name, names[i].takes_value ? required_argument : no_argument,
                            nullptr, FIRST_LONG_CODE + (int)i};
        if (names[i].letter) {
            TEXT_APPEND(letters, "%c%s", names[i].letter, names[i].takes_value ? ":" : "");
        }
    }
    ArgumentList arguments = {};
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, long_options, nullptr)) != -1;) {
        *LIST_ADD(&arguments) = argument_for(code, argv, names, count);
    }
    for (int i = optind; i < argc; i++) {
        *LIST_ADD(&arguments) = (Argument){.kind = ARGUMENT_OPERAND, .text = argv[i]};
    }
    free(long_options);
    return arguments;
}

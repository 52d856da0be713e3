// Splitting a command line into options and operands.
#pragma once

#include "base/memory.h"

typedef struct {
    const char *name;
    char letter; // 0 without a short form
    bool takes_value;
} OptionName;

typedef enum {
    ARGUMENT_OPERAND,
    ARGUMENT_OPTION,
    ARGUMENT_LACKS_VALUE,
    ARGUMENT_HAS_VALUE, // but takes none
    ARGUMENT_UNKNOWN,   // or ambiguous
} ArgumentKind;

typedef struct {
    ArgumentKind kind;
    size_t option;    // its index among the names
    const char *text; // the operand, the value, or an unknown long option
    char letter;      // an unknown short one
} Argument;

typedef LIST(Argument) ArgumentList;

ArgumentList arguments_split(int argc, char **argv, const OptionName *names, size_t count);

#!/bin/sh
# Writes the files named as arguments as a C table; see embedded.h.
set -eu
echo '#include "base/embedded.h"'
echo 'const EmbeddedFile embedded_files[] = {'
for file in "$@"; do
    echo "{\"$file\", (const unsigned char[]){"
    echo "#embed <$file> suffix(,)"
    echo '0}},'
done
echo '{}};'

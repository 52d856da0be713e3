#!/bin/sh
# Writes the files named as arguments as a C table; see embedded.h.
set -eu
echo '#include "base/embedded.h"'
echo 'const EmbeddedFile embedded_files[] = {'
for file in "$@"; do
    echo "{\"$file\", (const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0, 0}};'

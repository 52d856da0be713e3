#include "base/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *embedded_text(const char *path) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            return (const char *)file->text;
        }
    }
    fprintf(stderr, "bwsweep: %s was not built into this program\n", path);
    abort();
}

// Kernels, chart templates and the peak table, compiled into the program.
#pragma once

typedef struct {
    const char *path;
    const unsigned char *text;
} EmbeddedFile;

// Sorted by path; ends with a null path.
extern const EmbeddedFile embedded_files[];

// `path` is relative to the top of the source tree, such as "kernels/read.cl".
const char *embedded_text(const char *path);

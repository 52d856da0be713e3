#pragma once

#include "base/text.h"

bool folder_exists(const char *path);

// Adds `path` itself or, for a folder, each file below it that ends in `extension`; hidden names
// are left out. What cannot be read is added too, so that opening it gives the error.
void find_files(const char *path, const char *extension, TextList *found);

// The paths under `folder` that match a pattern with *, ? and [...], sorted.
TextList find_paths(const char *folder, const char *pattern);

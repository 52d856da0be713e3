#include "os/folders.h"

#include <fts.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool folder_exists(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

void find_files(const char *path, const char *extension, TextList *found) {
    char *roots[] = {require_memory(strdup(path)), nullptr};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk) {
        *LIST_ADD(found) = roots[0];
        return;
    }
    for (FTSENT *entry; (entry = fts_read(walk));) {
        const bool named = entry->fts_level == FTS_ROOTLEVEL;
        const bool folder =
            entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC;
        const char *dot = strrchr(entry->fts_name, '.');
        if (!named && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (!folder && (named || entry->fts_info == FTS_DNR ||
                               (dot && strcasecmp(dot, extension) == 0))) {
            *LIST_ADD(found) = require_memory(strdup(entry->fts_path));
        }
    }
    fts_close(walk);
    free(roots[0]);
}

TextList find_paths(const char *folder, const char *pattern) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, pattern);
    glob_t found = {};
    glob(path, 0, nullptr, &found);
    TextList paths = {};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        *LIST_ADD(&paths) = copy_of(found.gl_pathv[i]);
    }
    globfree(&found);
    return paths;
}

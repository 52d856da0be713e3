#include "cli/sides.h"

#include "base/small_file.h"
#include "os/child.h"
#include "os/files.h"
#include "os/folders.h"

#include <stdlib.h>
#include <string.h>

// Allocated, and not cleaned: a value must reach the driver byte for byte.
static char *joined(const char *first, const char *second, const char *third) {
    Bytes bytes = {};
    const char *const parts[] = {first, second, third};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bytes_append(&bytes, parts[i], strlen(parts[i]));
    }
    return bytes.text;
}

static bool set_variable(SideSetup *setup, const char *name, const char *value, Problem *problem) {
    const char *given = environment_line(&setup->environment, name);
    if (given) {
        return strcmp(given + strlen(name) + 1, value) == 0 ||
               fail(problem, PROBLEM_USAGE, "%s is given two values: keep one", name);
    }
    char *line = joined(name, "=", value);
    *LIST_ADD(&setup->environment) = line;
    return true;
}

// ocl-icd takes a folder or a library in the first variable. Khronos's loader takes only a folder
// there, with its last slash, and libraries in the second.
static bool set_loader(SideSetup *setup, const char *vendors, const char *library,
                       Problem *problem) {
    return (set_variable(setup, "OCL_ICD_VENDORS", vendors, problem) &&
            set_variable(setup, "OCL_ICD_FILENAMES", library, problem)) ||
           fail(problem, PROBLEM_USAGE, "a side has one driver, and this is its second");
}

static char *library_named_in(const char *icd_file) {
    const SmallFile content = read_small_file("%s", icd_file);
    return copy_of_start(content.text, strcspn(content.text, "\r\n"));
}

static bool set_driver(SideSetup *setup, const char *path, Problem *problem) {
    const char *extension = strrchr(path, '.');
    const bool is_folder = folder_exists(path);
    if (!is_folder && !file_is_regular(path)) {
        return fail(problem, PROBLEM_USAGE,
                    "'%s' is not an .icd file, a folder of them or a driver's library", path);
    }
    // Without a slash, the loader would search its own folders for that name.
    char *named = !is_folder && extension && equal_in_any_case(extension, ".icd")
                      ? library_named_in(path)
                      : joined(strchr(path, '/') ? "" : "./", path, is_folder ? "/" : "");
    const bool set = *named ? set_loader(setup, named, is_folder ? "" : named, problem)
                            : fail(problem, PROBLEM_USAGE, "'%s' names no library", path);
    free(named);
    return set;
}

static bool set_once(char **place, const char *name, const char *value, Problem *problem) {
    if (*place || !*value) {
        return fail(problem, PROBLEM_USAGE, "%s needs one value", name);
    }
    *place = copy_of(value);
    return true;
}

bool side_setup_add(SideSetup *setup, const char *text, Problem *problem) {
    const size_t length = strcspn(text, "=");
    const Label name = label("%.*s", (int)length, text);
    if (!text[length] || !name.text[0] || strchr(name.text, ' ') || length >= sizeof name.text) {
        return fail(problem, PROBLEM_USAGE,
                    "'%s' is not NAME=VALUE, such as driver=new.icd, device=1 or POCL_AFFINITY=0",
                    text);
    }
    const char *value = text + length + 1;
    if (equal_in_any_case(name.text, "driver")) {
        return set_driver(setup, value, problem);
    }
    if (equal_in_any_case(name.text, "device")) {
        return set_once(&setup->device, name.text, value, problem);
    }
    return equal_in_any_case(name.text, "platform")
               ? set_once(&setup->platform, name.text, value, problem)
               : set_variable(setup, name.text, value, problem);
}

void side_setup_free(SideSetup *setup) {
    free(setup->device);
    free(setup->platform);
    text_list_free(&setup->environment);
}

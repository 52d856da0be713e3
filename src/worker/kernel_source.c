#include "worker/kernel_source.h"

#include "base/embedded.h"

#include "os/text.h"

static void write_kernel(const KernelSpec *spec, FILE *out) {
    const char *store = spec->streaming ? "store_streaming" : "store_plain";
    // A compiler without streaming stores leaves these kernels out, and builds the rest.
    fprintf(out, "#ifdef %s\n#define STORE %s\n", store, store);
    fprintf(
        out, "#define KERNEL %s %s\n#define WIDTH %u\n#define ACCESSES %u\n",
        spec->required_group
            ? label("__attribute__((reqd_work_group_size(%u, 1, 1)))", spec->required_group).text
            : "",
        kernel_name(spec).text, spec->width, spec->accesses);
    fprintf(out, "#define POINTERS %s\n#define WALK walk_%s\n#define EACH_ACCESS(F, x)",
            spec->many_pointers ? "many" : "one", layout_names[spec->layout]);
    for (uint32_t access = 0; access < spec->accesses; access++) {
        fprintf(out, " F(x, %u)", access);
    }
    fprintf(out, "\n%s", embedded_text(label("kernels/%s.cl", kernel_file_stem(spec)).text));
    fputs("#undef STORE\n#undef KERNEL\n#undef WIDTH\n#undef ACCESSES\n#undef POINTERS\n"
          "#undef WALK\n#undef EACH_ACCESS\n#endif\n",
          out);
}

char *kernel_source(const KernelSpec *specs, size_t count, bool with_helpers) {
    Bytes source = {};
    FILE *out = bytes_open(&source);
    fputs(embedded_text("kernels/sequence.h"), out);
    fputs(embedded_text("kernels/parameters.h"), out);
    fputs(embedded_text("kernels/common.cl"), out);
    fputs(embedded_text("kernels/walks.cl"), out);
    fputs(with_helpers ? embedded_text("kernels/helpers.cl") : "", out);
    for (size_t i = 0; i < count; i++) {
        write_kernel(&specs[i], out);
    }
    fclose(out);
    return source.text;
}

#include "worker/programs.h"

#include "parameters.h"
#include "worker/kernel_source.h"

#include <stdlib.h>

#define NAMED(type, name) #name
#define NAMES(PARAMETERS)                                                                          \
    (const char *const[]) {                                                                        \
        PARAMETERS(NAMED), nullptr                                                                 \
    }

static const struct {
    const char *name;
    const char *const *parameters;
} helpers[HELPER_COUNT] = {
    [HELPER_FILL] = {"fill_data", NAMES(FILL_PARAMETERS)},
    [HELPER_AUDIT] = {"audit_data", NAMES(AUDIT_PARAMETERS)},
    [HELPER_LINK] = {"link_chain", NAMES(CHAIN_PARAMETERS)},
    [HELPER_VISIT] = {"visit_chain", NAMES(CHAIN_PARAMETERS)},
    [HELPER_SPIN] = {"spin", NAMES(SPIN_PARAMETERS)},
};

static const char *const sweep_parameters[] = {SWEEP_PARAMETERS(NAMED), nullptr};
static const char *const *const parameters_by_layout[] = {
    [LAYOUT_GRID] = sweep_parameters,         [LAYOUT_TILE] = sweep_parameters,
    [LAYOUT_RUN] = sweep_parameters,          [LAYOUT_SHUFFLE] = sweep_parameters,
    [LAYOUT_LAPS] = NAMES(CACHE_PARAMETERS),  [LAYOUT_CHAIN] = NAMES(LATENCY_PARAMETERS),
    [LAYOUT_LOCAL] = NAMES(LOCAL_PARAMETERS),
};

static uint32_t measured_buffers(const KernelSpec *spec) {
    return buffers_of(spec->op) * (spec->many_pointers ? spec->accesses : 1);
}

static bool build(const Session *session, const KernelSpec *specs, size_t count, bool with_helpers,
                  Program *program, Problem *problem) {
    char *source = kernel_source(specs, count, with_helpers);
    const bool built = program_build(session->context, source, program, problem);
    free(source);
    return built;
}

// Leaves the limit that launches obey in `kernel->group_limit`.
static bool create_kernel(const Session *session, Program program, const char *name,
                          uint32_t required_group, Kernel *kernel, Problem *problem) {
    if (!kernel_create(session->context, program, name, kernel, problem)) {
        return false;
    }
    uint32_t limit = kernel->group_limit;
    // NVIDIA answers 256 for every kernel, even one that it compiled for a larger group.
    if (session->info.vendor_id == VENDOR_NVIDIA && limit == USUAL_GROUP_LIMIT) {
        limit = MAX(limit, required_group);
    }
    const uint32_t device_limit = session->info.max_group ? session->info.max_group : limit;
    kernel->group_limit = MAX(limit ? MIN(limit, device_limit) : device_limit, 1);
    return true;
}

static bool add_kernels(Session *session, Program program, const KernelSpec *specs, size_t count,
                        Problem *problem) {
    bool all = true;
    for (const KernelSpec *spec = specs; spec < specs + count; spec++) {
        BuiltKernel *built = LIST_ADD(&session->kernels);
        Problem refusal;
        built->spec = *spec;
        built->kernel = (Kernel){.leading_buffers = measured_buffers(spec),
                                 .parameters = parameters_by_layout[spec->layout]};
        // A streaming kernel is absent where the compiler lacks the builtin.
        if (!create_kernel(session, program, kernel_name(spec).text, spec->required_group,
                           &built->kernel, &refusal) &&
            !spec->streaming) {
            built->build_failed = true;
            all = fail(problem, PROBLEM_BUILD, "%s: %s", kernel_name(spec).text, refusal.text);
        }
    }
    return all;
}

bool programs_build_base(Session *session, const KernelSpec *specs, size_t count,
                         Problem *problem) {
    Program program = nullptr;
    bool built = build(session, specs, count, true, &program, problem);
    for (Helper helper = 0; built && helper < HELPER_COUNT; helper++) {
        session->helpers[helper].parameters = helpers[helper].parameters;
        built = create_kernel(session, program, helpers[helper].name, 0, &session->helpers[helper],
                              problem);
    }
    return built && add_kernels(session, program, specs, count, problem);
}

// Halving finds the few kernels that break a program.
static bool build_by_halves(Session *session, const KernelSpec *specs, size_t count,
                            Problem *problem) {
    Program program = nullptr;
    if (build(session, specs, count, false, &program, problem)) {
        return add_kernels(session, program, specs, count, problem);
    }
    if (count == 1) {
        *LIST_ADD(&session->kernels) = (BuiltKernel){.spec = *specs, .build_failed = true};
        return fail(problem, PROBLEM_BUILD, "%s: %s", kernel_name(specs).text, problem->text);
    }
    Problem later;
    const bool first = build_by_halves(session, specs, count / 2, problem);
    return build_by_halves(session, specs + count / 2, count - count / 2,
                           first ? problem : &later) &&
           first;
}

static bool arguments_fit(const Session *session, const KernelSpec *spec) {
    // The sums are a buffer, and the rest are numbers.
    return !spec->many_pointers ||
           context_takes_parameters(session->context, measured_buffers(spec) + 1,
                                    COUNT_OF(sweep_parameters) - 2);
}

bool programs_build(Session *session, const KernelSpec *specs, size_t count, Problem *problem) {
    LIST(KernelSpec) possible = {};
    for (size_t i = 0; i < count; i++) {
        if (arguments_fit(session, &specs[i])) {
            *LIST_ADD(&possible) = specs[i];
        }
    }
    const bool built =
        possible.count == 0 || build_by_halves(session, possible.items, possible.count, problem);
    free(possible.items);
    return built;
}

bool programs_find(const Session *session, const KernelSpec *spec, bool optional, Kernel *kernel,
                   Problem *problem) {
    bool build_failed = false;
    FOR_EACH (const BuiltKernel, built, session->kernels) {
        if (kernel_spec_equal(&built->spec, spec) && built->kernel.handle) {
            *kernel = built->kernel;
            return true;
        }
        build_failed |= kernel_spec_equal(&built->spec, spec) && built->build_failed;
    }
    if (build_failed) {
        return fail(problem, optional ? PROBLEM_UNSUPPORTED : PROBLEM_BUILD,
                    "clBuildProgram could not build its kernel");
    }
    return fail(problem, PROBLEM_UNSUPPORTED, "%s",
                spec->streaming ? "the compiler has no streaming stores"
                                : "does not fit: the device takes fewer kernel arguments");
}

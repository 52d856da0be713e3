#include "worker/session.h"

#include "base/units.h"
#include "os/system.h"
#include "sequence.h"

bool session_open(Session *session, const DeviceInfo *info, Problem *problem) {
    const Policy policy = policy_of(info);
    // A seed for each process, or memory left by the previous round would pass for fresh data.
    *session = (Session){.info = *info,
                         .policy = policy,
                         .context = context_open(info, problem),
                         .seed = system_random_seed(),
                         .helper_batch_bytes = policy.is_cpu ? GIB : 8 * MIB};
    return session->context != nullptr;
}

uint32_t session_fresh_seed(Session *session) {
    uint32_t seed = 0;
    while (seed == 0) {
        session->seed += WORD_STEP;
        seed = SCRAMBLE(session->seed);
    }
    return seed;
}

bool kernel_set_numbers(const Kernel *kernel, const NamedNumber *numbers, Problem *problem) {
    while (numbers->name && kernel_set_number(kernel, numbers->name, numbers->value, problem)) {
        numbers++;
    }
    return !numbers->name;
}

#include "device/trial.h"

bool trial_prepare(Trial *trial, Session *session, const PointKey *key, const Shape *shape,
                   uint64_t reserve_size, Error *error) {
    *trial = (Trial){.session = session,
                     .key = *key,
                     .shape = *shape,
                     .reserve_size = MAX(reserve_size, key->size)};
    if (key->suite == SUITE_TRANSFER ? transfer_trial_prepare(trial, error)
                                     : kernel_trial_prepare(trial, error)) {
        return true;
    }
    return error->status == POINT_SKIPPED && reserve_size > key->size &&
           trial_prepare(trial, session, key, shape, key->size, error);
}

static bool aim_spin(Trial *trial, Error *error) {
    return kernel_set_arguments(&trial->kernel, 0, &trial->session->tally, 1, &trial->shape.repeats,
                                1, error);
}

static bool launch_spin(Trial *trial, LaunchMode mode, Sample *sample, Error *error) {
    return session_launch(trial->session, &trial->kernel, 1, 1, mode.profiled, sample, error);
}

Trial spin_trial(Session *session) {
    return (Trial){.session = session,
                   .has_profiler = session->profiling_queue != NULL,
                   .aim = aim_spin,
                   .launch = launch_spin,
                   .kernel = session->helpers[HELPER_SPIN]};
}

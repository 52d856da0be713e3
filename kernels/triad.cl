// STREAM's a = b + 3c, in integers: exact to verify, on data with no bit fixed.
#define TRIAD_ONE(a, k)                                                                            \
    STORE(TO_VECTOR(TO_BITS(LOADED(b, k)) + 3U * TO_BITS(LOADED(c, k))), PLACE(a, k));
#define TRIAD_STEP(EACH) EACH(LOAD, b) EACH(LOAD, c) EACH(TRIAD_ONE, a)

__kernel void KERNEL(INPUT(b) INPUT(c) OUTPUT(a) SWEEP) {
    WALK_WITH(TRIAD_STEP)
}

// STREAM's a = b + 3c, in integers: exact to verify, on data with no bit fixed.
#define TRIAD_ONE(a, k)                                                                            \
    STORE(TO_VECTOR(TO_BITS(LOADED(b, k)) + 3U * TO_BITS(LOADED(c, k))), PLACE(a, k));

__kernel void KERNEL(INPUT(b) INPUT(c) OUTPUT(a) SWEEP) {
    FOR_EACH_STEP {
        EACH_ACCESS(LOAD, b)
        EACH_ACCESS(LOAD, c)
        EACH_ACCESS(TRIAD_ONE, a)
    }
}

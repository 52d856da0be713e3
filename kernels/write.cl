#define WRITE_ONE(target, k)                                                                       \
    STORE(TO_VECTOR(DATA(WIDTH, at + k * walk.gap, seed)), PLACE(target, k));

__kernel void KERNEL(OUTPUT(target) SWEEP) {
    FOR_EACH_STEP {
        EACH_ACCESS(WRITE_ONE, target)
    }
}

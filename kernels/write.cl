#define WRITE_ONE(target, k)                                                                       \
    STORE(TO_VECTOR(DATA(WIDTH, at + k * walk.gap, seed)), PLACE(target, k));
#define WRITE_STEP(EACH) EACH(WRITE_ONE, target)

__kernel void KERNEL(OUTPUT(target) SWEEP) {
    WALK_WITH(WRITE_STEP)
}

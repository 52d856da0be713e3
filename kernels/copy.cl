#define COPY_ONE(target, k) STORE(LOADED(source, k), PLACE(target, k));
#define COPY_STEP(EACH) EACH(LOAD, source) EACH(COPY_ONE, target)

__kernel void KERNEL(INPUT(source) OUTPUT(target) SWEEP) {
    WALK_WITH(COPY_STEP)
}

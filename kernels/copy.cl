#define COPY_ONE(target, k) STORE(LOADED(source, k), PLACE(target, k));

__kernel void KERNEL(INPUT(source) OUTPUT(target) SWEEP) {
    FOR_EACH_STEP {
        EACH_ACCESS(LOAD, source)
        EACH_ACCESS(COPY_ONE, target)
    }
}

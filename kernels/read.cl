#define READ_ONE(source, k) sum += TO_BITS(PLACE(source, k));
#define READ_STEP(EACH) EACH(READ_ONE, source)

__kernel void KERNEL(INPUT(source) SWEEP) {
    BITS sum = 0;
    WALK_WITH(READ_STEP)
    REPORT(sum)
}

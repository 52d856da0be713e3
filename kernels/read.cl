#define READ_ONE(source, k) sum += TO_BITS(PLACE(source, k));

__kernel void KERNEL(INPUT(source) SWEEP) {
    BITS sum = 0;
    FOR_EACH_STEP{EACH_ACCESS(READ_ONE, source)} REPORT(sum)
}

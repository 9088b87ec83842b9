/* DEPTH independent chains of x = x * x + c. Each output is the sum of a work-item's final bits. */
#define SEEDS 61
#define ROW_LENGTH 192

#if BUILTIN
#define NEXT(x) fma(x, x, c)
#else
#define NEXT(x) (x * x + c)
#endif

/* Written out by macros, because not every compiler unrolls a loop when it is asked to. */
/* clang-format off */
#define EACH_CHAIN(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11)
#define START(k) VECTOR(float) x##k = row[k < DEPTH ? k : 0];
#define STEP(k) if (k < DEPTH) x##k = NEXT(x##k);
#define ADD(k) if (k < DEPTH) bits += VECTOR(as_uint)(x##k);
#define FOUR_STEPS EACH_CHAIN(STEP) EACH_CHAIN(STEP) EACH_CHAIN(STEP) EACH_CHAIN(STEP)
#define SIXTEEN_STEPS FOUR_STEPS FOUR_STEPS FOUR_STEPS FOUR_STEPS
/* clang-format on */

__kernel void fma_chains(__global const VECTOR(float) * seeds, __global uint *outputs, uint salt,
                         uint rounds, uint constant_bits)
{
    const uint item = get_global_id(0);
    const VECTOR(float) c = as_float(constant_bits);
    /* Not vload(), on which Clover's compiler aborts in Mesa 22. */
    __global const VECTOR(float) *row = seeds + item % SEEDS * (ROW_LENGTH / WIDTH);
    EACH_CHAIN(START);

    for (uint left = rounds; left > 0; left--) {
#pragma unroll
        for (int i = 0; i < UNROLL; i++) {
            SIXTEEN_STEPS;
        }
    }

    VECTOR(uint) bits = 0;
    EACH_CHAIN(ADD);
    outputs[item] = SUM_OF_LANES(bits) + salt;
}

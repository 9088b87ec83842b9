#include "bench/workload.h"

/* The high half of a 64-bit linear congruential generator, with Knuth's constants. */
uint32_t random_word(void)
{
    static uint64_t state;
    if (!state)
        state = clock_ns();
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(state >> 32);
}

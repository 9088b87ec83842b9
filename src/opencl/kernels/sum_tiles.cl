/*
 * Each work-group adds up one tile, neighbouring work-items reading neighbouring vectors. It writes
 * a few sums only, since a write in the middle of a stream of reads stalls the memory bus.
 */
#define SUMS (GROUP < 8 ? GROUP : 8)

__kernel void sum_tiles(__global const VECTOR(uint) * words, __global uint *outputs, uint salt,
                        uint first_tile, uint unused)
{
    const uint item = get_local_id(0);
    const size_t group = get_group_id(0);
    __global const VECTOR(uint) *mine = words + (first_tile + group) * (GROUP * DEPTH) + item;

    VECTOR(uint) total = 0;
    for (uint done = 0; done < DEPTH; done += UNROLL) {
#pragma unroll
        for (uint i = 0; i < UNROLL; i++)
            total += mine[i * GROUP];
        mine += UNROLL * GROUP;
    }
    uint sum = SUM_OF_LANES(total);

#if GROUP > SUMS
    __local uint sums[GROUP];
    sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= SUMS)
        return;
    for (uint other = SUMS; other < GROUP; other += SUMS)
        sum += sums[other + item];
#endif
    outputs[group * SUMS + item] = sum + salt;
}

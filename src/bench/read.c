/*
 * read: each work-group adds up one tile of a large buffer. The buffer repeats a random pattern
 * that is far longer than any compressor's block, so the host knows every tile's sum without
 * holding it.
 */
#include <stdlib.h>

#include "bench/workload.h"

enum { SUMS_IN_GROUP = 8 }; /* the kernel's too */
enum { PATTERN_WORDS = READ_PATTERN_BYTES / sizeof(uint32_t), MOST_IN_A_COPY = 128 << 20 };

static uint32_t sum_before[PATTERN_WORDS + 1];
static uint64_t buffer_bytes;
static uint64_t next_byte; /* launches move through the buffer, so that none finds it in a cache */

/* Drivers allocate on first use, so a buffer is only known to exist once it is filled. */
static struct buffer *create_filled(const struct engine *engine, const uint32_t *pattern,
                                    struct failure *failure)
{
    struct buffer *buffer = engine->create_buffer(buffer_bytes, failure);
    if (!buffer)
        return NULL;
    const uint64_t most = MOST_IN_A_COPY / READ_PATTERN_BYTES * (uint64_t)READ_PATTERN_BYTES;
    bool filling = engine->write(buffer, pattern, READ_PATTERN_BYTES, failure);
    for (uint64_t filled = READ_PATTERN_BYTES, step = 0; filling && filled < buffer_bytes;
         filled += step) {
        step = smaller(smaller(filled, most), buffer_bytes - filled);
        filling = engine->repeat(buffer, filled, step, failure);
    }
    if (filling)
        return buffer;
    engine->release_buffer(buffer);
    return NULL;
}

static struct buffer *prepare(const struct engine *engine, uint64_t *bytes, struct failure *failure)
{
    uint32_t *pattern = allocate(PATTERN_WORDS, sizeof *pattern);
    for (size_t i = 0; i < PATTERN_WORDS; i++) {
        pattern[i] = random_word();
        sum_before[i + 1] = sum_before[i] + pattern[i];
    }
    struct buffer *buffer = NULL;
    for (uint64_t wanted = *bytes; !buffer && wanted >= READ_PATTERN_BYTES; wanted /= 2) {
        buffer_bytes = wanted - wanted % READ_MAX_TILE_BYTES;
        buffer = create_filled(engine, pattern, failure);
    }
    *bytes = buffer_bytes;
    free(pattern);
    return buffer;
}

static uint32_t tile_words(const struct variant *variant)
{
    return variant->width * variant->depth * variant->group;
}

static uint32_t sums_in_group(const struct variant *variant)
{
    return (uint32_t)smaller(SUMS_IN_GROUP, variant->group);
}

static uint64_t shape(const struct variant *variant, uint64_t wanted, struct launch *launch)
{
    const uint64_t tile_bytes = tile_words(variant) * sizeof(uint32_t);
    const uint64_t tiles = buffer_bytes / tile_bytes;
    uint64_t groups = smaller(larger(wanted / tile_bytes, 1),
                              smaller(tiles, MAX_OUTPUTS / sums_in_group(variant)));
    if (groups > variant->fill && groups < tiles)
        groups -= groups % larger(variant->fill, 1);
    uint64_t first = next_byte / tile_bytes;
    if (first + groups > tiles)
        first = 0;
    next_byte = (first + groups) * tile_bytes;

    launch->groups = (uint32_t)groups;
    launch->outputs = (uint32_t)groups * sums_in_group(variant);
    launch->parameters[0] = (uint32_t)first;
    return groups * tile_bytes;
}

static size_t count_wrong(const struct variant *variant, const struct launch *launch,
                          const uint32_t *outputs)
{
    const uint32_t words = tile_words(variant);
    size_t wrong = 0;
    for (uint64_t group = 0; group < launch->groups; group++) {
        const uint64_t start = (launch->parameters[0] + group) * words % PATTERN_WORDS;
        uint32_t sum = 0;
        for (uint32_t i = 0; i < sums_in_group(variant); i++)
            sum += *outputs++;
        wrong += sum != sum_before[start + words] - sum_before[start];
    }
    return wrong * sums_in_group(variant);
}

const struct workload read_workload = {"read", "sum_tiles", prepare, shape, count_wrong};

#include "bench/variant.h"

#include <inttypes.h>

char *variant_format(const struct variant *variant)
{
    return text_format("%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",",
                       variant->width, variant->depth, variant->unroll, variant->builtin,
                       variant->group, variant->fill);
}

bool variant_parse(const char *text, struct variant *variant)
{
    uint32_t *const fields[] = {&variant->width,   &variant->depth, &variant->unroll,
                                &variant->builtin, &variant->group, &variant->fill};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        uint64_t number = 0;
        if (!text_take_number(&text, UINT32_MAX, &number) || *text++ != ',')
            return false;
        *fields[i] = (uint32_t)number;
    }
    return true;
}

#include "compare/model/packed.h"

#include "compare/runtime/kernels.h"

/* Loads reach a little past the last symbol. */
static size_t stream_size(const Packed *text, uint64_t length)
{
    return divide_up(length + PACKED_MARGIN, 8) * text->bits + ANCHOR_OVERREAD;
}

bool packed_has_room(const Packed *text, uint64_t length)
{
    return stream_size(text, length) <= text->unknown.size;
}

bool packed_reserve(Packed *text, uint64_t length, Error *error)
{
    size_t size = stream_size(text, length);
    return pages_reserve(&text->codes, size, error) && pages_reserve(&text->unknown, size, error);
}

void packed_free(Packed *text)
{
    pages_free(&text->codes);
    pages_free(&text->unknown);
}

void packed_put(Packed *text, uint64_t position, unsigned symbol)
{
    bool unknown = symbol == SYMBOL_UNKNOWN;
    uint64_t bit = position * text->bits;
    uint8_t *byte = (uint8_t *)(unknown ? text->unknown.start : text->codes.start) + bit / 8;
    uint64_t value = (unknown ? low_bits(text->bits) : symbol) << bit % 8;
    /* Touch only the bytes that change: another thread may be writing the next one. */
    for (; value; value >>= 8)
        *byte++ |= (uint8_t)value;
}

bool packed_add_margin(Packed *text, Error *error)
{
    if (!packed_reserve(text, text->length + PACKED_MARGIN, error))
        return false;
    for (unsigned i = 0; i < PACKED_MARGIN; i++)
        packed_put(text, text->length++, SYMBOL_UNKNOWN);
    return true;
}

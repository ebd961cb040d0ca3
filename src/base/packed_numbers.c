#include "base/packed_numbers.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"

/* Each code is a LEB128 number. Its two low bits choose a scale, and the rest is the value times
 * that scale. After the scales comes OTHER: with a rest of 0, a double follows as it is; otherwise,
 * the rest counts NANs. */
static const double scales[] = {1, 1e3, 1e6};
enum { OTHER = COUNT_OF(scales) };

static unsigned char *put_code(unsigned char *at, uint64_t rest, unsigned kind)
{
    uint64_t code = rest << 2 | kind;
    for (; code >= 128; code >>= 7)
        *at++ = (unsigned char)(code | 128);
    *at++ = (unsigned char)code;
    return at;
}

static unsigned char *put_number(unsigned char *at, double value)
{
    for (unsigned kind = 0; kind < OTHER && !signbit(value) && value * scales[kind] < 0x1p53;
         kind++) {
        int64_t whole = (int64_t)(value * scales[kind] + 0.25); /* the product may fall short */
        if ((double)whole / scales[kind] == value)
            return put_code(at, (uint64_t)whole, kind);
    }
    return mempcpy(put_code(at, 0, OTHER), &value, sizeof value);
}

size_t numbers_pack(void *packed, const void *doubles, size_t size)
{
    size_t count = size / sizeof(double);
    const double *values = doubles;
    unsigned char *at = packed;
    for (size_t i = 0; i < count;) {
        size_t missing = 0;
        while (i + missing < count && isnan(values[i + missing]))
            missing++;
        at = missing ? put_code(at, missing, OTHER) : put_number(at, values[i]);
        i += missing ? missing : 1;
    }
    return (size_t)(at - (unsigned char *)packed);
}

void numbers_unpack(const void *packed, void *doubles, size_t size)
{
    const unsigned char *at = packed;
    for (double *value = doubles, *end = value + size / sizeof(double); value < end;) {
        uint64_t code = *at & 127;
        for (int shift = 7; *at++ & 128; shift += 7)
            code |= (uint64_t)(*at & 127) << shift;
        int64_t rest = (int64_t)(code >> 2);
        if ((code & 3) != OTHER) {
            *value++ = (double)rest / scales[code & 3];
        } else if (rest) {
            while (rest--)
                *value++ = NAN;
        } else {
            memcpy(value++, at, sizeof(double));
            at += sizeof(double);
        }
    }
}

#include "base/number.h"

#include <endian.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const uint64_t powers_of_ten[] = {1,      10,      100,      1000,      10000,
                                         100000, 1000000, 10000000, 100000000, 1000000000};

/* Exactly `count` digits, two for each division. */
static char *write_digits(char *out, uint64_t value, int count)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    int left = count;
    for (; left >= 2; left -= 2, value /= 100)
        memcpy(out + left - 2, pairs + 2 * (value % 100), 2);
    if (left)
        *out = (char)('0' + value);
    return out + count;
}

/* All eight digits at once: each step halves the lanes of a word. */
static inline uint64_t eight_digits(uint64_t value)
{
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x7f0000007f;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;
    return tens | (twos - 10 * tens) << 8;
}

static int leading_zeros(uint64_t digits)
{
    return __builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
}

static void write_word(char *out, uint64_t text)
{
    text = htole64(text);
    memcpy(out, &text, sizeof text);
}

char *number_write(char *out, uint64_t value)
{
    if (value < 100000000) {
        uint64_t digits = eight_digits(value);
        int zeros = leading_zeros(digits);
        write_word(out, (digits | 0x3030303030303030) >> 8 * zeros);
        return out + 8 - zeros;
    }
    int count = 1;
    for (uint64_t limit = 10; count < 20 && value >= limit; limit *= 10)
        count++;
    return write_digits(out, value, count);
}

char *number_write_aligned(char *out, uint64_t value)
{
    if (value >= 100000000)
        return number_write(out, value);
    uint64_t digits = eight_digits(value);
    write_word(out, digits | 0x2020202020202020 |
                        UINT64_C(0x1010101010101010) << 8 * leading_zeros(digits));
    return out + 8;
}

char *number_write_fixed(char *out, double value, int decimals)
{
    if (!isfinite(value))
        return out;
    uint64_t unit = powers_of_ten[decimals];
    double scaled = fabs(value) * (double)unit + 0.5;
    if (scaled >= 0x1p64)
        return out + snprintf(out, NUMBER_TEXT_MAX, "%.0e", value);
    uint64_t digits = (uint64_t)scaled;
    if (value < 0 && digits)
        *out++ = '-';
    if (!decimals)
        return number_write(out, digits);
    out = number_write(out, digits / unit);
    *out++ = '.';
    return write_digits(out, digits % unit, decimals);
}

bool number_parse(const char *text, long long low, long long high, long long *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && !errno && *value >= low && *value <= high;
}

bool number_parse_span(const char *text, long long limit, long long *from, long long *to)
{
    char digits[2 * NUMBER_TEXT_MAX] = "";
    size_t length = 0;
    for (; *text && length < sizeof digits - 1; text++)
        if (*text != ',')
            digits[length++] = *text;
    char *last = digits, *first = strsep(&last, "-");
    return last && !*text && number_parse(first, 1, limit, from) &&
           number_parse(last, *from, limit, to);
}

bool number_parse_real(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value) && !strpbrk(text, "xX");
}

bool number_parse_duration(const char *text, double *seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1},     {"ms", 1e-3}, {"s", 1},    {"m", 60},
                 {"min", 60}, {"h", 3600},  {"d", 86400}};
    char *unit;
    double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        *seconds = number * units[i].seconds;
        if (strcmp(unit, units[i].name) == 0)
            return *seconds > 0 && *seconds < 1e9;
    }
    return false;
}

const char *number_scale(double *value)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t prefix = 0;
    for (; fabs(*value) >= 999.5 && prefix + 1 < COUNT_OF(prefixes); prefix++)
        *value /= 1000;
    return prefixes[prefix];
}

int number_decimals(double value, int digits)
{
    int decimals = digits - 1;
    for (value = fabs(value); value >= 10 && decimals > 0; decimals--)
        value /= 10;
    for (; value < 1 && decimals < 9; decimals++)
        value *= 10;
    return value > 0 ? decimals : 0;
}

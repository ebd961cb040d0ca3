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

/* "0000" to "9999", end to end. */
// clang-format off
#define ADD_1(s) s "0" s "1" s "2" s "3" s "4" s "5" s "6" s "7" s "8" s "9"
#define ADD_2(s) ADD_1(s "0") ADD_1(s "1") ADD_1(s "2") ADD_1(s "3") ADD_1(s "4") \
                 ADD_1(s "5") ADD_1(s "6") ADD_1(s "7") ADD_1(s "8") ADD_1(s "9")
#define ADD_3(s) ADD_2(s "0") ADD_2(s "1") ADD_2(s "2") ADD_2(s "3") ADD_2(s "4") \
                 ADD_2(s "5") ADD_2(s "6") ADD_2(s "7") ADD_2(s "8") ADD_2(s "9")
static const char four_digits[] = ADD_3("0") ADD_3("1") ADD_3("2") ADD_3("3") ADD_3("4")
                                  ADD_3("5") ADD_3("6") ADD_3("7") ADD_3("8") ADD_3("9");
// clang-format on

#define ZEROS UINT64_C(0x3030303030303030)

/* Exactly `count` digits, two for each division. */
static char *write_digits(char *out, uint64_t value, int count)
{
    int left = count;
    for (; left >= 2; left -= 2, value /= 100)
        memcpy(out + left - 2, four_digits + 4 * (value % 100) + 2, 2);
    if (left)
        *out = (char)('0' + value);
    return out + count;
}

/* The first digit is in the lowest byte. */
static inline uint64_t eight_digits(uint32_t value)
{
    uint32_t first, last;
    memcpy(&first, four_digits + (size_t)4 * (value / 10000), sizeof first);
    memcpy(&last, four_digits + (size_t)4 * (value % 10000), sizeof last);
    return le32toh(first) | (uint64_t)le32toh(last) << 32;
}

static unsigned leading_zeros(uint64_t digits)
{
    return (unsigned)__builtin_ctzll((digits ^ ZEROS) | UINT64_C(1) << 56) / 8;
}

static void write_word(char *out, uint64_t text)
{
    text = htole64(text);
    memcpy(out, &text, sizeof text);
}

static inline char *write_short(char *out, uint32_t value)
{
    uint64_t digits = eight_digits(value);
    unsigned zeros = leading_zeros(digits);
    write_word(out, digits >> 8 * zeros);
    return out + 8 - zeros;
}

char *number_write(char *out, uint64_t value)
{
    const uint64_t group = 100000000;
    if (value < group)
        return write_short(out, (uint32_t)value);
    uint64_t rest = value / group;
    out = rest < group ? write_short(out, (uint32_t)rest)
                       : write_digits(write_short(out, (uint32_t)(rest / group)), rest % group, 8);
    write_word(out, eight_digits((uint32_t)(value % group)));
    return out + 8;
}

char *number_write_aligned(char *out, uint64_t value)
{
    if (value >= 100000000)
        return number_write(out, value);
    uint64_t digits = eight_digits((uint32_t)value);
    /* A space differs from a zero in one bit. */
    write_word(out, digits & ~(UINT64_C(0x0010101010101010) >> 8 * (7 - leading_zeros(digits))));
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

bool number_is_grouped(const char *text, char separator)
{
    static const char digits[] = "0123456789";
    size_t length = strspn(text, digits);
    if (length < 1 || length > 3 || *text == '0' || text[length] != separator)
        return false;
    for (text += length; *text == separator; text += 4)
        if (strspn(text + 1, digits) != 3)
            return false;
    return *text != 'e' && *text != 'E' && !strchr(text, separator);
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

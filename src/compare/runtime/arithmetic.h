#pragma once

#include <stdint.h>

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* a - b, or 0 if that would be negative. */
static inline uint64_t minus(uint64_t a, uint64_t b)
{
    return a > b ? a - b : 0;
}

static inline uint64_t divide_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit;
}

static inline uint64_t round_up(uint64_t value, uint64_t unit)
{
    return divide_up(value, unit) * unit;
}

/* How many bits it takes to write `value`. */
static inline unsigned bit_width(uint64_t value)
{
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

/* For a count below 64. */
static inline uint64_t low_bits(unsigned count)
{
    return (UINT64_C(1) << count) - 1;
}

/* Multiplying by this mixes every bit into the highest ones. */
#define HASH_FACTOR UINT64_C(0x9e3779b97f4a7c15)

/* Besides its use for speed, this keeps gcc from dropping a function that only prefetches. */
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

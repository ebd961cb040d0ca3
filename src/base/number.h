/* Numbers to and from text, the same in every locale and much cheaper than printf. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { NUMBER_TEXT_MAX = 32 };

/* The writers need NUMBER_TEXT_MAX bytes of room, add no terminator, and return the end. */
char *number_write(char *out, uint64_t value);
/* As "%8d". */
char *number_write_aligned(char *out, uint64_t value);
/* Up to 9 decimals. Writes nothing for a value that is not finite. */
char *number_write_fixed(char *out, double value, int decimals);

/* The whole of text as a decimal integer from low to high. */
bool number_parse(const char *text, long long low, long long high, long long *value);
/* FROM-TO, counted from 1. Commas may group the digits, as they do in genome browsers. */
bool number_parse_span(const char *text, long long limit, long long *from, long long *to);
/* The whole of text as a finite decimal number. */
bool number_parse_real(const char *text, double *value);
/* Whether text starts with groups of thousands, as 1,234,567.8 does and 0,123 does not. */
bool number_is_grouped(const char *text, char separator);
/* A positive time: seconds, or a number with ms, s, m, h or d after it. */
bool number_parse_duration(const char *text, double *seconds);

/* Divides *value by 1,000 until it has three digits at most. Returns "", "k", "M" and so on. */
const char *number_scale(double *value);
/* How many decimals show a value to so many digits. */
int number_decimals(double value, int digits);

/* Arrays of doubles in few bytes, without loss. NANs, and numbers with few digits, take least. */
#pragma once

#include <stddef.h>

#define PACKED_SIZE_MAX(size) ((size) + (size) / sizeof(double))

/* `size` is that of the doubles, in bytes. Returns that of their packed form. */
size_t numbers_pack(void *packed, const void *doubles, size_t size);
void numbers_unpack(const void *packed, void *doubles, size_t size);

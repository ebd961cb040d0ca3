/* One input in memory: its records end to end, with an unknown symbol between them. */
#pragma once

#include "compare/model/locator.h"
#include "compare/model/packed.h"

/* Bases are coded A, C, T, G, so that XOR with 2 gives the complement. A residue is its letter's
 * place in the alphabet. */
enum { BASE_BITS = 2, RESIDUE_BITS = 5, RESIDUE_STOP = 26 };
#define BASE_LETTERS "ACTG"
#define RESIDUE_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ*"

#define SEQUENCE_LIMIT UINT64_C(250000000000)
#define RECORD_LIMIT UINT64_C(500000000)

enum { NAME_CHUNK = 16 };

typedef struct {
    uint64_t start; /* in the text */
    uint64_t length;
    uint64_t name : 46, name_size : 18; /* its offset in the names */
} Record;

typedef struct {
    char *title; /* the file's name, without folder and extensions */
    Packed text;
    uint64_t letters, unknown_letters;
    uint32_t record_count;
    Pages records, names;
    Locator record_locator;
    size_t names_size, longest_name;
} Sequence;

void sequence_free(Sequence *sequence);

/* The record's length is filled in by sequence_finish. */
bool sequence_add_record(Sequence *sequence, uint64_t start, const char *name, size_t name_size,
                         Error *error);
bool sequence_finish(Sequence *sequence, Error *error);

/* A name that two records share, or NULL. */
const char *sequence_repeated_name(const Sequence *sequence);

static inline bool sequence_is_protein(const Sequence *sequence)
{
    return sequence->text.bits == RESIDUE_BITS;
}

static inline const Record *sequence_record(const Sequence *sequence, uint32_t index)
{
    return (const Record *)sequence->records.start + index;
}

static inline const char *sequence_name(const Sequence *sequence, uint32_t index)
{
    return (const char *)sequence->names.start + sequence_record(sequence, index)->name;
}

/* Copies a name in chunks, so `out` needs NAME_CHUNK bytes to spare. Returns the name's end. */
static inline char *sequence_put_name(char *out, const Sequence *sequence, uint32_t index)
{
    size_t size = sequence_record(sequence, index)->name_size, done = 0;
    const char *name = sequence_name(sequence, index);
    do
        memcpy(out + done, name + done, NAME_CHUNK);
    while ((done += NAME_CHUNK) < size);
    return out + size;
}

/* How many letters the earlier records hold. */
static inline uint64_t sequence_offset(const Sequence *sequence, uint32_t index)
{
    return sequence_record(sequence, index)->start - sequence_record(sequence, 0)->start - index;
}

/* The last record that starts at or before a position of the text. */
static inline uint32_t sequence_record_at(const Sequence *sequence, uint64_t position)
{
    return locator_find(&sequence->record_locator, position);
}

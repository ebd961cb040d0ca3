#include "compare/model/sequence.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"

void sequence_free(Sequence *sequence)
{
    free(sequence->title);
    packed_free(&sequence->text);
    pages_free(&sequence->records);
    pages_free(&sequence->names);
    pages_free(&sequence->record_locator.cells);
}

bool sequence_add_record(Sequence *sequence, uint64_t start, const char *name, size_t name_size,
                         Error *error)
{
    size_t index = sequence->record_count;
    if (index == RECORD_LIMIT)
        return error_set(error, "more than the limit of %" PRIu64 " records", RECORD_LIMIT);
    char numbered[32];
    if (!name_size) {
        name = text_format(numbered, sizeof numbered, "record_%zu", index + 1);
        name_size = strlen(name);
    }
    if (!pages_reserve(&sequence->records, (index + 1) * sizeof(Record), error) ||
        !pages_reserve(&sequence->names, sequence->names_size + name_size + NAME_CHUNK, error))
        return false;
    /* A name must stay one harmless word in the result. */
    char *copy = (char *)sequence->names.start + sequence->names_size;
    for (size_t i = 0; i < name_size; i++)
        copy[i] = (unsigned char)name[i] <= ' ' || name[i] == 0x7f ? '_' : name[i];
    ((Record *)sequence->records.start)[index] =
        (Record){start, 0, sequence->names_size, name_size};
    sequence->record_count++;
    sequence->names_size += name_size + 1;
    sequence->longest_name = larger(sequence->longest_name, name_size);
    return true;
}

bool sequence_finish(Sequence *sequence, Error *error)
{
    Record *records = sequence->records.start;
    uint64_t end = sequence->text.length;
    for (uint32_t i = sequence->record_count; i-- > 0; end = records[i].start - 1) {
        records[i].length = end - records[i].start;
        sequence->letters += records[i].length;
    }
    return packed_add_margin(&sequence->text, error) &&
           locator_build(&sequence->record_locator, records, sizeof *records,
                         sequence->record_count, sequence->text.length, error);
}

static uint64_t hash_name(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = (hash << 32 | hash >> 32) * HASH_FACTOR + (unsigned char)*name;
    return hash * HASH_FACTOR;
}

/* Adds a record to a hash table of 2^bits slots. Returns whether an earlier one has its name. A
 * slot holds a record's number, from 1, under as many bits of its hash as fit. */
static bool add_name(const Sequence *sequence, uint32_t record, uint64_t hash, uint32_t *slots,
                     unsigned bits)
{
    uint32_t number_mask = (uint32_t)low_bits(bits), tag = (uint32_t)(hash >> 8) & ~number_mask;
    uint64_t slot = hash >> (64 - bits);
    for (; slots[slot]; slot = (slot + 1) & number_mask)
        if ((slots[slot] & ~number_mask) == tag &&
            strcmp(sequence_name(sequence, (slots[slot] & number_mask) - 1),
                   sequence_name(sequence, record)) == 0)
            return true;
    slots[slot] = tag | (record + 1);
    return false;
}

const char *sequence_repeated_name(const Sequence *sequence)
{
    enum { BATCH = 32 };
    unsigned bits = bit_width(sequence->record_count) + 1;
    Pages table = {0};
    if (!pages_reserve(&table, sizeof(uint32_t) << bits, &(Error){0}))
        return NULL;
    uint32_t *slots = table.start;
    const char *repeated = NULL;
    for (uint32_t first = 0; first < sequence->record_count && !repeated; first += BATCH) {
        uint32_t count = (uint32_t)smaller(BATCH, sequence->record_count - first);
        uint64_t hashes[BATCH];
        for (uint32_t i = 0; i < count; i++) {
            hashes[i] = hash_name(sequence_name(sequence, first + i));
            __builtin_prefetch(&slots[hashes[i] >> (64 - bits)]);
        }
        for (uint32_t i = 0; i < count && !repeated; i++)
            if (add_name(sequence, first + i, hashes[i], slots, bits))
                repeated = sequence_name(sequence, first + i);
    }
    pages_free(&table);
    return repeated;
}

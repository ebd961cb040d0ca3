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

const char *sequence_repeated_name(const Sequence *sequence)
{
    unsigned bits = bit_width(sequence->record_count) + 1;
    Pages table = {0};
    if (!pages_reserve(&table, sizeof(uint32_t) << bits, &(Error){0}))
        return NULL;
    uint32_t *slots = table.start; /* a record's number, from 1 */
    const char *repeated = NULL;
    for (uint32_t i = 0; i < sequence->record_count && !repeated; i++) {
        const char *name = sequence_name(sequence, i);
        uint64_t slot = hash_name(name) >> (64 - bits);
        while (slots[slot] && strcmp(sequence_name(sequence, slots[slot] - 1), name) != 0)
            slot = (slot + 1) & low_bits(bits);
        repeated = slots[slot] ? name : NULL;
        slots[slot] = i + 1;
    }
    pages_free(&table);
    return repeated;
}

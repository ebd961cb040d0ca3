#include "dots/sequences.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const SequenceRecord *)a)->name, ((const SequenceRecord *)b)->name);
}

bool sequence_append(Sequence *sequence, const char *name, uint64_t length, Error *error)
{
    if (sequence->count == SEQUENCE_RECORDS_LIMIT)
        return error_set(error, "there are more than %d records", SEQUENCE_RECORDS_LIMIT);
    if (length > SEQUENCE_LENGTH_LIMIT - sequence->length)
        return error_set(error, "the records are longer than 10^15 in all");
    if (sequence->count == sequence->capacity) {
        size_t capacity = 2 * sequence->capacity + 16;
        void *records = reallocarray(sequence->records, capacity, sizeof(SequenceRecord *));
        if (!records)
            return error_errno(error, "cannot hold the records");
        sequence->records = records;
        sequence->capacity = capacity;
    }
    size_t size = strlen(name) + 1;
    SequenceRecord *record = malloc(sizeof *record + size);
    if (!record)
        return error_errno(error, "cannot hold the records");
    *record = (SequenceRecord){memcpy(record + 1, name, size), sequence->length, length, false};
    sequence->records[sequence->count++] = record;
    sequence->length += length;
    SequenceRecord **first = tsearch(record, &sequence->by_name, compare_names);
    if (!first)
        return error_errno(error, "cannot hold the records");
    (*first)->ambiguous = *first != record;
    return true;
}

SequenceRecord *sequence_find(Sequence *sequence, const char *name)
{
    if (!sequence->last_found || strcmp(sequence->last_found->name, name) != 0) {
        SequenceRecord **found =
            tfind(&(SequenceRecord){.name = name}, &sequence->by_name, compare_names);
        sequence->last_found = found ? *found : NULL;
    }
    return sequence->last_found;
}

static void keep_record(void *record __attribute__((unused)))
{
}

void sequence_free(Sequence *sequence)
{
    tdestroy(sequence->by_name, keep_record);
    for (size_t i = 0; i < sequence->count; i++)
        free(sequence->records[i]);
    free(sequence->records);
    *sequence = (Sequence){0};
}

static bool add_line(Sequence sequences[SEQUENCES], char *line, Error *error)
{
    line[strcspn(line, "\r\n")] = '\0';
    if (!*line)
        return true;
    char *last_tab = strrchr(line, '\t');
    long long length;
    if ((*line != 'A' && *line != 'B') || line[1] != '\t' || last_tab == line + 1 ||
        !number_parse(last_tab + 1, 0, SEQUENCE_LENGTH_LIMIT, &length))
        return error_set(error, "expected A or B, a name and a length, with tabs between them");
    *last_tab = '\0';
    return sequence_append(&sequences[*line - 'A'], line + 2, (uint64_t)length, error);
}

bool sequences_read(Sequence sequences[SEQUENCES], const char *path, Error *error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return error_errno(error, "cannot open %s", path);
    char *line = NULL;
    size_t size = 0;
    bool done = true;
    for (long long number = 1; done && getline(&line, &size, file) > 0; number++)
        done = add_line(sequences, line, error) ||
               error_set(error, "%s, line %lld: %s", path, number, error->message);
    if (done && !feof(file))
        done = error_errno(error, "cannot read %s", path);
    free(line);
    fclose(file);
    return done;
}

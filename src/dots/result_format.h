/* What the reader of each format of result provides, and what they share. */
#pragma once

#include "dots/contigs.h"
#include "dots/text_lines.h"

enum { INPUT_NAME_MAX = 256, TSV_COLUMNS = 8 };

/* The position of a reverse match in B counts along the reverse strand (plain) or the forward (-c).
 */
typedef enum { MUMMER_UNKNOWN, MUMMER_PLAIN, MUMMER_C } MummerForm;

/* What is known of a comparison, apart from its matches. */
typedef struct {
    ContigList contigs[INPUTS];
    bool contigs_known;   /* given by the caller; otherwise the result adds them as it is read */
    bool lengths_unknown; /* so each contig ends where its last match does */
    bool hides_contigs;   /* a csv result, by its order, spans records of B that are not known */
    char names[INPUTS][INPUT_NAME_MAX];
    MummerForm mummer_form; /* given by the caller; otherwise the order of the matches shows it */
    bool states_count;
    uint64_t stated_count;  /* of the matches, by the result's first line */
    bool in_codons[INPUTS]; /* a match covers three positions for each unit of its length */
    bool has_peptides;      /* the result shows the matched letters, and they are amino acids */
} ResultInfo;

typedef struct {
    TextLines lines;
    ResultInfo *info;
    char delimiter;
    bool b_was_reverse;       /* csv: in the last row */
    int columns[TSV_COLUMNS]; /* tsv: the cell of each column, or -1 */
    struct {
        Contig *contig; /* of B */
        bool reverse;
        uint64_t last_start;
        bool starts_rise, starts_fall; /* within a section of reverse matches */
    } section;                         /* mummer: the matches under one heading */
} ResultParser;

typedef enum { ROW_BAD, ROW_MATCH, ROW_OTHER } ResultRow;

typedef struct {
    /* Whether the current line can be the first of this format. It leaves the line as it is. */
    bool (*recognise)(ResultParser *parser);
    /* Reads the current line, be it a header, a match or a row without one. */
    ResultRow (*parse)(ResultParser *parser, ContigMatch *match, Error *error);
    /* Optional: corrects a match by what only the whole result shows. */
    bool (*amend)(const ResultParser *parser, ContigMatch *match, Error *error);
} ResultFormat;

extern const ResultFormat result_csv, result_tsv, result_paf, result_mummer;

#define row_error(error, ...) (error_format(error, false, __VA_ARGS__), ROW_BAD)

/* The contig of that name, added if it is new. `length` is NULL if the row does not state it. */
Contig *result_contig(ResultInfo *info, int side, const char *name, const uint64_t *length,
                      Error *error);
/* Fills in one side of a match, from its ends in the contig. They count from 1, in either order. */
bool result_place(const Contig *contig, uint64_t first, uint64_t last, ContigPart *part,
                  Error *error);

static inline uint32_t result_length(uint64_t length)
{
    return length < UINT32_MAX ? (uint32_t)length : UINT32_MAX;
}

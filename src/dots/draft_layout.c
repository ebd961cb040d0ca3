/* Each contig is cut into a few pieces, and each piece votes with its longest match. The contig
 * goes where most of its pieces agree. So a repeat has only the votes of the pieces that it covers,
 * however long it is and however many copies it has. */
#include "dots/draft_layout.h"

#include <math.h>
#include <stdlib.h>

enum { PIECES_MAX = 32, PIECE_LEAST_LENGTH = 250 };

typedef struct {
    double place;    /* on the other input's axis, opposite `own` */
    double own;      /* the middle of the matched part of the piece */
    uint32_t length; /* of the match; 0: none */
    uint32_t weight; /* how much of the piece it covers */
    uint32_t other;  /* the other input's contig */
    bool reverse;
} Vote;

typedef struct {
    Contig *contig;
    Vote *votes; /* one for each piece; NULL before its first match */
    double place;
} Candidate;

typedef struct {
    const ContigList *contigs; /* of both inputs */
    int side;
    double least_length;
    Candidate *candidates; /* one for each contig of the draft */
    bool out_of_memory;
} Ballot;

/* The length of the contig in which the average position lies. */
static double typical_length(const ContigList *list)
{
    double squares = 0;
    for (size_t i = 0; i < list->count; i++)
        squares += (double)list->items[i]->length * (double)list->items[i]->length;
    return squares / (double)(list->length + !list->length);
}

/* Sorting by chance matches would draw a diagonal between unrelated genomes. Unrelated inputs of
 * these sizes share a match of this length about once in a hundred comparisons. */
static double beyond_chance(const ContigList contigs[INPUTS], bool peptides)
{
    double pairs = 2.0 * (double)contigs[INPUT_A].length * (double)contigs[INPUT_B].length;
    double bits_per_letter = peptides ? 3.6 : 1.8; /* less than the most: composition is uneven */
    return log2(100 * pairs) / bits_per_letter;
}

static uint64_t piece_length(const Contig *contig)
{
    uint64_t length = contig->length / PIECES_MAX + 1;
    return length > PIECE_LEAST_LENGTH ? length : PIECE_LEAST_LENGTH;
}

static size_t piece_count(const Contig *contig)
{
    return (size_t)(contig->length / piece_length(contig)) + 1;
}

/* The vote of the draft's positions `from` to `to`, which lie within the match. */
static Vote make_vote(const Ballot *ballot, const ContigMatch *match, uint64_t from, uint64_t to)
{
    ContigPart own = match->on[ballot->side], other = match->on[!ballot->side];
    double middle = (double)(from + to) / 2, along = (middle - (double)own.from) / own.size;
    uint64_t start = ballot->contigs[!ballot->side].items[other.contig]->start + other.from;
    return (Vote){.place = (double)start + other.size * (match->reverse ? 1 - along : along),
                  .own = middle,
                  .length = match->length,
                  .weight = (uint32_t)(to - from),
                  .other = other.contig,
                  .reverse = match->reverse};
}

/* Ties are broken in a way that does not depend on the order of the rows. */
static bool beats(const Vote *a, const Vote *b)
{
    if (a->length != b->length)
        return a->length > b->length;
    if (a->place != b->place)
        return a->place < b->place;
    return a->own != b->own ? a->own < b->own : a->reverse < b->reverse;
}

static void take_votes(void *context, const ContigMatch *match)
{
    Ballot *ballot = context;
    if (match->length < ballot->least_length)
        return;
    ContigPart own = match->on[ballot->side];
    Candidate *candidate = &ballot->candidates[own.contig];
    if (!candidate->votes)
        candidate->votes = calloc(piece_count(candidate->contig), sizeof(Vote));
    ballot->out_of_memory |= !candidate->votes;
    uint64_t piece = piece_length(candidate->contig), end = own.from + own.size;
    for (uint64_t from = own.from, to; candidate->votes && from < end; from = to) {
        Vote *vote = &candidate->votes[from / piece];
        to = (from / piece + 1) * piece < end ? (from / piece + 1) * piece : end;
        if (match->length < vote->length)
            continue;
        Vote rival = make_vote(ballot, match, from, to);
        if (beats(&rival, vote))
            *vote = rival;
    }
}

/* Whether two votes put the contig in about the same place. A residue of a protein spans three
 * positions of a genome. */
static bool agree(const Vote *a, const Vote *b, const Contig *contig)
{
    return b->length && a->other == b->other && a->reverse == b->reverse &&
           fabs(a->place - b->place) <= 3 * fabs(a->own - b->own) + (double)contig->length / 4;
}

/* Returns the support for a vote, and leaves in `place` the mean place of its supporters. The root
 * lets many short matches outweigh one long repeat. */
static double support(const Candidate *candidate, const Vote *vote, double *place)
{
    double total = 0, sum = 0;
    for (size_t i = 0, count = piece_count(candidate->contig); i < count; i++) {
        const Vote *other = &candidate->votes[i];
        double weight = agree(vote, other, candidate->contig) ? sqrt(other->weight) : 0;
        total += weight;
        sum += weight * other->place;
    }
    *place = sum / total;
    return total;
}

static void count_votes(Candidate *candidate)
{
    double most = 0, place = 0;
    for (size_t i = 0; candidate->votes && i < piece_count(candidate->contig); i++) {
        const Vote *vote = &candidate->votes[i];
        double total = vote->length ? support(candidate, vote, &place) : 0;
        if (total > most) {
            most = total;
            candidate->place = place;
            candidate->contig->flipped = vote->reverse;
        }
    }
}

static int compare_places(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return a->contig->index < b->contig->index ? -1 : 1;
}

static void arrange(DraftLayout *layout, Candidate *candidates, size_t count)
{
    for (size_t i = 0; i < count; i++)
        count_votes(&candidates[i]);
    qsort(candidates, count, sizeof *candidates, compare_places);
    uint64_t start = 0;
    for (size_t i = 0; i < count; i++) {
        Contig *contig = candidates[i].contig;
        layout->placed += candidates[i].votes != NULL;
        layout->flipped += contig->flipped;
        layout->rearranged |= contig->flipped || contig->start != start;
        contig->start = start;
        start += contig->length;
    }
}

bool draft_lay_out(DraftLayout *layout, MatchReader *reader, bool peptides, Error *error)
{
    const ContigList *contigs = reader->info.contigs;
    int side =
        typical_length(&contigs[INPUT_A]) < typical_length(&contigs[INPUT_B]) ? INPUT_A : INPUT_B;
    size_t count = contigs[side].count;
    *layout = (DraftLayout){.side = side};
    if (count < 2)
        return true;
    Ballot ballot = {contigs, side, beyond_chance(contigs, peptides),
                     calloc(count, sizeof(Candidate)), false};
    if (!ballot.candidates)
        return error_errno(error, "cannot order the contigs");
    for (size_t i = 0; i < count; i++)
        ballot.candidates[i] = (Candidate){contigs[side].items[i], NULL, INFINITY};
    bool done = match_reader_keep(reader, error) &&
                match_reader_each(reader, take_votes, &ballot, error) &&
                (!ballot.out_of_memory || error_set(error, "no memory to order the contigs"));
    if (done)
        arrange(layout, ballot.candidates, count);
    for (size_t i = 0; i < count; i++)
        free(ballot.candidates[i].votes);
    free(ballot.candidates);
    return done;
}

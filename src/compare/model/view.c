#include "compare/model/view.h"

/* Symbols in a task: a multiple of 64, so that tasks write whole words. */
enum { CHUNK = 1 << 18 };
enum { WORD_BASES = 64 / BASE_BITS };
#define COMPLEMENT UINT64_C(0xaaaaaaaaaaaaaaaa)

typedef struct {
    View *view;
    const Alphabet *codons;
    uint64_t end; /* of the last lane's separator */
} Building;

/* Appends to both streams of a text, from the start of a word. */
typedef struct {
    uint64_t *codes, *unknown;
    uint64_t pending_codes, pending_unknown;
    unsigned pending;
} Writer;

static inline void flush_word(Writer *writer)
{
    *writer->codes++ = htole64(writer->pending_codes);
    if (writer->pending_unknown)
        *writer->unknown = htole64(writer->pending_unknown);
    writer->unknown++;
}

static inline void append(Writer *writer, uint64_t codes, uint64_t unknown, unsigned bits)
{
    codes &= low_bits(bits);
    unknown &= low_bits(bits);
    writer->pending_codes |= codes << writer->pending;
    writer->pending_unknown |= unknown << writer->pending;
    writer->pending += bits;
    if (writer->pending >= 64) {
        flush_word(writer);
        writer->pending -= 64;
        writer->pending_codes = codes >> (bits - writer->pending);
        writer->pending_unknown = unknown >> (bits - writer->pending);
    }
}

/* A word of a strand, from `offset` bases into it. */
static inline uint64_t strand_word(const Pages *stream, const Record *record, bool reverse,
                                   uint64_t offset)
{
    if (!reverse)
        return bits_from(stream, BASE_BITS * (record->start + offset));
    return packed_reverse_bases(
        bits_before(stream, BASE_BITS * (record->start + record->length - offset)));
}

enum { WORD_CODONS = PACKED_WORD_BITS / 6 };

static inline uint64_t translate(const Alphabet *codons, uint64_t bases)
{
    uint64_t symbols = 0;
#pragma GCC unroll 9
    for (unsigned i = WORD_CODONS; i-- > 0;)
        symbols = symbols << codons->bits | codons->of_codon[bases >> 6 * i & 63];
    return symbols;
}

static uint64_t translate_unknown(const Alphabet *codons, uint64_t bases)
{
    uint64_t symbols = 0;
    for (unsigned i = WORD_CODONS; i-- > 0;)
        symbols = symbols << codons->bits | (bases >> 6 * i & 63 ? low_bits(codons->bits) : 0);
    return symbols;
}

/* Symbols `from` to `to` of a lane. */
static void write_lane(const Building *building, Writer *writer, const Lane *lane, uint64_t from,
                       uint64_t to)
{
    const View *view = building->view;
    const Alphabet *codons = building->codons;
    const Packed bases = view->sequence->text;
    const Record record = *sequence_record(view->sequence, lane->record);
    unsigned step = codons ? WORD_CODONS : packed_word_symbols(&bases), bits = view->built.bits;
    Writer local = *writer;
    for (; from < to; from += step) {
        uint64_t offset = lane->shift + from * view->unit;
        uint64_t codes = strand_word(&bases.codes, &record, lane->reverse, offset);
        uint64_t unknown = strand_word(&bases.unknown, &record, lane->reverse, offset);
        if (lane->reverse)
            codes ^= COMPLEMENT;
        if (codons) {
            codes = translate(codons, codes);
            unknown = unknown ? translate_unknown(codons, unknown) : 0;
        }
        append(&local, codes, unknown, (unsigned)smaller(step, to - from) * bits);
    }
    *writer = local;
}

/* 64 bits of a stream. */
static inline uint64_t whole_word(const Pages *stream, uint64_t bit)
{
    return word_load(stream, bit / 8) >> bit % 8 | word_load(stream, bit / 8 + 1) << (8 - bit % 8);
}

/* Like write_lane, but for bases that fill whole words. Leaves words of zeros unwritten. */
static void write_base_words(const View *view, Writer *writer, const Lane *lane, uint64_t from,
                             uint64_t words)
{
    const Packed bases = view->sequence->text;
    const Record *record = sequence_record(view->sequence, lane->record);
    bool reverse = lane->reverse;
    uint64_t bit =
        BASE_BITS * (record->start + (reverse ? record->length - from - WORD_BASES : from));
    uint64_t *codes = writer->codes, *unknown = writer->unknown;
    for (uint64_t i = 0; i < words; i++, bit += reverse ? -UINT64_C(64) : 64) {
        uint64_t word = whole_word(&bases.codes, bit);
        codes[i] = htole64(reverse ? packed_reverse_bases(word) ^ COMPLEMENT : word);
        if ((word = whole_word(&bases.unknown, bit)))
            unknown[i] = htole64(reverse ? packed_reverse_bases(word) : word);
    }
    writer->codes += words;
    writer->unknown += words;
}

static bool write_chunk(void *context, uint64_t chunk, unsigned worker, Error *error)
{
    (void)worker, (void)error;
    const Building *building = context;
    const Packed *text = &building->view->built;
    uint64_t at = PACKED_MARGIN + chunk * CHUNK, end = smaller(at + CHUNK, building->end);
    uint64_t word = at / 64 * text->bits;
    Writer writer = {.codes = (uint64_t *)text->codes.start + word,
                     .unknown = (uint64_t *)text->unknown.start + word};
    for (const Lane *lane = view_lane_at(building->view, at); at < end; lane++) {
        uint64_t stop = smaller(end, lane->start + view_lane_length(building->view, lane));
        if (!building->codons && round_up(at, WORD_BASES) < stop) {
            uint64_t aligned = round_up(at, WORD_BASES), words = (stop - aligned) / WORD_BASES;
            write_lane(building, &writer, lane, at - lane->start, aligned - lane->start);
            write_base_words(building->view, &writer, lane, aligned - lane->start, words);
            at = aligned + words * WORD_BASES;
        }
        write_lane(building, &writer, lane, at - lane->start, stop - lane->start);
        if (stop < end)
            append(&writer, 0, UINT64_MAX, text->bits);
        at = stop + 1;
    }
    if (writer.pending)
        flush_word(&writer);
    return true;
}

/* Returns where the lanes end. */
static uint64_t lay_out_lanes(View *view, unsigned first_shift)
{
    Lane *lane = view->lanes.start;
    uint64_t start =
        view->text == &view->built ? PACKED_MARGIN : sequence_record(view->sequence, 0)->start;
    for (uint32_t record = 0; record < view->sequence->record_count; record++)
        for (unsigned strand = 0; strand < view->strands; strand++)
            for (unsigned shift = first_shift; shift < first_shift + view->shifts; shift++) {
                *lane = (Lane){start, record, (uint8_t)shift, strand};
                start += view_lane_length(view, lane++) + 1;
            }
    return start;
}

bool view_build(View *view, Sequence *sequence, ViewShape shape, Pool *pool, Error *error)
{
    bool unchanged = !shape.codons && !shape.both_strands;
    bool one_shift = !shape.codons || shape.shift != SHIFT_ALL;
    *view = (View){.sequence = sequence,
                   .text = unchanged ? &sequence->text : &view->built,
                   .built.bits = shape.codons ? shape.codons->bits : BASE_BITS,
                   .unit = shape.codons ? 3 : 1,
                   .strands = shape.both_strands ? 2 : 1,
                   .shifts = one_shift ? 1 : 3};
    view->lane_count = sequence->record_count * view->strands * view->shifts;
    if (!pages_reserve(&view->lanes, view->lane_count * sizeof(Lane), error))
        return false;
    unsigned first_shift = shape.codons && one_shift ? (unsigned)shape.shift : 0;
    Building building = {view, shape.codons, lay_out_lanes(view, first_shift)};
    if (!locator_build(&view->lane_locator, view->lanes.start, sizeof(Lane), view->lane_count,
                       building.end + PACKED_MARGIN, error))
        return false;
    if (unchanged)
        return true;
    if (!packed_reserve(&view->built, building.end + PACKED_MARGIN, error) ||
        !pages_populate(&view->built.codes, pool, error) ||
        !packed_add_margin(&view->built, error) ||
        !pool_run(pool, divide_up(building.end - PACKED_MARGIN, CHUNK), write_chunk, &building,
                  error))
        return false;
    packed_free(&sequence->text);
    view->built.length = building.end;
    return packed_add_margin(&view->built, error);
}

void view_free(View *view)
{
    packed_free(&view->built);
    pages_free(&view->lanes);
    pages_free(&view->lane_locator.cells);
}

uint64_t view_position(const View *view, Locus locus)
{
    uint64_t start = locus_strand_start(locus, view->sequence);
    const Lane *lanes = view->lanes.start;
    uint32_t lane = (locus.record * view->strands + locus.reverse) * view->shifts;
    return lanes[lane + start % view->shifts].start + start / view->unit;
}

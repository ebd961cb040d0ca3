#include "compare/read/fasta_block.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"
#define GFA "a GFA assembly graph: convert it with gfatools gfa2fa"

bool fasta_block_init(FastaBlock *block, Error *error)
{
    enum { ROOM = FASTA_HEADER_LIMIT + FASTA_BLOCK + KERNEL_SLACK };
    *block = (FastaBlock){0};
    if (!pages_reserve(&block->memory, 2 * ROOM, error))
        return false;
    block->fresh = (uint8_t *)block->memory.start + FASTA_HEADER_LIMIT;
    block->letters = (uint8_t *)block->memory.start + ROOM;
    return true;
}

void fasta_block_free(FastaBlock *block)
{
    pages_free(&block->memory);
    free(block->headers);
}

static bool starts_with(const uint8_t *text, const uint8_t *end, const char *prefix)
{
    size_t size = strlen(prefix);
    return (size_t)(end - text) >= size && memcmp(text, prefix, size) == 0;
}

/* An archive starts with a file's name, padded with zeros, and has its magic word further on. */
static bool is_tar_archive(const FastaBlock *block)
{
    enum { MAGIC_OFFSET = 257 };
    return block->size > MAGIC_OFFSET && memchr(block->bytes, 0, MAGIC_OFFSET) &&
           starts_with(block->bytes + MAGIC_OFFSET, block->bytes + block->size, "ustar");
}

const char *fasta_block_foreign_kind(const FastaBlock *block)
{
    static const struct {
        const char *start, *kind;
    } kinds[] = {
        {"<", "an HTML or XML page, perhaps from a failed download"},
        {"{", "JSON or rich text"},
        {"@", "FASTQ or SAM: convert it to FASTA"},
        {"LOCUS ", "a GenBank file: download the FASTA form"},
        {"ID   ", "an EMBL or UniProt file: download the FASTA form"},
        {"H\t", GFA},
        {"S\t", GFA},
        {"##gff", "a GFF annotation: download the FASTA form"},
        {"##fileformat=VCF", "a VCF file of variants"},
        {"##maf", "a MAF alignment"},
        {"CLUSTAL", "a Clustal alignment: save it as FASTA"},
        {"# STOCKHOLM", "a Stockholm alignment: save it as FASTA"},
        {"#NEXUS", "a NEXUS file: save it as FASTA"},
        {"BAM\1", "a BAM file: convert it with samtools fasta"},
        {"CRAM\3", "a CRAM file: convert it with samtools fasta"},
        {"\x43\x27\x41\x1a", "a 2bit file: convert it with twoBitToFa"},
        {"version https://git-lfs", "a Git LFS pointer: run git lfs pull"},
        {"BZh", "compressed with bzip2: pipe it through bzcat"},
        {"\xfd\x37zXZ", "compressed with xz: pipe it through xzcat"},
        {"\x28\xb5\x2f\xfd", "compressed with zstd: pipe it through zstdcat"},
        {"\x1f\x8b", "compressed twice: pipe it through zcat"},
        {"PK\3\4", "a zip archive: unpack it"},
        {"\xff\xfe", "UTF-16 text: save it as UTF-8"},
        {"\xfe\xff", "UTF-16 text: save it as UTF-8"},
    };
    const uint8_t *text = block->bytes, *end = text + block->size;
    if (is_tar_archive(block))
        return "a tar archive: unpack it";
    if (starts_with(text, end, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);
    while (text < end && *text && strchr(" \t\r\n", *text))
        text++;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (starts_with(text, end, kinds[i].start))
            return kinds[i].kind;
    return NULL;
}

size_t fasta_block_cut(const FastaBlock *block)
{
    const uint8_t *line = block->bytes, *end = line + block->size;
    for (const char *line_end = "\n\r"; *line_end; line_end++) {
        const uint8_t *last = memrchr(line, *line_end, (size_t)(end - line));
        /* A CR stays with what follows, which may be its LF. */
        line = last ? last + (*last == '\n') : line;
    }
    if (end - line <= FASTA_HEADER_LIMIT)
        return (size_t)(line - block->bytes);
    for (const char *marker = ">;"; *marker; marker++) {
        const uint8_t *first = memchr(line, *marker, (size_t)(end - line));
        end = first ? first : end;
    }
    return (size_t)(end - block->bytes);
}

/* The next three functions stop at the zero byte that follows the block. */
static const uint8_t *skip_blanks(const uint8_t *text)
{
    return text + strspn((const char *)text, " \t");
}

static const uint8_t *end_of_word(const uint8_t *text)
{
    return text + strcspn((const char *)text, " \t\r\n");
}

static const uint8_t *end_of_line(const uint8_t *text)
{
    return text + strcspn((const char *)text, "\r\n");
}

static void parse_header(FastaBlock *block, Cursor *cursor, uint8_t unknown)
{
    if (block->header_count == block->header_room) {
        block->header_room = 2 * block->header_room + 16;
        block->headers = must_realloc(block->headers, block->header_room, sizeof(Header));
    }
    const uint8_t *name = skip_blanks(cursor->in), *end = end_of_word(name);
    *cursor->out++ = unknown;
    block->headers[block->header_count++] =
        (Header){(uint32_t)(cursor->out - block->letters), (uint32_t)(name - block->bytes),
                 (uint32_t)(end - name)};
    cursor->in = end_of_line(end);
}

#define LETTER(letter) (1U << ((letter) - 'A'))

static bool parse_letter(FastaBlock *block, Cursor *cursor, uint8_t letter, bool protein)
{
    const unsigned plain =
        LETTER('A') | LETTER('C') | LETTER('G') | LETTER('T') | LETTER('U') | LETTER('N');
    const unsigned protein_only = LETTER('E') | LETTER('F') | LETTER('I') | LETTER('J') |
                                  LETTER('L') | LETTER('O') | LETTER('P') | LETTER('Q') |
                                  LETTER('Z');
    if (!protein && LETTER(letter) & protein_only)
        return false;
    block->other_letters += !(LETTER(letter) & (plain | LETTER('X')));
    *cursor->out++ = protein || LETTER(letter) & plain ? letter : 'N';
    return true;
}

static bool skip_text(Cursor *cursor, const uint8_t *from, const char *text)
{
    if (!starts_with(from, cursor->end, text))
        return false;
    cursor->in = from + strlen(text);
    return true;
}

/* One letter, sign, header or comment. */
static bool parse_item(FastaBlock *block, Cursor *cursor, bool protein)
{
    const uint8_t *item = cursor->in++;
    uint8_t upper = *item & ~0x20, unknown = protein ? 'X' : 'N';
    if (upper >= 'A' && upper <= 'Z')
        return parse_letter(block, cursor, upper, protein);
    switch (*item) {
    case '>': /* anywhere, since cat joins a header to a last line that has no line end */
        parse_header(block, cursor, unknown);
        return true;
    case ';':
        cursor->in = end_of_line(item);
        return true;
    case '*':
        *cursor->out++ = protein ? '*' : unknown;
        return true;
    case '-':
    case '.':
    case '?':
        *cursor->out++ = unknown;
        return true;
    case '\n':
        cursor->lines++;
        return true;
    case '\r':
        cursor->lines += *cursor->in != '\n';
        return true;
    case ' ':
    case '\t':
    case '\f':
    case '\x1a': /* DOS's end of file */
        return true;
    default:
        return (*item >= '0' && *item <= '9') || skip_text(cursor, item, BYTE_ORDER_MARK) ||
               skip_text(cursor, item, NO_BREAK_SPACE);
    }
}

/* Returns the first byte from `text` on that lies outside a header or comment. */
static uint8_t *skip_remark(uint8_t *text)
{
    return *text == '>' || *text == ';' ? text + (end_of_line(text) - text) : text;
}

bool fasta_block_has_upper_case(FastaBlock *block, bool protein)
{
    uint8_t *end = block->bytes + block->size, unknown = protein ? 'X' : 'N';
    *end = 0;
    for (uint8_t *text = block->bytes; text < end && (text = skip_remark(text)) < end; text++)
        if (*text >= 'A' && *text <= 'Z' && *text != unknown)
            return true;
    return false;
}

void fasta_block_mask_lower_case(FastaBlock *block, bool protein)
{
    uint8_t *end = block->bytes + block->size, unknown = protein ? 'X' : 'N';
    *end = 0;
    for (uint8_t *text = block->bytes; text < end; text += strcspn((const char *)text, "\r\n") + 1)
        for (uint8_t *header = text + strcspn((const char *)text, ">"); text < header; text++)
            *text = *text >= 'a' && *text <= 'z' ? unknown : *text;
}

void fasta_block_parse(FastaBlock *block, bool protein, const Kernels *kernels)
{
    memset(block->bytes + block->size, 0, KERNEL_SLACK);
    block->header_count = block->other_letters = 0;
    block->invalid = NULL;
    Cursor cursor = {block->bytes, block->bytes + block->size, block->letters, 0};
    while (!block->invalid) {
        if (!protein)
            kernels->copy_bases(&cursor);
        const uint8_t *item = cursor.in;
        if (item == cursor.end)
            break;
        if (!parse_item(block, &cursor, protein))
            block->invalid = item;
    }
    block->letter_count = (size_t)(cursor.out - block->letters);
    block->lines = cursor.lines;
}

bool fasta_block_stopped_in_protein(const FastaBlock *block)
{
    const uint8_t *text = block->invalid, *end = end_of_line(text);
    if (!isalpha(*text))
        return false;
    while (isalpha(*text) || *text == ' ' || *text == '*' || *text == '-')
        text++;
    return text == end && (*end || end == block->bytes + block->size);
}

/* Several threads read a file, a block at a time. Three steps must follow the file's order, so the
 * threads take turns at them: reading the block, moving its unfinished last line to the next block,
 * and claiming room in the text. Between those steps they inflate, parse and pack in parallel. */
#include "compare/read/fasta.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "compare/read/fasta_block.h"
#include "compare/read/source.h"
#include "compare/runtime/turn.h"

/* More threads than this would only wait for their turn to read. */
enum { READER_LIMIT = 8 };
/* So many letters of bases alone are DNA, whatever the file is called. */
enum { SURELY_DNA_LETTERS = 1000 };

typedef struct {
    const char *name;
    Sequence *sequence;
    InputType type;
    ByteSource source;
    uint64_t file_size; /* 0 for a pipe */
    _Atomic uint32_t tickets;
    _Atomic uint64_t bytes_read;

    Turn reading;
    bool ended;

    Turn cutting;
    bool protein, cut_failed;
    bool soft_masked; /* with --mask, once upper case is seen: lower case alone marks nothing */
    uint8_t *carried; /* what the last block left for the next */
    size_t carried_size;

    Turn placing;
    uint64_t lines, unmasked_length; /* of the text, before it was seen to be soft-masked */
    _Atomic bool failed;
    Error error;

    pthread_rwlock_t text_moves;
    _Atomic uint64_t unknown_symbols;
} Input;

typedef struct {
    Input inputs[2];
    bool allow_protein, mask;
    const Kernels *kernels;
    Pool *pool;
} Reading;

char *fasta_title(const char *path)
{
    static const char *const extensions[] = {".gz",  ".bgz", ".fasta", ".fa",  ".fna",
                                             ".faa", ".fas", ".ffn",   ".seq", ".txt"};
    char *title = must_strdup(strcmp(path, "-") == 0 ? "stdin" : basename(path));
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        char *dot = strrchr(title, '.');
        if (dot && dot > title && strcasecmp(dot, extensions[i]) == 0)
            *dot = '\0';
    }
    return title;
}

static bool refuse_size(Error *error)
{
    return error_set(error, "larger than the limit of %" PRIu64 " billion letters",
                     SEQUENCE_LIMIT / 1000000000);
}

static bool open_input(Input *input, const char *path, Error *error)
{
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    input->source.fd = fd;
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        return error_set(error, "%s", strerror(errno));
    input->file_size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return input->file_size <= SEQUENCE_LIMIT || refuse_size(error);
}

/* Puts the end of the last block before this one, and keeps this one's end for the next. */
static bool cut_block(Input *input, FastaBlock *block, const Portion *portion, Error *error)
{
    block->bytes = memcpy(block->fresh - input->carried_size, input->carried, input->carried_size);
    size_t size = block->size = input->carried_size + portion->size;
    if (!portion->last)
        block->size = fasta_block_cut(block);
    input->carried_size = size - block->size;
    if (input->carried_size > FASTA_HEADER_LIMIT)
        return error_set(error, "a header is longer than %d KiB", FASTA_HEADER_LIMIT >> 10);
    memcpy(input->carried, block->bytes + block->size, input->carried_size);
    return true;
}

static bool has_protein_name(const char *path)
{
    static const char *const extensions[] = {".faa", ".pep", ".aa", ".prot", ".protein"};
    for (const char *dot = basename(path); (dot = strchr(dot, '.')); dot++)
        for (size_t i = 0; i < COUNT_OF(extensions); i++) {
            size_t size = strlen(extensions[i]);
            if (strncasecmp(dot, extensions[i], size) == 0 && (!dot[size] || dot[size] == '.'))
                return true;
        }
    return false;
}

/* A peptide can be spelt with the letters of the bases alone, so the file's name counts too. */
static bool holds_protein(const Reading *reading, const Input *input, FastaBlock *block)
{
    bool named = has_protein_name(input->name);
    if (input->type != INPUT_GUESSED || !(named || reading->allow_protein))
        return input->type == INPUT_PROTEIN;
    fasta_block_parse(block, true, reading->kernels);
    size_t letters = block->letter_count - block->header_count;
    return block->other_letters * 10 > letters || (named && letters < SURELY_DNA_LETTERS);
}

/* Decides from the first block what the file holds. */
static bool begin_text(const Reading *reading, Input *input, FastaBlock *block, Error *error)
{
    const char *kind = fasta_block_foreign_kind(block);
    if (kind)
        return error_set(error, "not FASTA, but %s", kind);
    input->protein = holds_protein(reading, input, block);
    if (input->protein && !reading->allow_protein)
        return error_set(error, "a protein needs --mode aa");
    Packed *text = &input->sequence->text;
    text->bits = input->protein ? RESIDUE_BITS : BASE_BITS;
    uint64_t expected = input->file_size * (input->source.gzip ? 4 : 1);
    return packed_reserve(text, PACKED_MARGIN + expected, error) && packed_add_margin(text, error);
}

static bool refuse_byte(const Reading *reading, const Input *input, const FastaBlock *block,
                        Error *error)
{
    uint64_t line = input->lines + 1;
    uint8_t byte = *block->invalid;
    bool protein_line = !reading->allow_protein && fasta_block_stopped_in_protein(block);
    if (!protein_line && !block->header_count && !input->sequence->record_count)
        return error_set(
            error, "not FASTA: it has no '>' header, and line %" PRIu64 " is not sequence", line);
    if (byte <= ' ' || byte > '~')
        return error_set(error, "line %" PRIu64 ": byte 0x%02x does not belong in FASTA", line,
                         byte);
    return error_set(error, "line %" PRIu64 ": '%c' is not a %s code%s", line, byte,
                     input->protein ? "residue" : "nucleotide",
                     protein_line ? " (a protein needs --mode aa)" : "");
}

static bool add_records(Input *input, const FastaBlock *block, Error *error)
{
    Sequence *sequence = input->sequence;
    uint64_t start = sequence->text.length;
    bool headless = block->letter_count && (!block->header_count || block->headers[0].start > 1);
    if (headless && !sequence->record_count &&
        !sequence_add_record(sequence, start, sequence->title, strlen(sequence->title), error))
        return false;
    for (size_t i = 0; i < block->header_count; i++) {
        const Header *header = &block->headers[i];
        if (!sequence_add_record(sequence, start + header->start,
                                 (const char *)block->bytes + header->name, header->name_size,
                                 error))
            return false;
    }
    input->unknown_symbols -= block->header_count;
    return true;
}

static void put_letters(Input *input, const uint8_t *letters, size_t count, uint64_t position)
{
    uint64_t unknown_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t letter = letters[i];
        bool unknown = input->protein
                           ? letter == 'X' || letter == 'B' || letter == 'Z' || letter == 'J'
                           : letter == 'N';
        unsigned symbol = !input->protein ? letter >> 1 & 3U
                          : letter == '*' ? RESIDUE_STOP
                                          : letter - (unsigned)'A';
        packed_put(&input->sequence->text, position + i, unknown ? SYMBOL_UNKNOWN : symbol);
        unknown_count += unknown;
    }
    input->unknown_symbols += unknown_count;
}

/* The whole bytes of a block's packed bases, which no other block touches. */
typedef struct {
    const uint8_t *letters;
    uint64_t byte, size;
} Interior;

static bool place_block(const Reading *reading, Input *input, const FastaBlock *block,
                        Interior *interior, Error *error)
{
    input->lines += block->lines;
    if (block->invalid)
        return refuse_byte(reading, input, block, error);
    Packed *text = &input->sequence->text;
    uint64_t start = text->length, count = block->letter_count;
    if (start + count > SEQUENCE_LIMIT)
        return refuse_size(error);
    bool room = true;
    if (!packed_has_room(text, start + count)) {
        pthread_rwlock_wrlock(&input->text_moves);
        room = packed_reserve(text, start + count, error);
        pthread_rwlock_unlock(&input->text_moves);
    }
    if (!room || !add_records(input, block, error))
        return false;
    text->length += count;
    uint64_t head = input->protein ? count : smaller(count, -start % 4), tail = (count - head) % 4;
    put_letters(input, block->letters, head, start);
    put_letters(input, block->letters + count - tail, tail, start + count - tail);
    *interior = (Interior){block->letters + head, (start + head) / 4, (count - head) / 4};
    return true;
}

static void pack_interior(const Reading *reading, Input *input, Interior interior)
{
    const Packed *text = &input->sequence->text;
    pthread_rwlock_rdlock(&input->text_moves);
    input->unknown_symbols += reading->kernels->pack_bases(
        interior.letters, interior.size, (uint8_t *)text->codes.start + interior.byte,
        (uint8_t *)text->unknown.start + interior.byte);
    pthread_rwlock_unlock(&input->text_moves);
}

/* Returns whether there may be more blocks. */
static bool read_block(const Reading *reading, Input *input, FastaBlock *block, Portion *portion)
{
    Error error;
    uint32_t ticket = input->tickets++;
    turn_wait(&input->reading, ticket);
    bool wanted = !input->ended && !input->failed;
    bool good = wanted && source_read(&input->source, block->fresh, FASTA_BLOCK, portion, &error);
    bool more = good && !portion->last;
    input->ended = !more;
    if (input->file_size)
        input->bytes_read = input->source.offset;
    turn_pass(&input->reading);

    good = good && portion_inflate(portion, &error);

    turn_wait(&input->cutting, ticket);
    wanted = wanted && !input->cut_failed;
    good = good && wanted && cut_block(input, block, portion, &error) &&
           (ticket || begin_text(reading, input, block, &error));
    input->cut_failed = !good;
    if (good && reading->mask && !input->soft_masked)
        input->soft_masked = fasta_block_has_upper_case(block, input->protein);
    bool soft_masked = input->soft_masked;
    turn_pass(&input->cutting);

    if (good && soft_masked)
        fasta_block_mask_lower_case(block, input->protein);
    if (good)
        fasta_block_parse(block, input->protein, reading->kernels);

    Interior interior = {0};
    turn_wait(&input->placing, ticket);
    if (wanted && !input->failed &&
        !(good && place_block(reading, input, block, &interior, &error))) {
        input->error = error;
        input->failed = true;
    }
    if (!soft_masked)
        input->unmasked_length = input->sequence->text.length;
    turn_pass(&input->placing);

    if (interior.size)
        pack_interior(reading, input, interior);
    return more;
}

/* Readers start on different inputs, so that two gzip streams inflate at once. */
static bool run_reader(void *context, uint64_t reader, unsigned worker, Error *error)
{
    (void)worker;
    Reading *reading = context;
    Input *inputs = reading->inputs;
    FastaBlock block;
    Portion portion = {0};
    if (!fasta_block_init(&block, error))
        return false;
    for (unsigned i = 0; i < 2; i++)
        while (!inputs[0].failed &&
               read_block(reading, &inputs[(reader + i) % 2], &block, &portion))
            pool_report(reading->pool, inputs[0].bytes_read + inputs[1].bytes_read,
                        inputs[0].file_size + inputs[1].file_size);
    portion_free(&portion);
    fasta_block_free(&block);
    return true;
}

/* The blocks before the first upper-case letter were all lower case. */
static void mask_first_blocks(Input *input)
{
    Packed *text = &input->sequence->text;
    for (uint64_t at = 0; input->soft_masked && at < input->unmasked_length; at++)
        if (packed_symbol(text, at) != SYMBOL_UNKNOWN) {
            packed_put(text, at, SYMBOL_UNKNOWN);
            input->unknown_symbols++;
        }
}

static bool finish_input(Input *input, Error *error)
{
    Sequence *sequence = input->sequence;
    if (input->failed) {
        *error = input->error;
        return false;
    }
    mask_first_blocks(input);
    if (!sequence_finish(sequence, error))
        return false;
    sequence->unknown_letters = input->unknown_symbols;
    if (!sequence->letters)
        return error_set(error,
                         sequence->record_count ? "has headers but no sequence" : "is empty");
    return sequence->letters > sequence->unknown_letters ||
           error_set(error, "has only unknown letters, which match nothing");
}

static bool name_in_error(const Input *input, Error *error)
{
    return error_set(error, "%s: %s", input->name, error->message);
}

bool fasta_read_pair(Sequence sequences[2], char *const paths[2], const Query *query, Pool *pool,
                     Error *error)
{
    Reading reading = {.allow_protein = query->mode == MODE_AA,
                       .mask = query->mask,
                       .kernels = query->kernels,
                       .pool = pool};
    bool good = true;
    uint64_t blocks = 0;
    for (int i = 0; i < 2; i++) {
        Input *input = &reading.inputs[i];
        sequences[i] = (Sequence){.title = fasta_title(paths[i])};
        input->sequence = &sequences[i];
        input->type = query->input_types[i];
        input->source.fd = -1;
        input->name = strcmp(paths[i], "-") == 0 ? "standard input" : paths[i];
        input->carried = must_realloc(NULL, FASTA_HEADER_LIMIT, 1);
        pthread_rwlock_init(&input->text_moves, NULL);
        good = good && (open_input(input, paths[i], error) || name_in_error(input, error));
        blocks += input->file_size ? input->file_size / FASTA_BLOCK : READER_LIMIT;
    }
    uint64_t readers = smaller(smaller(1 + blocks, READER_LIMIT), pool_size(pool));
    good = good && pool_run(pool, readers, run_reader, &reading, error);
    for (int i = 0; i < 2; i++) {
        Input *input = &reading.inputs[i];
        good = good && (finish_input(input, error) || name_in_error(input, error));
        source_close(&input->source);
        free(input->carried);
        pthread_rwlock_destroy(&input->text_moves);
    }
    return good;
}

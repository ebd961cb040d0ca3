#include "compare/write/output.h"

#include <stdlib.h>

#include "base/file.h"
#include "compare/runtime/turn.h"

/* A buffer is written once it holds this much, even if its piece must then wait for its turn. */
enum { BUFFER_LIMIT = 16 << 20 };

/* One thread's piece of the store, and its text. */
typedef struct {
    Piece piece;
    Buffer text;
    char own_cache_line[CACHE_LINE];
} Formatter;

typedef struct {
    const Output *output;
    const Store *store;
    Pool *pool;
    Formatter *formatters; /* by worker */
    Turn turn;
    uint64_t sections_begun;
    bool failed;
} Writing;

bool output_flush(const Output *output, Buffer *buffer, Error *error)
{
    size_t size = buffer->used;
    buffer->used = 0;
    return file_write_all(output->fd, buffer->data, size) ||
           error_errno(error, "cannot write %s", output->name);
}

/* Writes the headings that are still due, of the first `count` sections. Call it only in turn. */
static bool begin_sections(Writing *writing, uint64_t count, Error *error)
{
    const Output *output = writing->output;
    Buffer text = {0};
    bool good = true;
    while (good && format_is_mummer(output->style.format) && writing->sections_begun < count) {
        format_heading(&text, &output->style, writing->sections_begun++);
        if (writing->sections_begun == count || text.used > BUFFER_LIMIT)
            good = output_flush(output, &text, error);
    }
    free(text.data);
    return good;
}

/* How far a piece has been formatted, and the sections of the text that waits in the buffer. */
typedef struct {
    size_t next;
    uint64_t first_section, last_section;
} PieceCursor;

static void format_some(const OutputStyle *style, Formatter *formatter, PieceCursor *cursor)
{
    const Piece *piece = &formatter->piece;
    if (cursor->next < piece->count)
        cursor->first_section = cursor->last_section =
            format_section_of(pair_place_match(style->pair, piece->matches[cursor->next]));
    while (cursor->next < piece->count && formatter->text.used < BUFFER_LIMIT) {
        size_t count = smaller(FORMAT_BATCH, piece->count - cursor->next);
        format_lines(&formatter->text, style, piece->matches + cursor->next, count,
                     &cursor->last_section);
        cursor->next += count;
    }
}

static bool write_piece(void *context, uint64_t index, unsigned worker, Error *error)
{
    Writing *writing = context;
    Formatter *formatter = &writing->formatters[worker];
    PieceCursor cursor = {0};
    bool good = store_read_piece(writing->store, index, &formatter->piece, error), wanted;
    if (good && writing->output->tally)
        complexity_tally_add(writing->output->tally, formatter->piece.matches,
                             formatter->piece.count);
    do {
        if (good)
            format_some(&writing->output->style, formatter, &cursor);
        turn_wait(&writing->turn, (uint32_t)index);
        wanted = !writing->failed;
        good = good && wanted && begin_sections(writing, cursor.first_section + 1, error) &&
               output_flush(writing->output, &formatter->text, error);
        writing->sections_begun = cursor.last_section + 1;
    } while (good && cursor.next < formatter->piece.count);
    writing->failed = !good;
    turn_pass(&writing->turn);
    pool_report(writing->pool, index + 1, store_piece_count(writing->store));
    return good || !wanted;
}

bool output_matches(const Output *output, const Store *store, Pool *pool, Error *error)
{
    unsigned writers = store_reader_limit(store);
    Writing writing = {output, store, pool, .formatters = must_calloc(writers, sizeof(Formatter))};
    Buffer *first = &writing.formatters[0].text;
    format_first_line(first, &output->style, store_count(store), store_longest(store));
    bool good =
        output_flush(output, first, error) &&
        pool_run_on(pool, writers, store_piece_count(store), write_piece, &writing, error) &&
        begin_sections(&writing, 2 * (uint64_t)output->style.pair->b.sequence->record_count, error);
    for (unsigned i = 0; i < writers; i++) {
        piece_free(&writing.formatters[i].piece);
        free(writing.formatters[i].text.data);
    }
    free(writing.formatters);
    return good;
}

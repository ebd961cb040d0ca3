#include "compare/write/output.h"

#include <stdlib.h>

#include "base/file.h"
#include "compare/runtime/turn.h"

/* A buffer is written once it holds this much, even if its piece must then wait for its turn. */
enum { BUFFER_LIMIT = 16 << 20 };

typedef struct {
    Piece piece;
    Buffer text;
    char own_cache_line[CACHE_LINE];
} Desk;

typedef struct {
    const Output *output;
    const Store *store;
    Pool *pool;
    Desk *desks; /* by worker */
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

/* In turn: the headings that come before a piece, up to section `count`. */
static bool begin_sections(Writing *writing, uint64_t count, Error *error)
{
    const Output *output = writing->output;
    Buffer text = {0};
    bool good = true;
    while (good && output->style.format == FORMAT_MUMMER && writing->sections_begun < count) {
        format_heading(&text, &output->style, writing->sections_begun++);
        if (writing->sections_begun == count || text.used > BUFFER_LIMIT)
            good = output_flush(output, &text, error);
    }
    free(text.data);
    return good;
}

/* A piece's text, from the match at `next` on. */
typedef struct {
    size_t next;
    uint64_t first_section, last_section;
} Passage;

static void format_passage(const Style *style, Desk *desk, Passage *passage)
{
    for (size_t first = passage->next;
         passage->next < desk->piece.count && desk->text.used < BUFFER_LIMIT; passage->next++) {
        Placement placement = pair_place_match(style->pair, desk->piece.matches[passage->next]);
        uint64_t section = format_section_of(placement);
        if (passage->next == first)
            passage->first_section = passage->last_section = section;
        while (style->format == FORMAT_MUMMER && passage->last_section < section)
            format_heading(&desk->text, style, ++passage->last_section);
        format_match(&desk->text, style, &placement);
        buffer_add_char(&desk->text, '\n');
    }
}

static bool write_piece(void *context, uint64_t index, unsigned worker, Error *error)
{
    Writing *writing = context;
    Desk *desk = &writing->desks[worker];
    Passage passage = {0};
    bool good = store_read_piece(writing->store, index, &desk->piece, error), wanted;
    do {
        if (good)
            format_passage(&writing->output->style, desk, &passage);
        turn_wait(&writing->turn, (uint32_t)index);
        wanted = !writing->failed;
        good = good && wanted && begin_sections(writing, passage.first_section + 1, error) &&
               output_flush(writing->output, &desk->text, error);
        writing->sections_begun = passage.last_section + 1;
    } while (good && passage.next < desk->piece.count);
    writing->failed = !good;
    turn_pass(&writing->turn);
    pool_report(writing->pool, index + 1, store_piece_count(writing->store));
    return good || !wanted;
}

bool output_matches(const Output *output, const Store *store, Pool *pool, Error *error)
{
    unsigned writers = store_reader_limit(store);
    Writing writing = {output, store, pool, .desks = must_calloc(writers, sizeof(Desk))};
    Buffer *first = &writing.desks[0].text;
    format_first_line(first, &output->style, store_count(store), store_longest(store));
    bool good =
        output_flush(output, first, error) &&
        pool_run_on(pool, writers, store_piece_count(store), write_piece, &writing, error) &&
        begin_sections(&writing, 2 * (uint64_t)output->style.pair->b.sequence->record_count, error);
    for (unsigned i = 0; i < writers; i++) {
        piece_free(&writing.desks[i].piece);
        free(writing.desks[i].text.data);
    }
    free(writing.desks);
    return good;
}

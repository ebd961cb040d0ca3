#include "compare/read/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

#define GZIP_MAGIC "\x1f\x8b"
enum { MAGIC_SIZE = 2, COMPRESSED_SIZE = 32 << 10, GZIP_WRAPPER = 16 };

/* Adds to the `*used` bytes that are there, until there are `size` or the file ends. */
static bool fill(Source *source, uint8_t *bytes, size_t size, size_t *used, Error *error)
{
    while (*used < size && !source->ended) {
        ssize_t count = TEMP_FAILURE_RETRY(read(source->fd, bytes + *used, size - *used));
        if (count < 0)
            return error_set(error, "%s", strerror(errno));
        *used += (size_t)count;
        source->offset += (size_t)count;
        source->ended = !count;
    }
    return true;
}

static bool begin_gzip(Source *source, Error *error)
{
    source->compressed = must_realloc(NULL, COMPRESSED_SIZE, 1);
    source->stream.next_in = memcpy(source->compressed, GZIP_MAGIC, MAGIC_SIZE);
    source->stream.avail_in = MAGIC_SIZE;
    int code = inflateInit2(&source->stream, GZIP_WRAPPER + MAX_WBITS);
    return code == Z_OK || error_set(error, "cannot inflate: %s", zError(code));
}

static bool inflate_some(Source *source, Error *error)
{
    z_stream *stream = &source->stream;
    /* Tapes pad a file with zeros, and scripts add a line end. */
    if (!source->in_member && strchr("\r\n", *stream->next_in)) {
        stream->next_in++;
        stream->avail_in--;
        return true;
    }
    if (!source->in_member && *stream->next_in != (uint8_t)GZIP_MAGIC[0])
        return error_set(error,
                         "the gzip data is damaged, or followed by something that is not gzip");
    int code = inflate(stream, Z_NO_FLUSH);
    source->in_member = code != Z_STREAM_END;
    if (code == Z_STREAM_END)
        code = inflateReset(stream);
    if (code == Z_MEM_ERROR)
        return error_set(error, "cannot inflate: %s", zError(code));
    return code == Z_OK ||
           error_set(error, "the gzip data is %s",
                     code == Z_BUF_ERROR ? "truncated: copy the file again" : "damaged");
}

static bool read_gzip(Source *source, uint8_t *bytes, size_t size, size_t *got, Error *error)
{
    z_stream *stream = &source->stream;
    stream->next_out = bytes;
    stream->avail_out = (uInt)size;
    while (stream->avail_out) {
        if (!stream->avail_in) {
            size_t used = 0;
            if (!fill(source, source->compressed, COMPRESSED_SIZE, &used, error))
                return false;
            stream->next_in = source->compressed;
            stream->avail_in = (uInt)used;
        }
        if (!stream->avail_in && !source->in_member)
            break;
        if (!inflate_some(source, error))
            return false;
    }
    *got = size - stream->avail_out;
    return true;
}

bool source_read(Source *source, uint8_t *bytes, size_t size, size_t *got, Error *error)
{
    *got = 0;
    if (!source->offset) {
        if (!fill(source, bytes, MAGIC_SIZE, got, error))
            return false;
        source->gzip = *got == MAGIC_SIZE && memcmp(bytes, GZIP_MAGIC, MAGIC_SIZE) == 0;
        if (source->gzip && !begin_gzip(source, error))
            return false;
    }
    return source->gzip ? read_gzip(source, bytes, size, got, error)
                        : fill(source, bytes, size, got, error);
}

void source_close(Source *source)
{
    if (source->gzip)
        inflateEnd(&source->stream);
    free(source->compressed);
    if (source->fd >= 0)
        close(source->fd);
}

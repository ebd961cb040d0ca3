#include "record/migrate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/staged_file.h"
#include "base/text.h"
#include "record/csv_in.h"
#include "record/csv_out.h"

enum { HEADER_MAX = 16384, WRITE_BYTES = 1 << 16 };

/* Format 1 had these in the regions file, and never filled them. */
static bool was_dropped(const char *name)
{
    return text_has_word("icache_prefetches dcache_prefetches", name);
}

/* A column with a colon comes from -e, --param or --metric. A file without it is of another study,
 * not of an earlier format. */
static bool can_be_added(const char *name)
{
    return !strchr(name, ':');
}

/* Whether `other` has each column of `header` for which may_lack is false. */
static bool has_columns(const char *other, const char *header, bool may_lack(const char *name))
{
    char *copy = must_strdup(header), *rest = copy;
    bool has_all = true;
    for (const char *name; has_all && (name = strsep(&rest, ","));)
        has_all = text_has_word(other, name) || may_lack(name);
    free(copy);
    return has_all;
}

/* A file that a spreadsheet saved again may spell its numbers otherwise, so it does not qualify. */
static bool is_earlier_format(const char *path, const char *header)
{
    char found[HEADER_MAX];
    if (!file_read(found, sizeof found, "%s", path))
        return false;
    found[strcspn(found, "\n")] = '\0';
    return strncmp(found, "run,", 4) == 0 && strcmp(found, header) != 0 &&
           has_columns(header, found, was_dropped) && has_columns(found, header, can_be_added);
}

static bool copy_rows(CsvIn *in, char *header, const StagedFile *file, Error *error)
{
    CsvOut out = {0};
    int columns[CSV_COLUMNS_MAX], count = 0;
    for (const char *name; count < CSV_COLUMNS_MAX && (name = strsep(&header, ","));) {
        columns[count++] = csv_in_column(in, name);
        csv_out_verbatim(&out, name);
    }
    csv_out_end_row(&out);
    bool written = true;
    ReadResult result;
    /* A last line without its end was cut off, and resuming drops it. */
    while (written && (result = csv_in_next(in, error)) == READ_OK && !in->unterminated) {
        for (int i = 0; i < count; i++)
            csv_out_verbatim(&out, csv_in_verbatim(in, columns[i]));
        csv_out_end_row(&out);
        if (out.size > WRITE_BYTES) {
            written = file_write_all(file->fd, out.bytes, out.size);
            out.size = 0;
        }
    }
    written = written && file_write_all(file->fd, out.bytes, out.size) && fsync(file->fd) == 0;
    csv_out_free(&out);
    return written ? result != READ_FAILED : error_errno(error, "cannot write %s", file->name);
}

/* A failure is ignored: this user may not give files away, or the file system has no owners. */
static bool copy_permissions(int fd, const struct stat *status)
{
    bool owned = fchown(fd, status->st_uid, status->st_gid) == 0;
    return fchmod(fd, status->st_mode & 0777) == 0 && owned;
}

static bool rewrite(const char *path, char *header, Error *error)
{
    StagedFile file;
    CsvIn *in = csv_in_open(path, (const char *[]){"run", NULL}, error);
    bool ok = in && staged_file_open(&file, path, error);
    if (ok && copy_rows(in, header, &file, error)) {
        copy_permissions(file.fd, &in->status);
        ok = staged_file_commit(&file, error);
    } else if (ok) {
        staged_file_discard(&file);
        ok = false;
    }
    csv_in_close(in);
    return ok;
}

bool migrate_file(const char *path, const char *header, size_t header_size, Error *error)
{
    char *names = must_format("%.*s", (int)header_size - 1, header);
    bool ok = !is_earlier_format(path, names) || rewrite(path, names, error);
    free(names);
    return ok;
}

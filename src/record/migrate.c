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
static const char dropped_columns[] = "icache_prefetches dcache_prefetches";

/* Whether each name in `header` is in `other` or `excused`. Only those with a colon, if `chosen`:
 * such columns come from options, and no migration can add them. */
static bool names_within(const char *header, const char *other, const char *excused, bool chosen)
{
    char *copy = must_strdup(header), *rest = copy;
    bool within = true;
    for (const char *name; within && (name = strsep(&rest, ","));)
        within = (chosen && !strchr(name, ':')) || text_has_word(other, name) ||
                 text_has_word(excused, name);
    free(copy);
    return within;
}

/* A file that a spreadsheet saved again may spell its numbers otherwise, so it does not qualify. */
static bool is_earlier_format(const char *path, const char *header)
{
    char found[HEADER_MAX];
    if (!file_read(found, sizeof found, "%s", path))
        return false;
    found[strcspn(found, "\n")] = '\0';
    return strncmp(found, "run,", 4) == 0 && strcmp(found, header) != 0 &&
           names_within(found, header, dropped_columns, false) &&
           names_within(header, found, "", true);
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

/* As far as this user and file system can: the contents matter more. */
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

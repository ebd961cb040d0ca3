#include "compare/sort/spill.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

const char *spill_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

double spill_free_space(void)
{
    struct statvfs disk;
    if (statvfs(spill_folder(), &disk) != 0 || !disk.f_blocks)
        return INFINITY;
    return (double)disk.f_bavail * (double)disk.f_frsize;
}

bool spill_append(SpillFile *file, const Match *matches, size_t count, Error *error)
{
    if (file->fd < 0) {
        char *path = must_format("%s/cmp_mp-XXXXXX", spill_folder());
        if ((file->fd = mkostemp(path, O_CLOEXEC)) >= 0)
            unlink(path);
        free(path);
    }
    if (file->fd < 0 || !file_write_all(file->fd, matches, count * sizeof *matches))
        return error_errno(error, "cannot keep the matches in %s (TMPDIR names another folder)",
                           spill_folder());
    file->count += count;
    return true;
}

bool spill_read(const SpillFile *file, uint64_t first, size_t count, Match *matches, Error *error)
{
    size_t size = count * sizeof *matches;
    return pread(file->fd, matches, size, (off_t)(first * sizeof *matches)) == (ssize_t)size ||
           error_errno(error, "cannot read the matches back from their temporary file");
}

void spill_close(SpillFile *file)
{
    if (file->fd >= 0)
        close(file->fd);
}

#include "tests/machine/fixture.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"

char fixture_root[64];

int fixture_set_up(void **state __attribute__((unused)))
{
    text_format(fixture_root, sizeof fixture_root, "/tmp/smtmon-fixture-XXXXXX");
    return mkdtemp(fixture_root) ? chmod(fixture_root, 0755) : -1;
}

static int remove_entry(const char *path, const struct stat *status __attribute__((unused)),
                        int type __attribute__((unused)), struct FTW *walk __attribute__((unused)))
{
    return remove(path);
}

int fixture_tear_down(void **state __attribute__((unused)))
{
    return nftw(fixture_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

__attribute__((format(printf, 2, 0))) static void write_file(const char *text, const char *format,
                                                             va_list arguments)
{
    char path[PATH_MAX];
    size_t start = strlen(text_format(path, sizeof path, "%s", fixture_root));
    vsnprintf(path + start, sizeof path - start, format, arguments);
    for (char *slash = path + start; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0755);
    }
    FILE *file = fopen(path, "w");
    assert_true(file && fprintf(file, "%s\n", text) > 0 && fclose(file) == 0);
}

void fixture_write(const char *text, const char *path, ...)
{
    va_list arguments;
    va_start(arguments, path);
    write_file(text, path, arguments);
    va_end(arguments);
}

void fixture_write_number(long long number, const char *path, ...)
{
    char text[NUMBER_TEXT_MAX];
    va_list arguments;
    va_start(arguments, path);
    write_file(text_format(text, sizeof text, "%lld", number), path, arguments);
    va_end(arguments);
}

const char *fixture_read(const char *path)
{
    static char text[4096];
    assert_true(file_read(text, sizeof text, "%s%s", fixture_root, path));
    return text;
}

/* The file has a line "KIND<tab>VALUE<tab>PATH" for each entry, and is only appended to. */
#include "control/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cpuset.h"
#include "base/file.h"
#include "base/memory.h"

static const char *const kind_names[SAVED_KINDS] = {"online", "smt",  "cpuset",   "cap",
                                                    "boost",  "task", "interrupt"};

static void remember(Journal *journal, SavedKind kind, const char *path, const char *value)
{
    journal->entries = must_realloc(journal->entries, (size_t)journal->count + 1, sizeof(Saved));
    journal->entries[journal->count++] = (Saved){kind, must_strdup(path), must_strdup(value)};
}

static bool add_line(Journal *journal, char *line)
{
    const char *name = strsep(&line, "\t"), *value = strsep(&line, "\t");
    for (SavedKind kind = 0; line && kind < SAVED_KINDS; kind++)
        if (strcmp(name, kind_names[kind]) == 0) {
            remember(journal, kind, line, value);
            return true;
        }
    return false;
}

bool journal_load(Journal *journal, Error *error)
{
    FILE *file = fopen(journal->file, "re");
    if (!file)
        return errno == ENOENT || error_errno(error, "cannot read %s", journal->file);
    char *line = NULL;
    size_t size = 0;
    bool ok = true;
    /* A line without its end was cut short by a kill, so its change was never made. */
    for (ssize_t length;
         ok && (length = getline(&line, &size, file)) > 0 && line[length - 1] == '\n';) {
        line[length - 1] = '\0';
        ok = add_line(journal, line) ||
             error_set(error, "line %d of %s is damaged", journal->count + 1, journal->file);
    }
    free(line);
    fclose(file);
    return ok;
}

bool journal_add(Journal *journal, SavedKind kind, const char *path, const char *value,
                 Error *error)
{
    /* No fsync: what the journal undoes does not outlive the kernel either. */
    char *line = must_format("%s\t%s\t%s\n", kind_names[kind], value, path);
    int fd = open(journal->file, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
    bool ok = (fd >= 0 && file_write_all(fd, line, strlen(line))) ||
              error_errno(error, "cannot write %s", journal->file);
    if (fd >= 0)
        close(fd);
    free(line);
    if (ok)
        remember(journal, kind, path, value);
    return ok;
}

bool journal_has(const Journal *journal, const char *path)
{
    for (int i = 0; i < journal->count; i++)
        if (strcmp(journal->entries[i].path, path) == 0)
            return true;
    return false;
}

bool journal_save(Journal *journal, SavedKind kind, const char *path, Error *error)
{
    if (journal_has(journal, path))
        return true;
    char value[CPUSET_TEXT_MAX];
    if (!file_read(value, sizeof value, "%s", path))
        return error_errno(error, "cannot read %s", path);
    return journal_add(journal, kind, path, value, error);
}

const Saved *journal_find(const Journal *journal, SavedKind kind)
{
    for (int i = 0; i < journal->count; i++)
        if (journal->entries[i].kind == kind)
            return &journal->entries[i];
    return NULL;
}

void journal_free(Journal *journal)
{
    for (int i = 0; i < journal->count; i++) {
        free(journal->entries[i].path);
        free(journal->entries[i].value);
    }
    free(journal->entries);
    *journal = (Journal){.file = journal->file};
}

/* An output that appears under its name only when it is complete. Until then it has no name at all
 * or, where the file system cannot do that, a hidden one. Devices, pipes and "-" (standard output)
 * are written directly. */
#pragma once

#include "base/error.h"

typedef struct {
    int fd;          /* write here */
    char *name;      /* for messages */
    char *target;    /* the final path; NULL when fd is written directly */
    char *temporary; /* the hidden name, while there is one */
} StagedFile;

/* On success, end with exactly one of commit and discard. */
bool staged_file_open(StagedFile *file, const char *path, Error *error);
/* Publishes the file, replacing any older one in one step. Closes it, whatever the result. */
bool staged_file_commit(StagedFile *file, Error *error);
/* Publishes the file without replacing a different one: as `path` or, if that holds something else,
 * with _2, _3 and so on before the extension. Returns the path used, to be freed; or NULL. */
char *staged_file_commit_beside(StagedFile *file, const char *path, Error *error);
void staged_file_discard(StagedFile *file);

/* Whether writing `output` would replace the file `input`, under whatever name. "-" is standard
 * output and standard input. */
bool staged_file_would_replace(const char *output, const char *input);

/* The machine's settings as they were found. Each is saved to a file before it is first changed, so
 * that another process can put it back. */
#pragma once

#include "base/error.h"

typedef enum {
    SAVED_ONLINE,
    SAVED_SMT_CONTROL,
    SAVED_CPUSET,
    SAVED_CAP,
    SAVED_BOOST,
    SAVED_TASK,
    SAVED_INTERRUPT,
    SAVED_KINDS
} SavedKind;

typedef struct {
    SavedKind kind;
    char *path; /* or what else names the setting */
    char *value;
} Saved;

typedef struct {
    const char *file;
    Saved *entries;
    int count;
} Journal;

/* Reads journal->file. An absent file is an empty journal. */
bool journal_load(Journal *journal, Error *error);
bool journal_add(Journal *journal, SavedKind kind, const char *path, const char *value,
                 Error *error);
/* Saves what the file at `path` holds now, unless it was saved before. */
bool journal_save(Journal *journal, SavedKind kind, const char *path, Error *error);
bool journal_has(const Journal *journal, const char *path);
/* The first entry of the kind, or NULL. */
const Saved *journal_find(const Journal *journal, SavedKind kind);
void journal_free(Journal *journal);

/* What a reader should know about a study's runs: the machine, which runs were left out or flagged,
 * and where the figures came from. */
#pragma once

#include "record/recordings.h"

/* Initialise it to {0}. */
typedef struct {
    char **items;
    size_t count;
} Notes;

/* Takes the text, which came from malloc. */
void notes_add(Notes *notes, char *note);
void notes_add_details(Notes *notes, const Recordings *recordings, const Study *study);
void notes_free(Notes *notes);

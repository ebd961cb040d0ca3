/* Finds a word in a table of names, or says what the choices are. */
#pragma once

#include <stddef.h>

#include "base/error.h"

/* `names` points at the name in the table's first row, and rows are `row_size` bytes apart. Case is
 * ignored, and rows whose name is NULL are passed over. */
bool choice_find(const char *word, const char *const *names, size_t row_size, int count, int *row,
                 Error *error);

/* In an array of names. */
#define choice_among(word, names, count, row, error)                                               \
    choice_find(word, names, sizeof(char *), (int)(count), row, error)
/* In an array of structs that have a `name`. */
#define choice_in_table(word, table, count, row, error)                                            \
    choice_find(word, &(table)->name, sizeof *(table), (int)(count), row, error)

/* For a name that the user adds to a table. A letter or "_", then letters, digits, "_", "-" and
 * ".": a name that needs no quoting anywhere.
 */
enum { CHOICE_NAME_MAX = 32 };
bool choice_check_name(const char *name, Error *error);

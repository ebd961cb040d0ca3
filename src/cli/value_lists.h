/* The LIST of an option: values and ranges, separated by commas. */
#pragma once

#include "session/options.h"

/* Reads one item into a range, which for most is a single value. */
typedef bool ItemParser(const char *item, int *first, int *last, Error *error);

ItemParser smt_item, threads_item, pin_item, frequency_item;

/* Replaces the list. A value that is given twice counts once. */
bool list_parse(IntList *list, const char *text, ItemParser *parse_item, Error *error);
/* The place of `name` among `names`. */
bool choice_parse(const char *name, const char *const *names, int count, int *choice, Error *error);

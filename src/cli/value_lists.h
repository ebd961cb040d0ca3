/* The LIST of an option: values and ranges, separated by commas. A range is FROM-TO, FROM-TO:STEP
 * or FROM-TO:xFACTOR. In a param's list, a backslash makes a comma or a dash plain. */
#pragma once

#include "session/options.h"

/* Replaces the list. A value that is given twice counts once. */
bool value_list_parse(ValueList *list, Dimension dimension, const char *text, Error *error);
void value_list_add(ValueList *list, int value);

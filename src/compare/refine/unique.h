/* --unique: keeps the matches whose bases occur once in A, and once on their strand of their record
 * of B. These are MUMmer's maximal unique matches. */
#pragma once

#include "compare/model/pair.h"
#include "compare/sort/store.h"

/* Adds those of `all` to `unique`, and finishes that. `all` may lack any that occur twice in A. */
bool unique_select(const Store *all, Store *unique, const Pair *pair, Error *error);

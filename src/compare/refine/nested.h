/* --exclude-nested: drops each match that lies inside a longer one's rectangle, on either strand.
 */
#pragma once

#include "compare/model/pair.h"
#include "compare/sort/store.h"

/* Replaces a finished store with one of the matches that stay. */
bool nested_exclude(Store **store, const Pair *pair, Error *error);

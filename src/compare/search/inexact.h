/* --min-identity: extends exact seeds across substitutions. */
#pragma once

#include "compare/search/search.h"

typedef struct {
    uint64_t i, j; /* its start in x and y */
    uint64_t length, substitutions;
} Stretch;

/* Grows a maximal exact match both ways. False if the one before it grows over it instead. */
bool inexact_extend(const Search *search, Stretch *seed);

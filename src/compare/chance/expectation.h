/* What chance alone would give: the matches between random sequences that have the inputs' lengths
 * and the inputs' frequencies of symbols. */
#pragma once

#include "compare/model/pair.h"

enum { CHANCE_SYMBOLS = 32 };

typedef struct {
    const Pair *pair;
    double expected;             /* matches of at least the minimum length */
    uint32_t unlikely_length;    /* from which on chance gives under CHANCE_UNLIKELY matches */
    double scale;                /* the expectation of a match that holds no information */
    double odds[CHANCE_SYMBOLS]; /* what each matching symbol multiplies that by */
} Chance;

#define CHANCE_UNLIKELY 0.01
/* Smaller expectations are given as 0, which every reader of numbers can take. */
#define CHANCE_SMALLEST 1e-300
/* The bits of an expectation that are in use, from the top of the double, so that it fits a key. */
enum { CHANCE_BITS = 24 };

/* Estimates from an even sample of both inputs. */
void chance_estimate(Chance *chance, const Pair *pair, const Query *query);

/* How many matches at least as surprising as this one chance would give. Rare symbols surprise more
 * than common ones, and those that only repeat their neighbours not at all. */
double chance_of_match(const Chance *chance, const Placement *match);

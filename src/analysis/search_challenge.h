/* Asks the model which point may still beat the leader. */
#pragma once

#include "analysis/search_standings.h"

/* The point that is most worth a run, among those that may beat the leader. */
typedef struct {
    SearchPoint point;
    double worth;
    double total_risk; /* the sum of their chances, which overstates that of any doing so */
} Challenge;

Challenge search_challenge(const Search *search);

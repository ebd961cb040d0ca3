/* Runs that are called for by what is known of real jobs, whatever the model expects. Each function
 * says whether it has one, and sets `point` to it. */
#pragma once

#include "analysis/search_standings.h"

/* These two need no leader. */
bool search_probe_landmark(const Search *search, SearchPoint *point);
bool search_probe_unexplored(const Search *search, SearchPoint *point);

/* Before the model is asked: landmarks, doubtful runs, every word, and bends. */
bool search_probe_first(const Search *search, SearchPoint *point);
/* Once the model is content: leads that it doubts, cliffs and dips, and words that lost. */
bool search_probe_last(const Search *search, SearchPoint *point);
bool search_probe_baseline(const Search *search, SearchPoint *point);
/* A lower candidate of the thrift axis that may be as good as the leader. */
bool search_probe_thriftier(const Search *search, SearchPoint *point);

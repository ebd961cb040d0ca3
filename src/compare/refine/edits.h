/* Finds the substitutions, insertions and deletions around matches. Any two stretches can be
 * aligned, so it lists only the edits that similar sequence on both sides bears out. */
#pragma once

#include "compare/refine/align.h"

typedef struct {
    Pages memory;
    size_t count;
} EditList;

static inline AlignStep *edit_list_at(const EditList *list, size_t index)
{
    return (AlignStep *)list->memory.start + index;
}

/* Each of these appends to a list, in A's order. */

/* The substitutions on a diagonal. */
bool edits_along(const Pair *pair, Rectangle diagonal, EditList *list, Error *error);

/* The edits in the gap between two matches. Sets *bridged to false, and lists nothing, if the gap
 * holds unrelated sequence: an inversion, say, or one gene in place of another. */
bool edits_between(Aligner *aligner, Rectangle gap, EditList *list, bool *bridged, Error *error);

typedef struct {
    bool forward;         /* from the rectangle's start, or else back from its end */
    bool ends_record;     /* the rectangle reaches the end of a record */
    uint32_t stop_length; /* so many equal symbols are another match */
} Extension;

/* The edits next to a match, for as long as the sequences stay similar. The rectangle may have any
 * size, and shrinks to what was aligned. */
bool edits_beyond(Aligner *aligner, Rectangle *room, Extension how, EditList *list, Error *error);

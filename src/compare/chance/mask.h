/* --mask: makes low-complexity sequence unknown, so that it matches nothing. */
#pragma once

#include "compare/model/view.h"

/* Sets *share to the part of the view's symbols that it hid. */
bool mask_low_complexity(View *view, Sequence *sequence, const Alphabet *alphabet, Pool *pool,
                         double *share, Error *error);

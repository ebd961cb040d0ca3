#pragma once

/* For qsort: -1, 0 or 1 as a is below, equal to or above b. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* The characters that the screen is drawn with, for three kinds of terminal. */
#pragma once

#include <stdbool.h>
#include <wchar.h>

typedef enum { GLYPHS_ASCII, GLYPHS_CONSOLE, GLYPHS_UNICODE, GLYPH_SETS } GlyphSet;

typedef struct {
    wchar_t bar, bar_other, bar_empty;
    wchar_t rule, upright, axis;
    wchar_t group_first, group_last, branch;
    wchar_t dot, times, ellipsis;
    wchar_t best, ascending, descending;
    const wchar_t *plus_minus;
    const wchar_t *corners; /* of a box, in reading order */
    const wchar_t *eighths; /* a cell filled from below, 0 to 8 */
    const wchar_t *heat;    /* HEAT_LEVELS of them, from light to heavy */
    bool braille;
} Glyphs;

extern const Glyphs glyph_sets[GLYPH_SETS];

/* The richest set that the locale and TERM allow. */
GlyphSet glyphs_detect(void);

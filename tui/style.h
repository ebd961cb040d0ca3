/* Colours by what they mean. The display turns them into what the terminal has. */
#pragma once

enum { HEAT_LEVELS = 8 };

typedef enum {
    INK_PLAIN,
    INK_DIM,   /* labels and units */
    INK_FAINT, /* rules, and the empty part of a bar */
    INK_ACCENT,
    INK_JOB,
    INK_OTHER,
    INK_POWER,
    INK_WARNING,
    INK_ALERT, /* behind a warning */
    INK_ERROR,
    INK_BLACK,
    INK_WHITE,
    INK_BAND, /* behind the title and the keys */
    INK_KEY,  /* on the band */
    INK_SMT,  /* one for each of the four modes */
    INK_HEAT = INK_SMT + 4,
    INKS = INK_HEAT + HEAT_LEVELS
} Ink;

/* An Ink, with ON(another) behind it and BOLD if need be. */
typedef unsigned Style;

enum { INK_BITS = 5, INK_MASK = (1 << INK_BITS) - 1, BOLD = 1 << 2 * INK_BITS };
enum { STYLE_BITS = 2 * INK_BITS + 1, STYLES = 1 << STYLE_BITS };

#define ON(ink) ((Style)(ink) << INK_BITS)
#define PAPER_OF(style) ((style) >> INK_BITS & INK_MASK)
#define BADGE(ink) (INK_BLACK | ON(ink))
#define BAND (INK_WHITE | ON(INK_BAND))

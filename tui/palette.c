#include "tui/palette.h"

enum { DEFAULT = -1 };

/* Text is never drawn in yellow or white on the terminal's own background, and the 256-colour inks
 * are of middling lightness, so that all can be read on light and dark alike. */
static const struct {
    short of_256, of_8;
} inks[INKS] = {
    [INK_PLAIN] = {DEFAULT, DEFAULT},
    [INK_DIM] = {245, DEFAULT},
    [INK_FAINT] = {241, COLOR_BLUE},
    [INK_ACCENT] = {33, COLOR_CYAN},
    [INK_JOB] = {35, COLOR_GREEN},
    [INK_OTHER] = {167, COLOR_RED},
    [INK_POWER] = {172, COLOR_MAGENTA},
    [INK_WARNING] = {172, COLOR_MAGENTA},
    [INK_ALERT] = {214, COLOR_YELLOW},
    [INK_ERROR] = {167, COLOR_RED},
    [INK_BLACK] = {16, COLOR_BLACK},
    [INK_WHITE] = {254, COLOR_WHITE},
    [INK_BAND] = {237, COLOR_BLUE},
    [INK_KEY] = {81, COLOR_CYAN},
    [INK_SMT] = {69, COLOR_CYAN},
    {36, COLOR_GREEN},
    {134, COLOR_MAGENTA},
    {168, COLOR_RED},
    [INK_HEAT] = {61, COLOR_BLUE},
    {62, COLOR_BLUE},
    {98, COLOR_CYAN},
    {134, COLOR_CYAN},
    {169, COLOR_GREEN},
    {168, COLOR_GREEN},
    {209, COLOR_YELLOW},
    {214, COLOR_YELLOW},
};

static bool colored;

bool palette_start(bool color_wanted)
{
    colored = color_wanted && has_colors() && start_color() == OK && use_default_colors() == OK;
    return colored;
}

static int color_of(Ink ink)
{
    /* With more than 256 colours, as in xterm-direct, numbers are RGB values, so use the basic 8.
     */
    return COLORS == 256 ? inks[ink].of_256 : inks[ink].of_8;
}

cchar_t palette_blank(Style style)
{
    Ink ink = style & INK_MASK, paper = PAPER_OF(style);
    attr_t attributes = style & BOLD ? A_BOLD : A_NORMAL;
    int pair = 0;
    if (colored && (color_of(ink) != DEFAULT || color_of(paper) != DEFAULT))
        pair = alloc_pair(color_of(ink), color_of(paper));
    else if (paper && paper != INK_BAND)
        attributes |= A_REVERSE;
    cchar_t blank;
    setcchar(&blank, L" ", attributes, (short)(pair > 0 ? pair : 0), NULL);
    return blank;
}

#include "tui/glyphs.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
const Glyphs glyph_sets[] = {
    [GLYPHS_ASCII] = {
        .bar = '|', .bar_other = ':', .bar_empty = '.',
        .rule = '-', .upright = '|', .axis = '+',
        .group_first = '/', .group_last = '\\', .branch = '+', .corners = L"++++",
        .dot = '-', .times = 'x', .plus_minus = L"+-", .ellipsis = '>',
        .best = '*', .ascending = '^', .descending = 'v',
        .eighths = L" __..::##", .heat = L".:-=+*#@",
    },
    /* What the kernel's built-in font has. */
    [GLYPHS_CONSOLE] = {
        .bar = L'■', .bar_other = L'░', .bar_empty = L'·',
        .rule = L'─', .upright = L'│', .axis = L'┤',
        .group_first = L'┌', .group_last = L'└', .branch = L'├', .corners = L"┌┐└┘",
        .dot = L'·', .times = 'x', .plus_minus = L"±", .ellipsis = L'»',
        .best = '*', .ascending = L'↑', .descending = L'↓',
        .eighths = L" __▄▄▄███", .heat = L"·:░░▒▒██",
    },
    [GLYPHS_UNICODE] = {
        .bar = L'■', .bar_other = L'━', .bar_empty = L'·',
        .rule = L'─', .upright = L'│', .axis = L'┤',
        .group_first = L'╭', .group_last = L'╰', .branch = L'├', .corners = L"╭╮╰╯",
        .dot = L'·', .times = L'×', .plus_minus = L"±", .ellipsis = L'…',
        .best = L'★', .ascending = L'▲', .descending = L'▼',
        .eighths = L" ▁▂▃▄▅▆▇█", .heat = L"·▁▂▃▄▅▆▇",
        .braille = true,
    },
};
/* clang-format on */

GlyphSet glyphs_detect(void)
{
    const char *term = getenv("TERM");
    if (!term || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        return GLYPHS_ASCII;
    if (strncmp(term, "vt", 2) == 0 && term[2] != 'e') /* vt100 or vt220, but not GNOME's vte */
        return GLYPHS_ASCII;
    return strncmp(term, "linux", 5) == 0 ? GLYPHS_CONSOLE : GLYPHS_UNICODE;
}

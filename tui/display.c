/* Curses blocks, or spins, until the terminal has taken a whole frame. So it writes to a file in
 * memory instead, from which the bytes go to the Tty's queue. */
#include "tui/display.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "tui/palette.h"

#include <term.h> /* last: its macros take many plain words */

struct Display {
    Tty *tty;
    FILE *spool;
    SCREEN *screen;
    bool color, mouse;
    int width, height;
    ScreenCell *frame, *shown;
    cchar_t *row;
    cchar_t blanks[STYLES]; /* filled on first use */
};

static void do_nothing(int number)
{
    (void)number;
}

static bool is_described(const char *type, FILE *spool)
{
    int found = 0;
    if (setupterm(type, fileno(spool), &found) == OK)
        del_curterm(cur_term);
    return found == 1;
}

/* A terminal that this machine has no description of, as after ssh, is nearly always like xterm. */
static const char *terminal_type(FILE *spool)
{
    const char *types[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; types[0] && *types[0] && i < COUNT_OF(types); i++)
        if (is_described(types[i], spool))
            return types[i];
    return NULL;
}

/* Curses takes over the signals that have no handler, and would then drop any Ctrl-Z that came
 * during a refresh. */
static SCREEN *start_curses(FILE *spool)
{
    static const int numbers[] = {SIGTSTP, SIGINT, SIGTERM, SIGWINCH};
    struct sigaction earlier[COUNT_OF(numbers)];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &(struct sigaction){.sa_handler = do_nothing}, &earlier[i]);
    SCREEN *screen = newterm(terminal_type(spool), spool, spool);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &earlier[i], NULL);
    return screen;
}

Display *display_open(Tty *tty, bool color, bool mouse, Error *error)
{
    int fd = memfd_create("smtmon-frame", MFD_CLOEXEC);
    FILE *spool = fd < 0 ? NULL : fdopen(fd, "w+");
    if (!spool) {
        error_errno(error, "cannot make room for the screen");
        return NULL;
    }
    Display *display = must_calloc(1, sizeof *display);
    display->tty = tty;
    display->spool = spool;
    display->screen = start_curses(spool);
    if (!display->screen || !cursor_address) {
        const char *term = getenv("TERM");
        error_set(error,
                  "cannot draw on a terminal of type '%s': set TERM (vt100 suits most), or use "
                  "--record FILE.csv",
                  term ? term : "");
        display_close(display);
        return NULL;
    }
    display->color = palette_start(color);
    display->mouse = mouse && key_mouse && strncmp(termname(), "linux", 5) != 0;
    display->width = COLS;
    display->height = LINES;
    keypad(stdscr, TRUE);
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE);
    typeahead(-1);
    /* Until it has been through endwin, curses writes after every move of the cursor. */
    doupdate();
    endwin();
    doupdate();
    /* What it has written so far is for a size that it guessed. */
    lseek(fd, 0, SEEK_SET);
    return display;
}

void display_close(Display *display)
{
    if (display->screen)
        delscreen(display->screen);
    fclose(display->spool);
    free(display->frame);
    free(display->shown);
    free(display->row);
    free(display);
}

bool display_has_color(const Display *display)
{
    return display->color;
}

/* Appends terminfo strings, which may be NULL, without their requests for padding. */
static void join_strings(char *text, size_t size, const char *const *strings, size_t count)
{
    text[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        for (const char *at = strings[i]; at && *at;) {
            const char *padding = strstr(at, "$<");
            int length = (int)(padding ? (size_t)(padding - at) : strlen(at));
            text_append(text, size, "%.*s", length, at);
            at = padding && strchr(padding, '>') ? strchr(padding, '>') + 1 : NULL;
        }
    }
}

void display_enter(Display *display)
{
    const char *strings[] = {enter_ca_mode, exit_attribute_mode, keypad_xmit, cursor_invisible,
                             display->mouse ? "\033[?1000h\033[?1006h" : NULL};
    char text[256];
    join_strings(text, sizeof text, strings, COUNT_OF(strings));
    size_t size = strlen(text);
    memcpy(tty_reserve(display->tty, size), text, size);
}

static void prepare_reset_sequence(Display *display)
{
    const char *strings[] = {display->mouse ? "\033[?1006l\033[?1000l" : NULL,
                             exit_attribute_mode,
                             enter_am_mode,
                             tiparm(cursor_address, display->height - 1, 0),
                             clr_eol,
                             cursor_normal,
                             keypad_local,
                             exit_ca_mode};
    join_strings(display->tty->reset_sequence, sizeof display->tty->reset_sequence, strings,
                 COUNT_OF(strings));
}

void display_reset(Display *display)
{
    tty_size(display->tty, &display->width, &display->height);
    resize_term(display->height, display->width);
    prepare_reset_sequence(display);
    size_t cells = (size_t)display->width * (size_t)display->height;
    display->frame = must_realloc(display->frame, cells, sizeof(ScreenCell));
    display->row = must_realloc(display->row, (size_t)display->width, sizeof(cchar_t));
    free(display->shown);
    display->shown = must_calloc(cells, sizeof(ScreenCell));
    werase(stdscr);
    clearok(curscr, TRUE);
}

Area display_begin(Display *display)
{
    memset(display->frame, 0, sizeof(ScreenCell) * (size_t)(display->width * display->height));
    return (Area){display->frame, display->width, display->width, display->height};
}

static wchar_t glyph_of(ScreenCell cell)
{
    return (wchar_t)(cell >> STYLE_BITS);
}

static void put_cells(Display *display, int y, int first, int end)
{
    const ScreenCell *cells = display->frame + y * display->width;
    int count = 0;
    for (int x = first; x < end; x++) {
        Style style = cells[x] & (STYLES - 1);
        if (!display->blanks[style].chars[0])
            display->blanks[style] = palette_blank(style);
        cchar_t *out = &display->row[count++];
        *out = display->blanks[style];
        if (glyph_of(cells[x]) > WIDE_TAIL)
            out->chars[0] = glyph_of(cells[x]);
        x += x + 1 < end && glyph_of(cells[x + 1]) == WIDE_TAIL;
    }
    mvwadd_wchnstr(stdscr, y, first, display->row, count);
}

static void put_changes(Display *display, int y)
{
    const ScreenCell *now = display->frame + y * display->width;
    const ScreenCell *before = display->shown + y * display->width;
    if (memcmp(now, before, sizeof(ScreenCell) * (size_t)display->width) == 0)
        return;
    int first = 0, end = display->width;
    while (now[first] == before[first])
        first++;
    while (now[end - 1] == before[end - 1])
        end--;
    end += end < display->width && glyph_of(now[end]) == WIDE_TAIL;
    first -= first > 0 && glyph_of(now[first]) == WIDE_TAIL;
    put_cells(display, y, first, end);
}

void display_end(Display *display)
{
    for (int y = 0; y < display->height; y++)
        put_changes(display, y);
    ScreenCell *drawn = display->frame;
    display->frame = display->shown;
    display->shown = drawn;
    if (!is_wintouched(stdscr))
        return;
    wrefresh(stdscr);
    int fd = fileno(display->spool);
    off_t size = lseek(fd, 0, SEEK_CUR);
    if (size > 0 && pread(fd, tty_reserve(display->tty, (size_t)size), (size_t)size, 0) != size)
        display->tty->lost = true;
    lseek(fd, 0, SEEK_SET);
}

#include "tui/tui.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "tui/actions.h"
#include "tui/config.h"
#include "tui/display.h"
#include "tui/frame.h"
#include "tui/scoreboard.h"
#include "tui/views.h"

enum { FD_TTY, FD_TIMER };

/* In seconds. */
static const double frame_gap = 0.08;  /* however short the interval, or talkative the job */
static const double escape_wait = 0.1; /* for the rest of a sequence, on a slow line */

/* A second's worth for each cell: at 80x24, 1 KB every 100 ms, which 115200 baud can carry. */
static const double bytes_per_cell = 10000.0 / (80 * 24);

typedef struct {
    Frontend frontend;
    Tty tty;
    Display *display;
    Input input;
    Ui ui;
    /* Times, on clock_seconds. */
    double next_frame, escape_due, alarm;
    bool quit_sent;
} Tui;

static void set_alarm(Tui *tui, double when)
{
    if (when >= tui->alarm)
        return;
    tui->alarm = when;
    struct itimerspec spec = {.it_value = {(time_t)when, (long)((when - floor(when)) * 1e9)}};
    timerfd_settime(tui->frontend.fds[FD_TIMER].fd, TFD_TIMER_ABSTIME, &spec, NULL);
}

static void choose_events(Tui *tui)
{
    struct pollfd *tty = &tui->frontend.fds[FD_TTY];
    tui->frontend.shows_tasks = tui->ui.options.view == VIEW_TASKS && !tui->ui.pause;
    tty->fd = tui->tty.lost ? -1 : tui->tty.fd;
    tty->events = (short)((tui->tty.taken ? POLLIN : 0) | (tui->tty.queued ? POLLOUT : 0));
    if (tui->tty.lost && !tui->quit_sent)
        set_alarm(tui, clock_seconds());
}

static void handle_events(Tui *tui, double now)
{
    struct pollfd *fds = tui->frontend.fds;
    Input *input = &tui->input;
    uint64_t expirations;
    if (fds[FD_TIMER].revents && read(fds[FD_TIMER].fd, &expirations, sizeof expirations) > 0)
        tui->alarm = INFINITY;
    if (fds[FD_TTY].revents & (POLLHUP | POLLERR | POLLNVAL))
        tui->tty.lost = true;
    if (fds[FD_TTY].revents & POLLOUT)
        tty_flush(&tui->tty);
    if (fds[FD_TTY].revents & POLLIN && tui->tty.taken) {
        input->size +=
            tty_read(&tui->tty, input->bytes + input->size, sizeof input->bytes - input->size);
        tui->escape_due = now + escape_wait;
    }
    fds[FD_TTY].revents = fds[FD_TIMER].revents = 0;
}

static bool next_command(Frontend *self, const Snapshot *snapshot, Command *command)
{
    Tui *tui = (Tui *)self;
    double now = clock_seconds();
    handle_events(tui, now);
    if (tui->tty.lost) {
        bool first_time = !tui->quit_sent;
        tui->quit_sent = true;
        *command = (Command){.kind = COMMAND_QUIT};
        return first_time;
    }
    for (Key key; input_next(&tui->input, now >= tui->escape_due, &key);) {
        tui->next_frame = 0;
        views_hold(&tui->ui, now);
        ui_attach(&tui->ui, snapshot);
        if (actions_press(&tui->ui, key, command))
            return true;
    }
    if (tui->input.size)
        set_alarm(tui, tui->escape_due);
    return false;
}

static void take_terminal(Tui *tui)
{
    bool was_taken = tui->tty.taken;
    if (!tty_take(&tui->tty))
        return;
    if (!was_taken)
        display_enter(tui->display);
    tui->ui.repaint = true;
}

static void draw(Tui *tui, const Snapshot *snapshot, double now)
{
    Ui *ui = &tui->ui;
    if (ui->repaint)
        display_reset(tui->display);
    ui->repaint = false;
    ui_attach(ui, snapshot);
    views_follow(ui, now);
    frame_draw(ui, display_begin(tui->display));
    display_end(tui->display);
    double sending =
        (double)tui->tty.queued / (bytes_per_cell * ui->frame.width * ui->frame.height);
    tui->next_frame = now + fmax(frame_gap, sending);
    tty_flush(&tui->tty);
}

static void show(Frontend *self, const Snapshot *snapshot)
{
    Tui *tui = (Tui *)self;
    double now = clock_seconds();
    if (!tui->tty.taken && !tui->tty.lost) {
        take_terminal(tui);
        tty_flush(&tui->tty);
        if (!tui->tty.taken) /* a shell's fg sends no signal to a program that is running */
            set_alarm(tui, now + 0.25);
    }
    /* While a frame is on its way, later ones are dropped; POLLOUT brings the latest. */
    if (tui->tty.taken && !tui->tty.lost && !tui->tty.queued) {
        if (now >= tui->next_frame)
            draw(tui, snapshot, now);
        else
            set_alarm(tui, tui->next_frame);
    }
    choose_events(tui);
}

static void on_signal(Frontend *self, int number)
{
    Tui *tui = (Tui *)self;
    if (number == SIGTSTP)
        tty_release(&tui->tty);
    else if (number == SIGCONT && tui->tty.taken) /* after SIGSTOP, the shell has reset the modes */
        take_terminal(tui);
    tui->ui.repaint = true;
    tui->next_frame = 0;
}

static void close_tui(Frontend *self)
{
    Tui *tui = (Tui *)self;
    tty_close(&tui->tty);
    if (tui->display)
        display_close(tui->display);
    if (self->fds[FD_TIMER].fd >= 0)
        close(self->fds[FD_TIMER].fd);
    scoreboard_free(tui->ui.scoreboard);
    ui_free(&tui->ui);
    free(tui);
}

Frontend *tui_open(Error *error)
{
    Tui *tui = must_calloc(1, sizeof *tui);
    ScreenOptions *options = &tui->ui.options;
    if (!config_load(options, error) || !tty_open(&tui->tty, error)) {
        free(tui);
        return NULL;
    }
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    tui->frontend = (Frontend){{{.fd = -1}, {.fd = timer, .events = POLLIN}},
                               false,
                               next_command,
                               show,
                               on_signal,
                               close_tui};
    if (timer < 0)
        error_errno(error, "timerfd");
    else
        tui->display = display_open(&tui->tty, options->color, options->mouse, error);
    if (!tui->display) {
        close_tui(&tui->frontend);
        return NULL;
    }
    options->color = display_has_color(tui->display);
    tui->ui.glyphs = &glyph_sets[options->glyphs];
    tui->alarm = INFINITY;
    return &tui->frontend;
}

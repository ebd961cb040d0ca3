#include "tui/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/memory.h"

enum { RELEASE_WAIT_MS = 300, SIZE_LIMIT = 1000 };

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};
static struct sigaction earlier_actions[COUNT_OF(crash_signals)];
static Tty *crash_tty;

static void unwatch_crashes(void)
{
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        sigaction(crash_signals[i], &earlier_actions[i], NULL);
}

static void on_crash(int number)
{
    tty_release(crash_tty);
    unwatch_crashes();
    raise(number);
}

static void watch_crashes(Tty *tty)
{
    crash_tty = tty;
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        sigaction(crash_signals[i], &action, &earlier_actions[i]);
}

bool tty_open(Tty *tty, Error *error)
{
    if (!isatty(STDOUT_FILENO))
        return error_set(error, "the screen needs a terminal; without one, use --record FILE.csv");
    /* Opened anew, because O_NONBLOCK on the inherited file would reach the shell too. After su
     * the device belongs to someone else, so only /dev/tty opens; after "su -c", not even that. */
    const int flags = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    const char *name = ttyname(STDOUT_FILENO);
    *tty = (Tty){.fd = name ? open(name, flags) : -1};
    if (tty->fd < 0)
        tty->fd = open("/dev/tty", flags);
    tty->shared = tty->fd < 0;
    if (tty->shared)
        tty->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    if (tty->fd < 0)
        return error_errno(error, "cannot open the terminal (--record FILE.csv needs none)");
    watch_crashes(tty);
    return true;
}

void tty_close(Tty *tty)
{
    tty_release(tty);
    unwatch_crashes();
    close(tty->fd);
    free(tty->queue);
}

bool tty_take(Tty *tty)
{
    pid_t foreground = tcgetpgrp(tty->fd);
    if (foreground > 0 && foreground != getpgrp())
        return false;
    if (!tty->taken && tcgetattr(tty->fd, &tty->shell_modes) < 0)
        return false;
    struct termios modes = tty->shell_modes;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    modes.c_lflag |= NOFLSH; /* or Ctrl-Z would cut a frame short */
    modes.c_oflag &= ~(tcflag_t)OPOST;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tty->taken = tcsetattr(tty->fd, TCSANOW, &modes) == 0;
    return tty->taken;
}

/* A file that the shell shares is non-blocking only for the length of a call. */
static ssize_t transfer(const Tty *tty, char *into, const char *from, size_t size)
{
    int flags = tty->shared ? fcntl(tty->fd, F_GETFL) : -1;
    if (flags >= 0)
        fcntl(tty->fd, F_SETFL, flags | O_NONBLOCK);
    ssize_t count = into ? read(tty->fd, into, size) : write(tty->fd, from, size);
    if (flags >= 0)
        fcntl(tty->fd, F_SETFL, flags);
    return count;
}

static bool write_patiently(const Tty *tty, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        if (poll(&(struct pollfd){.fd = tty->fd, .events = POLLOUT}, 1, RELEASE_WAIT_MS) <= 0)
            return false;
        ssize_t written = transfer(tty, NULL, text, left);
        if (written <= 0)
            return false;
        text += written;
        left -= (size_t)written;
    }
    return true;
}

/* Runs in a signal handler too. */
void tty_release(Tty *tty)
{
    if (!tty->taken)
        return;
    tty->taken = false;
    /* Turning flow control off ends a Ctrl-S. */
    struct termios flowing = tty->shell_modes;
    flowing.c_iflag &= ~(tcflag_t)IXON;
    tcsetattr(tty->fd, TCSANOW, &flowing);
    if (tty->queued || !write_patiently(tty, tty->reset_sequence)) {
        tcflush(tty->fd, TCOFLUSH);
        if (write_patiently(tty, "\030")) /* cancels a sequence that was cut short */
            write_patiently(tty, tty->reset_sequence);
    }
    tty->queued = 0;
    tcsetattr(tty->fd, TCSANOW, &tty->shell_modes);
}

void tty_size(const Tty *tty, int *width, int *height)
{
    struct winsize size;
    if (ioctl(tty->fd, TIOCGWINSZ, &size) < 0 || !size.ws_col || !size.ws_row)
        return; /* as on a serial line */
    *width = size.ws_col < SIZE_LIMIT ? size.ws_col : SIZE_LIMIT;
    *height = size.ws_row < SIZE_LIMIT ? size.ws_row : SIZE_LIMIT;
}

static size_t transferred(Tty *tty, ssize_t count)
{
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        tty->lost = true;
    return count > 0 ? (size_t)count : 0;
}

size_t tty_read(Tty *tty, char *bytes, size_t size)
{
    return transferred(tty, transfer(tty, bytes, NULL, size));
}

char *tty_reserve(Tty *tty, size_t size)
{
    tty->queued += size;
    if (tty->queued > tty->capacity) {
        tty->capacity = 2 * tty->queued;
        tty->queue = must_realloc(tty->queue, tty->capacity, 1);
    }
    return tty->queue + tty->queued - size;
}

void tty_flush(Tty *tty)
{
    if (!tty->queued)
        return;
    size_t written = transferred(tty, transfer(tty, NULL, tty->queue, tty->queued));
    tty->queued -= written;
    memmove(tty->queue, tty->queue + written, tty->queued);
}

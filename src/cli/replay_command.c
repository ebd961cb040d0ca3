#include <getopt.h>
#include <limits.h>
#include <stdlib.h>

#include "base/install.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/option_table.h"
#include "cli/subcommands.h"
#include "session/replayer.h"
#include "tui/tui.h"

static const char usage[] =
    "Usage: smtmon replay [OPTIONS] [FILE.csv]\n"
    "Plays a recording in the live screen; without FILE.csv, a synthetic one of a POWER9.\n"
    "\n";
static const char epilogue[] = "\nPress ? for the keys that pause, seek and change the speed.\n";

static bool set_speed(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    double *speed = field, slowest = 1.0 / REPLAY_SLOWDOWN_MAX;
    return (number_parse_real(value, speed) && *speed >= slowest && *speed <= REPLAY_SPEED_MAX) ||
           error_set(error, "\"%s\" is not a number from %g to %d", value, slowest,
                     REPLAY_SPEED_MAX);
}

#define AT(field) .offset = offsetof(ReplayOptions, field)

static const OptionRow rows[] = {
    {"run", "N", "start in run N", option_int, AT(run), 1, INT_MAX},
    {"at", "SECONDS", "start this far into the run; more than it lasts leads into later runs",
     option_real, AT(at_s), 0, INT_MAX},
    {"speed", "X", "play X times as fast", set_speed, AT(speed)},
    {"paused", NULL, "start paused", option_flag, AT(paused)},
};

static bool play(const char *path, const ReplayOptions *options, int *quit_signal, Error *error)
{
    Driver *driver = replayer_open(path, options, error);
    if (!driver)
        return false;
    loop_block_signals();
    Frontend *screen = tui_open(error);
    bool ok = screen && loop_run(driver, screen, quit_signal, error);
    if (screen)
        screen->close(screen);
    replayer_close(driver);
    return ok;
}

int replay_main(int argc, char **argv)
{
    OptionTable table = {"smtmon replay", usage, epilogue, rows, .count = COUNT_OF(rows)};
    ReplayOptions options = {.speed = 1};
    Error error;
    if (!option_table_parse(&table, &options, argc, argv, &error))
        return error_print(&error, EXIT_USAGE);
    if (argc - optind > 1) {
        error_set(&error, "replay plays one recording at a time");
        return error_print(&error, EXIT_USAGE);
    }
    char *bundled = optind < argc ? NULL : install_find("power9-synthetic.csv", &error);
    const char *path = optind < argc ? argv[optind] : bundled;
    int quit_signal = 0;
    bool ok = path && play(path, &options, &quit_signal, &error);
    free(bundled);
    if (!ok)
        return error_print(&error, EXIT_FAILURE);
    return quit_signal ? 128 + quit_signal : EXIT_SUCCESS;
}

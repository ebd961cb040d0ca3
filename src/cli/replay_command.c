#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/install.h"
#include "base/number.h"
#include "cli/subcommands.h"
#include "session/replayer.h"
#include "tui/tui.h"

static const char usage[] =
    "Usage: smtmon replay [OPTIONS] [FILE.csv]\n"
    "Plays a recording in the live screen; without FILE.csv, a synthetic one of a POWER9.\n"
    "\n"
    "  --run N       start in run N\n"
    "  --at SECONDS  start this far into the run; more than it lasts leads into later runs\n"
    "  --speed X     play X times as fast\n"
    "  --paused      start paused\n"
    "\n"
    "Press ? for the keys that pause, seek and change the speed.\n";

static bool parse_real(const char *text, double low, double high, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && *value >= low && *value <= high;
}

static bool set_option(ReplayOptions *options, int option, Error *error)
{
    long long run;
    switch (option) {
    case 'r':
        if (!number_parse(optarg, 1, INT_MAX, &run))
            return error_set(error, "--run needs the number of a run, not \"%s\"", optarg);
        options->run = (int)run;
        return true;
    case 'a':
        return parse_real(optarg, 0, INT_MAX, &options->at_s) ||
               error_set(error, "--at needs a number of seconds, not \"%s\"", optarg);
    case 's':
        return parse_real(optarg, 1.0 / REPLAY_SLOWDOWN_MAX, REPLAY_SPEED_MAX, &options->speed) ||
               error_set(error, "--speed needs a number from %g to %d, not \"%s\"",
                         1.0 / REPLAY_SLOWDOWN_MAX, REPLAY_SPEED_MAX, optarg);
    case 'p':
        options->paused = true;
        return true;
    default:
        return error_set(error, "see smtmon replay --help");
    }
}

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
    static const struct option known[] = {
        {"run", required_argument, NULL, 'r'},   {"at", required_argument, NULL, 'a'},
        {"speed", required_argument, NULL, 's'}, {"paused", no_argument, NULL, 'p'},
        {"help", no_argument, NULL, 'h'},        {0},
    };
    ReplayOptions options = {.speed = 1};
    Error error;
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (option == 'h')
            return fputs(usage, stdout) == EOF;
        if (!set_option(&options, option, &error))
            return error_print(&error, EXIT_USAGE);
    }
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

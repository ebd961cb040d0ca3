/* The driver that plays a recording, with pause, seek and speed. */
#pragma once

#include "session/loop.h"

enum { REPLAY_SPEED_MAX = 1024, REPLAY_SLOWDOWN_MAX = 64 };

typedef struct {
    int run;     /* to start in; 0 for the first */
    double at_s; /* after the start of that run */
    double speed;
    bool paused;
} ReplayOptions;

Driver *replayer_open(const char *path, const ReplayOptions *options, Error *error);
void replayer_close(Driver *driver);

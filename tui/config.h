/* The optional file $XDG_CONFIG_HOME/smtmon/config. doc/screen.md describes it. */
#pragma once

#include "tui/ui.h"

/* The defaults, changed by the file if there is one. */
bool config_load(ScreenOptions *options, Error *error);

/* The live screen. It reads snapshots and emits commands, and knows nothing else. */
#pragma once

#include "base/error.h"
#include "model/frontend.h"

/* Takes over the terminal on standard output until the front end's `close`. */
Frontend *tui_open(Error *error);

/* What keys and clicks do. */
#pragma once

#include "model/command.h"
#include "tui/input.h"
#include "tui/ui.h"

/* Changes the Ui, or returns true with a command for the session. */
bool actions_press(Ui *ui, Key key, Command *command);

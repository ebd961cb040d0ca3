/* The front end of --record: a line on standard error for each run. */
#pragma once

#include "model/frontend.h"

Frontend *headless_open(void);

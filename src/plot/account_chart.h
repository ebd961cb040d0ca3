/* Where each setting's time goes, as stacked bars. */
#pragma once

#include "analysis/account.h"
#include "plot/canvas.h"

/* A Painter of an AccountList in which some setting has work. */
void account_paint(Canvas *canvas, const void *subject);

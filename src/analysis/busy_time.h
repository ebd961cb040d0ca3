/* Evens out busy time from /proc/stat, which moves in steps that are coarse beside a tick. */
#pragma once

/* Adds `seconds`, which may be a step too much or too little, to *owed and pays out at most `room`.
 * Up to `withheld` stays unpaid, so that rounding alone never shows as work. */
double busy_time_settle(double *owed, double seconds, double room, double withheld, double step_s);

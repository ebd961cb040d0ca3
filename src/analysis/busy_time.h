/* Evens out busy time from /proc/stat, which moves in steps that are coarse beside a tick. */
#pragma once

/* Returns the busy time to show for a tick, from 0 to `most`. The `seconds` that were read may be a
 * step off, so the rest is kept in *carry for the next tick. Up to `held_back` always stays there,
 * so that rounding alone never shows as work. */
double busy_time_smooth(double *carry, double seconds, double most, double held_back,
                        double step_s);

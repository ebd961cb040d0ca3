/* What cmp_mp says on standard error. */
#pragma once

#include "compare/pipeline.h"

/* One line, after the program's name. */
void summary_say(const char *format, ...) PRINTF_LIKE(1);

/* These appear even with --silent. */
void summary_warn(const Pipeline *pipeline);
void summary_print(const Pipeline *pipeline, Format format, const char *output);

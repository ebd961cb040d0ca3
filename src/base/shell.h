/* Words as a POSIX shell takes them. The caller frees each result. */
#pragma once

/* In single quotes, unless it needs none. Braces need none, so that placeholders stay bare. */
char *shell_quote(const char *word);
/* For a place that is already inside single quotes. */
char *shell_escape_quotes(const char *text);

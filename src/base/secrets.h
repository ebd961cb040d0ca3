/* Keeps passwords out of files that are made to be shared. */
#pragma once

#include <stdbool.h>

#define SECRET_MASK "***"

/* A copy of a shell command with *** for each password, token or key that it is seen to hold:
 * --password=x, --token x, PGPASSWORD=x, scheme://user:x@host, "Authorization: Bearer x", curl's
 * -u user:x and mysql's -px. Masking twice changes nothing more. The caller frees it. */
char *secrets_mask(const char *command);
/* Whether the command has *** where a secret was, and not only as text of its own. */
bool secrets_were_masked(const char *command);

#include "base/shell.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

char *shell_escape_quotes(const char *text)
{
    return must_replace(text, "'", "'\\''");
}

char *shell_quote(const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_-+=.,:/@%{}";
    if (*word && !word[strspn(word, plain)])
        return must_strdup(word);
    char *inner = shell_escape_quotes(word), *quoted = must_format("'%s'", inner);
    free(inner);
    return quoted;
}

#include "base/secrets.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A name must end in the word, so --password-file and --max-tokens stay readable. */
#define SECRET                                                                                     \
    "(passw(or)?d|passphrase|([-_.]|require|store|key)(pass|pwd)|masterauth|secret|token|"         \
    "(api|access|secret|private)[-_]?key)"
#define SECRET_HINTS "pass pwd masterauth secret token key"
#define VALUE "('\\\\''[^']*'\\\\''|'[^']*'|\"[^\"]*\"|[^ \t\n'\";&|]+)"

/* In each pattern, the first group is kept and the rest of the match is masked, but for `tail`. */
static const struct {
    const char *hint; /* one of these words must occur, which spares most commands the pattern */
    const char *pattern, *tail;
} rules[] = {
    {"://", "(://[^ /:@]*:)[^ /'\"]+@", "@"},
    {SECRET_HINTS, "(('-|env [^']*')[-a-z_.0-9]*" SECRET "=)([^']|'\\\\'')+' ", "' "},
    {SECRET_HINTS, "(" SECRET "\"?(=|\": ?))" VALUE, ""},
    {SECRET_HINTS, "([ '\"]-[-a-z_.0-9]*" SECRET " +)" VALUE, ""},
    {"authorization key token",
     "((authorization|x-[-a-z]*(key|token)): *(bearer |basic |token )?)[^ '\"]+", ""},
    {"pass:", "( pass:)" VALUE, ""},
    {"curl", "(curl [^;|&]*(-u|--user) *'?[^ :]*:)[^ '\"]+", ""},
    {"mysql mariadb", "((mysql|mariadb)[^;|&]* '?-p)[^ '\"0-9][^ '\"]*", ""},
    {"redis sshpass", "((redis-[a-z]+[^;|&]* -a|sshpass -p) +)" VALUE, ""},
};

static bool has_hint(const char *text, const char *hints)
{
    char hint[16];
    for (int length; sscanf(hints, "%15s%n", hint, &length) == 1; hints += length)
        if (strcasestr(text, hint))
            return true;
    return false;
}

/* An option, a placeholder, a $VARIABLE or a digit, as in ffmpeg's -pass 2, is no secret, and is
 * needed to repeat the study. */
static bool is_harmless(const char *value, size_t length)
{
    const char *inner = value + (*value == '"');
    return (*value == '-' && value[-1] == ' ') || (*value == '{' && value[length - 1] == '}') ||
           (*inner == '$' &&
            (inner[1] == '(' || strspn(inner + 1, "{ABCDEFGHIJKLMNOPQRSTUVWXYZ_") > 1)) ||
           (length == 1 && *value >= '0' && *value <= '9');
}

static char *apply(const char *pattern, const char *tail, const char *text)
{
    regex_t compiled;
    regmatch_t groups[2];
    char *masked;
    size_t size;
    FILE *out = open_memstream(&masked, &size);
    if (!out || regcomp(&compiled, pattern, REG_EXTENDED | REG_ICASE) != 0)
        abort();
    for (; regexec(&compiled, text, COUNT_OF(groups), groups, 0) == 0; text += groups[0].rm_eo) {
        size_t length = (size_t)(groups[0].rm_eo - groups[1].rm_eo) - strlen(tail);
        if (is_harmless(text + groups[1].rm_eo, length))
            fprintf(out, "%.*s", (int)groups[0].rm_eo, text);
        else
            fprintf(out, "%.*s" SECRET_MASK "%s", (int)groups[1].rm_eo, text, tail);
    }
    fputs(text, out);
    fclose(out);
    regfree(&compiled);
    return masked;
}

char *secrets_mask(const char *command)
{
    char *text = must_format("%s ", command); /* so that a space ends the last word too */
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (has_hint(text, rules[i].hint)) {
            char *masked = apply(rules[i].pattern, rules[i].tail, text);
            free(text);
            text = masked;
        }
    }
    text[strlen(text) - 1] = '\0';
    return text;
}

bool secrets_were_masked(const char *command)
{
    char *filled = must_replace(command, SECRET_MASK, "xx"), *masked = secrets_mask(filled);
    bool was_secret = strstr(command, SECRET_MASK) && strstr(masked, SECRET_MASK);
    free(filled);
    free(masked);
    return was_secret;
}

#include "model/setting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/shell.h"
#include "base/text.h"

int setting_get(const Setting *setting, Dimension dimension)
{
    return *(const int *)((const char *)setting + dimension_info(dimension)->offset);
}

void setting_set(Setting *setting, Dimension dimension, int value)
{
    *(int *)((char *)setting + dimension_info(dimension)->offset) = value;
}

bool setting_equal(const Setting *a, const Setting *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

int setting_compare(const Setting *a, const Setting *b)
{
    int order = 0;
    for (int place = 0; !order && !setting_equal(a, b) && place < dimension_count(); place++) {
        Dimension dimension = dimension_in_sort_order(place);
        order = dimension_compare(dimension, setting_get(a, dimension), setting_get(b, dimension));
    }
    return order;
}

DimensionMask setting_differences(const Setting *a, const Setting *b)
{
    DimensionMask mask = 0;
    for (int dimension = 0; dimension < dimension_count(); dimension++)
        if (setting_get(a, dimension) != setting_get(b, dimension))
            mask |= DIMENSION_BIT(dimension);
    return mask;
}

DimensionMask setting_notable(const Setting *setting)
{
    DimensionMask mask = 0;
    for (int dimension = 0; dimension < dimension_count(); dimension++)
        if (setting_get(setting, dimension) && !dimension_info(dimension)->named_only_if_varied)
            mask |= DIMENSION_BIT(dimension);
    return mask;
}

char *setting_append_name(const Setting *setting, DimensionMask named, char *text, size_t size)
{
    for (int dimension = 0; dimension < dimension_count(); dimension++) {
        if (named & DIMENSION_BIT(dimension)) {
            text_append(text, size, "%s", *text ? ", " : "");
            dimension_append_phrase(dimension, setting_get(setting, dimension), text, size);
        }
    }
    return text;
}

char *setting_describe(const Setting *setting, char *text, size_t size)
{
    text[0] = '\0';
    return setting_append_name(setting, setting_notable(setting) | DIMENSION_BIT(DIMENSION_SMT),
                               text, size);
}

/* The value for the placeholder at the start of `text`, or NULL if there is none. */
static const char *placeholder_value(const char *text, const Setting *setting, int run, bool masked,
                                     char buffer[DIMENSION_TEXT_MAX])
{
    if (strncmp(text, "{run}", strlen("{run}")) == 0)
        return text_format(buffer, DIMENSION_TEXT_MAX, "%d", run);
    for (int dimension = 0; *text == '{' && dimension < dimension_count(); dimension++) {
        const DimensionInfo *info = dimension_info(dimension);
        size_t length = strlen(info->name);
        int value = setting_get(setting, dimension);
        if (info->application == APPLY_TO_COMMAND && (value || info->words) &&
            strncmp(text + 1, info->name, length) == 0 && text[1 + length] == '}')
            return masked ? dimension_text(dimension, value, buffer)
                          : dimension_text_for_job(dimension, value, buffer);
    }
    return NULL;
}

/* A command may well have variables with these names, which the user did not choose for smtmon. */
static bool is_shell_variable(const char *text)
{
    return strncmp(text, "${run}", strlen("${run}")) == 0 ||
           strncmp(text, "$" THREADS_PLACEHOLDER, strlen("$" THREADS_PLACEHOLDER)) == 0;
}

/* In one pass, so that a value that holds braces stays as it is. */
static char *expand(const char *text, const Setting *setting, int run, bool for_shell)
{
    char *expanded, buffer[DIMENSION_TEXT_MAX];
    const char *start = text;
    size_t size;
    FILE *out = open_memstream(&expanded, &size);
    if (!out)
        abort();
    for (bool in_quotes = false, escaped = false; *text; text++) {
        const char *value = text > start && is_shell_variable(text - 1)
                                ? NULL
                                : placeholder_value(text, setting, run, for_shell, buffer);
        char *quoted =
            value && for_shell ? (in_quotes ? shell_escape_quotes : shell_quote)(value) : NULL;
        if (value) {
            fputs(quoted ? quoted : value, out);
            text = strchr(text, '}');
        } else {
            fputc(*text, out);
        }
        in_quotes ^= *text == '\'' && !escaped;
        escaped = *text == '\\' && !in_quotes && !escaped;
        free(quoted);
    }
    fclose(out);
    return expanded;
}

char *setting_expand(const char *text, const Setting *setting, int run)
{
    return expand(text, setting, run, false);
}

char *setting_expand_quoted(const char *command, const Setting *setting)
{
    return expand(command, setting, 1, true);
}

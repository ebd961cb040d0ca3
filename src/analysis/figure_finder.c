#include "analysis/figure_finder.h"

#include <stdlib.h>
#include <string.h>

#include "base/choice.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

enum { SEARCH_BYTES = 4 << 20, LINE_BYTES = 1 << 16, ENDING_BYTES = 240, ENDING_LINES = 3 };
enum { FIRST_TAIL_BYTES = 1024 };

bool figure_patterns_add(FigurePatterns *patterns, const char *definition, Error *error)
{
    const char *equals = strchr(definition, '=');
    if (!equals)
        return error_set(error, "give a name and a pattern, as in 'tps=tps = ([0-9.]+)'");
    char name[2 * CHOICE_NAME_MAX], why[128];
    Quantity quantity;
    text_format(name, sizeof name, "%.*s", (int)(equals - definition), definition);
    if (!quantity_add_job_metric(name, &quantity, error))
        return false;
    regex_t **pattern = &patterns->of[quantity - QUANTITY_FIRST_JOB_METRIC], compiled;
    if (*pattern)
        return error_set(error, "%s is given twice", name);
    if (strstr(equals, "\\d") && !strstr(equals, "\\\\d"))
        return error_set(error, "a POSIX pattern has no \\d: write [0-9] in that of %s", name);
    int status = regcomp(&compiled, equals + 1, REG_EXTENDED | REG_NEWLINE);
    if (status) {
        regerror(status, &compiled, why, sizeof why);
        return error_set(error, "the pattern of %s is wrong: %s", name, why);
    }
    *pattern = memcpy(must_calloc(1, sizeof compiled), &compiled, sizeof compiled);
    return compiled.re_nsub ||
           error_set(error, "the pattern of %s needs brackets round the number, as in ([0-9.]+)",
                     name);
}

void figure_patterns_free(FigurePatterns *patterns)
{
    for (int metric = 0; metric < JOB_METRICS_LIMIT && patterns->of[metric]; metric++) {
        regfree(patterns->of[metric]);
        free(patterns->of[metric]);
    }
}

void figure_finder_begin(FigureFinder *finder, const FigurePatterns *patterns)
{
    finder->patterns = patterns->of;
    if (!finder->lines.bytes) {
        finder->lines.bytes = must_calloc(SEARCH_BYTES + 1, 1);
        for (int stream = 0; stream < FINDER_STREAMS; stream++)
            finder->unfinished[stream].bytes = must_calloc(LINE_BYTES, 1);
    }
    finder->lines.size = finder->unfinished[0].size = finder->unfinished[1].size = 0;
    memset(finder->matched, 0, sizeof finder->matched);
}

static bool search_from(FigureFinder *finder, int metric, regoff_t from)
{
    const char *text = finder->lines.bytes;
    regoff_t size = (regoff_t)finder->lines.size;
    bool found = false;
    while (from < size) {
        regmatch_t match[2] = {{from, size}};
        if (regexec(finder->patterns[metric], text, 2, match, REG_STARTEND) != 0)
            break;
        if (match[1].rm_eo > match[1].rm_so) {
            finder->matched[metric] = found = true;
            text_format(finder->found[metric], sizeof finder->found[0], "%.*s",
                        match[1].rm_eo - match[1].rm_so, text + match[1].rm_so);
        }
        from = match[0].rm_eo + (match[0].rm_eo == match[0].rm_so);
    }
    return found;
}

/* Each match is slow and only the last counts, so ever more of the last lines are searched. */
static void search_for(FigureFinder *finder, int metric)
{
    const struct FinderText *lines = &finder->lines;
    for (size_t tail = FIRST_TAIL_BYTES; tail < lines->size; tail *= 16) {
        const char *line_end = memchr(lines->bytes + lines->size - tail, '\n', tail);
        if (search_from(finder, metric, (regoff_t)(line_end + 1 - lines->bytes)))
            return;
    }
    search_from(finder, metric, 0);
}

static void search(FigureFinder *finder)
{
    finder->lines.bytes[finder->lines.size] = '\0';
    for (int metric = 0; metric < JOB_METRICS_LIMIT && finder->patterns[metric]; metric++)
        search_for(finder, metric);
}

static void end_line(FigureFinder *finder, struct FinderText *line)
{
    struct FinderText *lines = &finder->lines;
    if (!line->size)
        return;
    if (lines->size + line->size >= SEARCH_BYTES) {
        search(finder);
        lines->size = 0;
    }
    memcpy(lines->bytes + lines->size, line->bytes, line->size);
    lines->size += line->size;
    lines->bytes[lines->size++] = '\n';
    line->size = 0;
}

/* A carriage return ends a line too, as it does for whoever watches a progress line. */
void figure_finder_feed(FigureFinder *finder, int stream, const char *bytes, size_t size)
{
    struct FinderText *line = &finder->unfinished[stream];
    for (const char *end = bytes + size; bytes < end;) {
        char *to = line->bytes + line->size, *full = line->bytes + LINE_BYTES;
        for (; bytes < end && to < full && *bytes != '\n' && *bytes != '\r'; bytes++)
            *to++ = (char)(*bytes ? *bytes : ' ');
        line->size = (size_t)(to - line->bytes);
        if (to == full || bytes < end)
            end_line(finder, line);
        bytes += to < full && bytes < end;
    }
}

/* As programs print numbers: perhaps with commas between the thousands, a k, M or G after them, or
 * the punctuation of a sentence. A decimal comma, as in 0,987, is refused, since the next run's
 * 1,012 would be read as a thousand times as much. */
static bool parse_figure(const char *found, double *value)
{
    char text[FIGURE_TEXT_MAX], plain[FIGURE_TEXT_MAX];
    size_t length = strlen(text_format(text, sizeof text, "%s", found + strspn(found, " \t")));
    while (length && strchr("., \t", text[length - 1]))
        text[--length] = '\0';
    bool grouped = number_is_grouped(text + strspn(text, "+-"), ',');
    length = 0;
    for (const char *next = text; *next; next++)
        if (*next != ',' || !grouped)
            plain[length++] = *next;
    const char *prefixes = "kKMG", *prefix = length ? strchr(prefixes, plain[length - 1]) : NULL;
    plain[length - (prefix != NULL)] = '\0';
    bool ok = number_parse_real(plain, value);
    *value *= prefix ? (const double[]){1e3, 1e3, 1e6, 1e9}[prefix - prefixes] : 1;
    return ok;
}

static bool fail_with_ending(const struct FinderText *lines, const char *name, Error *error)
{
    if (!lines->size)
        return error_set(error, "no %s, since there was no output", name);
    const char *end = lines->bytes + lines->size - 1, *start = end;
    for (int count = 0; start > lines->bytes && end - start < ENDING_BYTES; start--)
        if (start[-1] == '\n' && ++count == ENDING_LINES)
            break;
    char *ending = must_format("%.*s", (int)(end - start), start),
         *joined = must_replace(ending, "\n", " | ");
    error_set(error, "nothing in the output matches the pattern of %s. It ended: %s", name, joined);
    free(ending);
    free(joined);
    return false;
}

bool figure_finder_end(FigureFinder *finder, double values[JOB_METRICS_LIMIT], Error *error)
{
    for (int stream = 0; stream < FINDER_STREAMS; stream++)
        end_line(finder, &finder->unfinished[stream]);
    search(finder);
    bool ok = true;
    for (int metric = 0; metric < JOB_METRICS_LIMIT && finder->patterns[metric]; metric++) {
        const char *name = quantity_info(QUANTITY_FIRST_JOB_METRIC + metric).name;
        if (finder->matched[metric] && parse_figure(finder->found[metric], &values[metric]))
            continue;
        values[metric] = NAN;
        ok = finder->matched[metric]
                 ? error_set(error, "the pattern of %s found \"%s\", which is not a number", name,
                             finder->found[metric])
                 : fail_with_ending(&finder->lines, name, error);
    }
    return ok;
}

void figure_finder_free(FigureFinder *finder)
{
    free(finder->lines.bytes);
    for (int stream = 0; stream < FINDER_STREAMS; stream++)
        free(finder->unfinished[stream].bytes);
}

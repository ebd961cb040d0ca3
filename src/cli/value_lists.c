#include "cli/value_lists.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "control/frequency.h"

enum { RANGE_STEPS_LIMIT = 100000 };

typedef struct {
    double from, to, step;
    bool multiplies;
} Range;

void value_list_add(ValueList *list, int value)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == value)
            return;
    list->items = must_realloc(list->items, (size_t)list->count + 1, sizeof value);
    list->items[list->count++] = value;
}

/* A cap becomes the step that the processor has for it. So a run is labelled with the cap that it
 * had, and two caps on one step count as one. */
static void add_value(ValueList *list, Dimension dimension, int value)
{
    bool is_cap = dimension == DIMENSION_MAX_FREQ && value;
    value_list_add(list, is_cap ? frequency_step("", value) : value);
}

static bool add_text(ValueList *list, Dimension dimension, const char *text, Error *error)
{
    int value;
    if (!dimension_parse(dimension, text, &value, error))
        return false;
    add_value(list, dimension, value);
    return true;
}

static bool read_number(Dimension dimension, const char *text, double *number, Error *error)
{
    int value = 0;
    if (dimension >= DIMENSION_FIRST_PARAM)
        return number_parse_real(text, number) || error_set(error, "\"%s\" is not a number", text);
    bool ok = dimension_parse(dimension, text, &value, error);
    *number = value;
    return ok;
}

/* Where the item is split, or NULL if it is no range. A param's values are free text, so only two
 * plain numbers in rising order make a range: 2024-01 and 8-bit are words. */
static char *find_dash(Dimension dimension, char *item)
{
    char *dash = *item ? strchr(item + 1, '-') : NULL, *end;
    if (dimension < DIMENSION_FIRST_PARAM)
        return dimension_is_numeric(dimension) ? dash : NULL;
    if (!dash || item[strspn(item, "0123456789.-:x")] || (dash[1] == '0' && !strchr(".:", dash[2])))
        return NULL;
    double from = strtod(item, &end);
    if (end != dash)
        return NULL;
    double to = strtod(dash + 1, &end);
    return end > dash + 1 && (*end == ':' || (!*end && from < to)) ? dash : NULL;
}

static bool read_range(Range *range, Dimension dimension, char *item, char *dash, Error *error)
{
    char *step = dash + 1, *last = strsep(&step, ":");
    *dash = '\0';
    *range = (Range){.step = 1, .multiplies = step && *step == 'x'};
    if (!read_number(dimension, item, &range->from, error) ||
        !read_number(dimension, last, &range->to, error))
        return false;
    if (range->from > range->to)
        return error_set(error, "a range goes upwards, as in 1-4");
    if (!step)
        return (!dimension_info(dimension)->unit && range->from == floor(range->from) &&
                range->to == floor(range->to)) ||
               error_set(error, "this range needs a step after a colon");
    if (range->multiplies)
        return (number_parse_real(step + 1, &range->step) && range->step > 1 && range->from > 0) ||
               error_set(error, "a factor must be above 1, and its range start above 0");
    return read_number(dimension, step, &range->step, error) &&
           (range->step > 0 || error_set(error, "a step must be above 0"));
}

static bool add_range(ValueList *list, Dimension dimension, const Range *range, Error *error)
{
    double steps = range->multiplies ? log(range->to / range->from) / log(range->step)
                                     : (range->to - range->from) / range->step;
    if (steps > RANGE_STEPS_LIMIT)
        return error_set(error, "the range has more than %d steps", RANGE_STEPS_LIMIT);
    bool ok = true;
    for (int i = 0; ok && i <= steps + 1e-9; i++) {
        double number =
            range->multiplies ? range->from * pow(range->step, i) : range->from + i * range->step;
        char text[NUMBER_TEXT_MAX];
        if (dimension < DIMENSION_FIRST_PARAM)
            add_value(list, dimension, (int)lround(number));
        else
            ok = add_text(list, dimension,
                          text_format(text, sizeof text, "%.15g",
                                      fabs(number) < 1e-9 * range->step ? 0 : number),
                          error);
    }
    return ok;
}

/* Copies the next item, without its backslashes. Returns where it ends. */
static const char *take_item(const char *text, char *item, bool *escaped)
{
    for (*escaped = false; *text && *text != ','; text++) {
        if (*text == '\\' && text[1] && strchr(",-\\", text[1])) {
            *escaped = true;
            text++;
        }
        *item++ = *text;
    }
    *item = '\0';
    return text;
}

bool value_list_parse(ValueList *list, Dimension dimension, const char *text, Error *error)
{
    char *item = must_strdup(text);
    bool ok, escaped;
    list->count = 0;
    list->given = true;
    do {
        const char *start = text;
        text = take_item(text, item, &escaped);
        char *dash = escaped ? NULL : find_dash(dimension, item);
        Range range;
        if (!dash)
            ok = add_text(list, dimension, item, error);
        else
            ok = (read_range(&range, dimension, item, dash, error) &&
                  add_range(list, dimension, &range, error)) ||
                 error_set(error, "\"%.*s\": %s", (int)(text - start), start, error->message);
    } while (ok && *text++);
    free(item);
    return ok;
}

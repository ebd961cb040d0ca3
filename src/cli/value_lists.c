#include "cli/value_lists.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/overlap.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

static bool parse_range(const char *item, int limit, int *first, int *last, Error *error)
{
    char low[NUMBER_TEXT_MAX];
    const char *dash = strchr(item, '-');
    long long from, to;
    text_format(low, sizeof low, "%.*s", (int)strcspn(item, "-"), item);
    if (!number_parse(low, 1, limit, &from) ||
        !number_parse(dash ? dash + 1 : item, from, limit, &to))
        return error_set(error, "\"%s\" is not a number from 1 to %d, or a range such as 1-4", item,
                         limit);
    *first = (int)from;
    *last = (int)to;
    return true;
}

bool smt_item(const char *item, int *first, int *last, Error *error)
{
    return parse_range(item, CORE_THREADS_MAX, first, last, error);
}

bool threads_item(const char *item, int *first, int *last, Error *error)
{
    return parse_range(item, THREADS_LIMIT, first, last, error);
}

bool choice_parse(const char *name, const char *const *names, int count, int *choice, Error *error)
{
    error_set(error, "\"%s\" is not one of", name);
    for (*choice = 0; *choice < count; ++*choice) {
        if (strcmp(name, names[*choice]) == 0)
            return true;
        text_append(error->message, sizeof error->message, "%s %s", *choice ? "," : "",
                    names[*choice]);
    }
    return false;
}

bool pin_item(const char *item, int *first, int *last, Error *error)
{
    bool ok = choice_parse(item, pin_names, PIN_POLICIES, first, error);
    *last = *first;
    return ok;
}

bool frequency_item(const char *item, int *first, int *last, Error *error)
{
    static const struct {
        const char *name;
        double khz;
    } units[] = {{"GHz", 1e6}, {"MHz", 1e3}, {"kHz", 1}};
    char *unit;
    double number = strtod(item, &unit);
    *first = *last = 0;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        double khz = round(number * units[i].khz);
        if (strcasecmp(unit + strspn(unit, " "), units[i].name) == 0 && khz >= 1 && khz <= 1e8)
            *first = *last = (int)khz;
    }
    return *first || strcmp(item, "none") == 0 ||
           error_set(error, "\"%s\" is not a frequency such as 3.05GHz or 2200MHz, or none", item);
}

static void add_once(IntList *list, int value)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == value)
            return;
    list->items = must_realloc(list->items, (size_t)list->count + 1, sizeof value);
    list->items[list->count++] = value;
}

bool list_parse(IntList *list, const char *text, ItemParser *parse_item, Error *error)
{
    char *copy = must_strdup(text), *rest = copy;
    bool ok = true;
    list->count = 0;
    for (const char *item; ok && (item = strsep(&rest, ","));) {
        int first, last;
        ok = parse_item(item, &first, &last, error);
        for (; ok && first <= last; first++)
            add_once(list, first);
    }
    free(copy);
    return ok;
}

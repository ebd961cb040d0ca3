#include "base/choice.h"

#include <string.h>

#include "base/text.h"

static const char *name_in_row(const char *const *names, size_t row_size, int row)
{
    return *(const char *const *)((const char *)names + row_size * (size_t)row);
}

bool choice_find(const char *word, const char *const *names, size_t row_size, int count, int *row,
                 Error *error)
{
    for (int i = 0; i < count; i++) {
        const char *name = name_in_row(names, row_size, i);
        if (name && strcasecmp(word, name) == 0) {
            *row = i;
            return true;
        }
    }
    char shown[48], list[400] = "";
    for (int i = 0; i < count; i++) {
        const char *name = name_in_row(names, row_size, i);
        if (name && *name)
            text_append(list, sizeof list, "%s%s", *list ? ", " : "", name);
    }
    return error_set(error, "\"%s\" is not one of %s", text_printable(shown, sizeof shown, word),
                     list);
}

bool choice_check_name(const char *name, Error *error)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789-.";
    size_t length = strspn(name, allowed);
    if (length && length <= CHOICE_NAME_MAX && !name[length] && !strchr("0123456789-.", *name))
        return true;
    return error_set(
        error, "\"%.60s\" is no name: use up to %d letters, digits, _, - and ., a letter first",
        name, CHOICE_NAME_MAX);
}

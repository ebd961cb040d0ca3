#include "base/choice.h"

#include <strings.h>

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

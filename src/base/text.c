#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

char *text_format(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return buffer;
}

char *text_append(char *buffer, size_t size, const char *format, ...)
{
    size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
    return buffer;
}

char *text_printable(char *buffer, size_t size, const char *text)
{
    size_t used = 0;
    for (size_t left = strlen(text); left > 0;) {
        unsigned char byte = (unsigned char)*text;
        const char caret[] = {'^', (char)(byte ^ 0x40)};
        const char *shown = text;
        size_t consumed = 1, length = 1;
        if (byte < ' ' || byte == 0x7f) {
            shown = caret;
            length = sizeof caret;
        } else if (byte > 0x7f) {
            wchar_t wide;
            size_t decoded = mbrtowc(&wide, text, left, &(mbstate_t){0});
            if (decoded <= left && iswprint((wint_t)wide))
                consumed = length = decoded;
            else
                shown = "?";
        }
        if (used + length >= size)
            break;
        memcpy(buffer + used, shown, length);
        used += length;
        text += consumed;
        left -= consumed;
    }
    buffer[used] = '\0';
    return buffer;
}

bool text_has_word(const char *list, const char *word)
{
    while (*(list += strspn(list, " ,;"))) {
        size_t length = strcspn(list, " ,;");
        if (strncasecmp(list, word, length) == 0 && !word[length])
            return true;
        list += length;
    }
    return false;
}

double text_number_after(const char *text, const char *name)
{
    const char *found = strstr(text, name);
    return found ? strtod(found + strlen(name), NULL) : NAN;
}

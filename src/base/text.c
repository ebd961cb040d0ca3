#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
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

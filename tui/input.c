#include "tui/input.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { SEQUENCE_MAX = 32, WHEEL_UP = 64, WHEEL_DOWN = 65 };

/* Sequences, without their Esc, that terminal programs send even when TERM describes another
 * terminal, as it often does on a serial line. */
static const struct {
    const char *sequence;
    int code;
} common_keys[] = {
    {"[A", KEY_UP},     {"[B", KEY_DOWN},   {"[C", KEY_RIGHT},   {"[D", KEY_LEFT},
    {"[Z", KEY_BTAB},   {"[H", KEY_HOME},   {"[F", KEY_END},     {"[1~", KEY_HOME},
    {"[4~", KEY_END},   {"[5~", KEY_PPAGE}, {"[6~", KEY_NPAGE},  {"[11~", KEY_F(1)},
    {"[12~", KEY_F(2)}, {"[13~", KEY_F(3)}, {"[14~", KEY_F(4)},  {"[15~", KEY_F(5)},
    {"[17~", KEY_F(6)}, {"[20~", KEY_F(9)}, {"[21~", KEY_F(10)},
};

/* The length of the key or ECMA-48 sequence at the start, or 0 if it is unfinished. */
static size_t sequence_length(const char *bytes, size_t size)
{
    if (bytes[0] != KEY_ESCAPE)
        return 1;
    if (size < 2)
        return 0;
    if (bytes[1] != '[' && bytes[1] != 'O')
        return bytes[1] == KEY_ESCAPE ? 1 : 2;
    size_t length = 2;
    if (size > 2 && bytes[1] == '[' && (bytes[2] == '[' || bytes[2] == 'M')) {
        length = bytes[2] == '[' ? 4 : 6; /* the Linux console's F1 to F5; an old mouse report */
        return length <= size ? length : 0;
    }
    while (length < size && length < SEQUENCE_MAX - 1 && bytes[length] >= '0' &&
           bytes[length] <= '?')
        length++;
    return length < size ? length + 1 : 0;
}

static Key mouse_key(long button, long column, long row)
{
    if (button == WHEEL_UP || button == WHEEL_DOWN)
        return (Key){.code = button == WHEEL_UP ? KEY_UP : KEY_DOWN};
    return (Key){button == 0 ? KEY_MOUSE : 0, (int)(column & 0xffff) - 1, (int)(row & 0xffff) - 1};
}

static Key decode(char *sequence, size_t length)
{
    if (length == 1)
        return (Key){.code = sequence[0] == '\r' ? '\n' : (unsigned char)sequence[0]};
    if (strncmp(sequence, "\033[M", 3) == 0 && length == 6) {
        const unsigned char *report = (const unsigned char *)sequence + 3;
        return mouse_key(report[0] - ' ', report[1] - ' ', report[2] - ' ');
    }
    if (strncmp(sequence, "\033[<", 3) == 0) {
        long fields[3] = {0};
        char *at = sequence + 2;
        for (int i = 0; i < 3 && *at; i++)
            fields[i] = strtol(at + 1, &at, 10);
        return *at == 'M' ? mouse_key(fields[0], fields[1], fields[2]) : (Key){0};
    }
    int code = key_defined(sequence);
    for (size_t i = 0; code <= 0 && i < COUNT_OF(common_keys); i++)
        if (strcmp(sequence + 1, common_keys[i].sequence) == 0)
            code = common_keys[i].code;
    return (Key){.code = code > 0 && code != KEY_MOUSE ? code : 0};
}

bool input_next(Input *input, bool overdue, Key *key)
{
    while (input->size) {
        size_t length = sequence_length(input->bytes, input->size);
        if (!length && !overdue)
            return false;
        if (!length)
            length = input->size;
        char sequence[SEQUENCE_MAX + 1] = "";
        memcpy(sequence, input->bytes, length);
        input->size -= length;
        memmove(input->bytes, input->bytes + length, input->size);
        *key = decode(sequence, length);
        if (key->code)
            return true;
    }
    return false;
}

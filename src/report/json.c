#include "report/json.h"

#include <iconv.h>
#include <math.h>
#include <string.h>
#include <wchar.h>

enum { REPLACEMENT = 0xfffd };

/* Moves past one character. mbrtowc would depend on the locale. */
static unsigned decode(const char **text)
{
    if ((unsigned char)**text < 0x80)
        return (unsigned char)*(*text)++;
    wchar_t wide;
    char *in = (char *)*text, *out = (char *)&wide;
    size_t left = strnlen(in, 4), room = sizeof wide;
    iconv_t converter = iconv_open("WCHAR_T", "UTF-8");
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    *text = room ? *text + 1 : in;
    return room || wide > 0x10ffff ? REPLACEMENT : (unsigned)wide;
}

/* The output is ASCII, so that it is safe on a terminal too. */
static void write_string(FILE *out, const char *text)
{
    fputc('"', out);
    while (*text) {
        unsigned code = decode(&text);
        if (code == '"' || code == '\\')
            fprintf(out, "\\%c", code);
        else if (code >= ' ' && code <= '~')
            fputc((int)code, out);
        else if (code <= 0xffff)
            fprintf(out, "\\u%04x", code);
        else
            fprintf(out, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
    }
    fputc('"', out);
}

static void begin_member(Json *json, const char *key)
{
    if (json->has_members)
        fputs(json->flat_from ? ", " : ",", json->out);
    if (json->depth && !json->flat_from)
        fprintf(json->out, "\n%*s", 2 * json->depth, "");
    if (key) {
        write_string(json->out, key);
        fputs(": ", json->out);
    }
    json->has_members = true;
}

void json_open(Json *json, const char *key, char bracket)
{
    begin_member(json, key);
    fputc(bracket, json->out);
    json->depth++;
    json->has_members = false;
}

void json_open_flat(Json *json, const char *key, char bracket)
{
    json_open(json, key, bracket);
    if (!json->flat_from)
        json->flat_from = json->depth;
}

void json_close(Json *json, char bracket)
{
    if (json->has_members && !json->flat_from)
        fprintf(json->out, "\n%*s", 2 * (json->depth - 1), "");
    fputc(bracket, json->out);
    if (json->flat_from == json->depth)
        json->flat_from = 0;
    json->has_members = true;
    if (!--json->depth)
        fputc('\n', json->out);
}

void json_null(Json *json, const char *key)
{
    begin_member(json, key);
    fputs("null", json->out);
}

void json_bool(Json *json, const char *key, bool value)
{
    begin_member(json, key);
    fputs(value ? "true" : "false", json->out);
}

void json_number(Json *json, const char *key, double value)
{
    begin_member(json, key);
    if (!isfinite(value))
        fputs("null", json->out);
    else if (fabs(value) >= 1e9 && fabs(value) < 1e18)
        fprintf(json->out, "%.0f", value);
    else
        fprintf(json->out, "%.9g", value);
}

void json_string(Json *json, const char *key, const char *text)
{
    begin_member(json, key);
    write_string(json->out, text);
}

void json_text(Json *json, const char *key, const char *text)
{
    if (*text)
        json_string(json, key, text);
    else
        json_null(json, key);
}

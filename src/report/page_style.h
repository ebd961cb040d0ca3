/* How one format writes the parts of a page. Every text is already free of control characters. */
#pragma once

#include <ctype.h>
#include <string.h>

#include "report/page.h"

typedef struct {
    void (*begin)(Page *page, const char *title); /* this and `end` may be NULL */
    void (*end)(Page *page);
    void (*heading)(Page *page, int level, const char *text);
    void (*paragraph)(Page *page, const char *lead, const char *text);
    void (*item)(Page *page, const char *text);
    void (*code)(Page *page, char *const *lines, size_t count);
    void (*table)(Page *page, const char *heading, PageTable *table);
    void (*picture)(Page *page, const PagePicture *picture);
} PageStyle;

/* The first serves both text and Markdown. */
extern const PageStyle page_plain_style, page_html_style;

/* Writes `text` with %XX for each byte that is neither a letter, a digit nor in `kept`. */
static inline void page_write_url(FILE *out, const char *text, const char *kept)
{
    for (; *text; text++)
        if ((*text > 0 && isalnum(*text)) || strchr(kept, *text))
            fputc(*text, out);
        else
            fprintf(out, "%%%02X", (unsigned char)*text);
}

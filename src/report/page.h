/* Headings, paragraphs and tables, as plain text, Markdown or HTML. Any text may be a user's: it
 * comes out as text, never as a control sequence or as markup. */
#pragma once

#include <stdio.h>

#include "base/error.h"

typedef enum { PAGE_TEXT, PAGE_MARKDOWN, PAGE_HTML } PageFormat;

typedef struct {
    FILE *out;
    PageFormat format;
    bool begun, in_list;
} Page;

/* A chart. Markdown links to its file, and HTML holds it. */
typedef struct {
    char *title;
    char *path; /* or NULL */
    char *svg;  /* or NULL */
} PagePicture;

Page page_begin(FILE *out, PageFormat format, const char *title);
/* Fails if the page could not be written. */
bool page_end(Page *page, Error *error);

/* Level 1 or 2. */
void page_heading(Page *page, int level, const char *text);
/* `lead` is stressed, and may be "". */
void page_paragraph(Page *page, const char *lead, const char *text);
void page_item(Page *page, const char *text);
void page_code(Page *page, char *const *lines, size_t count);
/* Under a heading, those that the format can show. */
void page_pictures(Page *page, const PagePicture *pictures, size_t count);

enum { PAGE_COLUMNS_MAX = 80 };

/* An empty table is all zero. Give every row the same cells, in the same order. */
typedef struct {
    struct {
        char *title;
        bool is_text, used;
        int width;
    } columns[PAGE_COLUMNS_MAX];
    int column_count;
    char **cells;
    size_t count, capacity, rows;
} PageTable;

void page_table_text(PageTable *table, const char *title, const char *text);
/* Right-aligned; "" is a missing value. */
void page_table_figure(PageTable *table, const char *title, const char *text);
/* NAN is a missing value. */
void page_table_number(PageTable *table, const char *title, double value, int decimals,
                       const char *unit);
void page_table_end_row(PageTable *table);
/* Prints the table under a heading, without the columns that are empty throughout, and frees it.
 * A table without rows prints nothing. */
void page_table(Page *page, const char *heading, PageTable *table);

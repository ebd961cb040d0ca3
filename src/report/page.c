#include "report/page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "report/page_style.h"

static char *printable(const char *text)
{
    size_t size = 2 * strlen(text) + 1;
    return text_printable(must_calloc(size, 1), size, text);
}

static const PageStyle *style_of(const Page *page)
{
    return page->format == PAGE_HTML ? &page_html_style : &page_plain_style;
}

Page page_begin(FILE *out, PageFormat format, const char *title)
{
    Page page = {out, .format = format};
    char *shown = printable(title);
    if (style_of(&page)->begin)
        style_of(&page)->begin(&page, shown);
    free(shown);
    return page;
}

bool page_end(Page *page, Error *error)
{
    if (style_of(page)->end)
        style_of(page)->end(page);
    return (fflush(page->out) == 0 && !ferror(page->out)) ||
           error_errno(error, "cannot write the report");
}

void page_heading(Page *page, int level, const char *text)
{
    char *shown = printable(text);
    style_of(page)->heading(page, level, shown);
    free(shown);
}

void page_paragraph(Page *page, const char *lead, const char *text)
{
    char *shown = printable(text);
    style_of(page)->paragraph(page, lead, shown);
    free(shown);
}

void page_item(Page *page, const char *text)
{
    char *shown = printable(text);
    style_of(page)->item(page, shown);
    free(shown);
}

void page_code(Page *page, char *const *lines, size_t count)
{
    char **shown = must_calloc(count, sizeof *shown);
    for (size_t i = 0; i < count; i++)
        shown[i] = printable(lines[i]);
    style_of(page)->code(page, shown, count);
    for (size_t i = 0; i < count; i++)
        free(shown[i]);
    free(shown);
}

void page_pictures(Page *page, const PagePicture *pictures, size_t count)
{
    if (!count || page->format == PAGE_TEXT)
        return;
    page_heading(page, 2, "Charts");
    for (size_t i = 0; i < count; i++)
        style_of(page)->picture(page, &pictures[i]);
}

static void add_cell(PageTable *table, const char *title, const char *text, bool is_text)
{
    if (!table->rows) {
        table->columns[table->column_count].title = printable(title);
        table->columns[table->column_count++].is_text = is_text;
    }
    if (table->count == table->capacity) {
        table->capacity = 2 * table->capacity + 64;
        table->cells = must_realloc(table->cells, table->capacity, sizeof(char *));
    }
    table->columns[table->count % (size_t)table->column_count].used |= *text != '\0';
    table->cells[table->count++] = printable(*text || is_text ? text : "-");
}

void page_table_text(PageTable *table, const char *title, const char *text)
{
    add_cell(table, title, text, true);
}

void page_table_figure(PageTable *table, const char *title, const char *text)
{
    add_cell(table, title, text, false);
}

void page_table_number(PageTable *table, const char *title, double value, int decimals,
                       const char *unit)
{
    char text[80] = "";
    if (isfinite(value))
        text_format(text, sizeof text, "%.*f%s", decimals, value, unit);
    page_table_figure(table, title, text);
}

void page_table_end_row(PageTable *table)
{
    table->rows++;
}

void page_table(Page *page, const char *heading, PageTable *table)
{
    if (table->rows)
        style_of(page)->table(page, heading, table);
    for (int i = 0; i < table->column_count; i++)
        free(table->columns[i].title);
    for (size_t i = 0; i < table->count; i++)
        free(table->cells[i]);
    free(table->cells);
}

#include "report/page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/text.h"

enum { LINE_WIDTH = 79 };

static char *printable(const char *text)
{
    size_t size = 2 * strlen(text) + 1;
    return text_printable(must_calloc(size, 1), size, text);
}

/* What to print for a text. The caller frees it. */
static char *render(const Page *page, const char *text)
{
    char *plain = printable(text);
    if (!page->markdown)
        return plain;
    char *escaped = must_calloc(2 * strlen(plain) + 1, 1), *end = escaped;
    for (const char *next = plain; *next; next++) {
        if (strchr("\\`*_[]<>|&~#$", *next))
            *end++ = '\\';
        *end++ = *next;
    }
    free(plain);
    return escaped;
}

/* In terminal cells, of text that is printable. */
static int width_of(const char *text, size_t size)
{
    int width = 0;
    for (size_t i = 0, length; i < size; i += length) {
        wchar_t wide = L' ';
        length = (unsigned char)text[i] < 0x80 ? 1 : mbrtowc(&wide, text + i, size - i, NULL);
        width += length > 1 ? wcwidth(wide) : 1;
    }
    return width;
}

static void begin_block(Page *page, bool is_item)
{
    if (page->begun && !(is_item && page->in_list))
        fputc('\n', page->out);
    page->begun = true;
    page->in_list = is_item;
}

/* A number stays with its margin and its unit. */
static size_t word_size(const char *word)
{
    const char *next = word + strcspn(word, " ");
    if (strncmp(next, " +-", 3) == 0)
        next += 1 + strcspn(next + 1, " ");
    if (strncmp(next, " thread", 7) == 0 ||
        (*next && (next[1] == 's' || next[1] == 'J') && strchr(" ,.)", next[2])))
        next += 1 + strcspn(next + 1, " ");
    return (size_t)(next - word);
}

/* Markdown is left unwrapped, since a word that begins a line could be taken for markup. */
static void print_wrapped(const Page *page, const char *text, int column, int indent)
{
    char *rendered = render(page, text);
    for (const char *word = rendered; *word;) {
        size_t size = word_size(word);
        int width = width_of(word, size);
        if (word > rendered && !page->markdown && column + 1 + width > LINE_WIDTH)
            column = fprintf(page->out, "\n%*s", indent, "") - 1;
        else if (word > rendered)
            column += fprintf(page->out, " ");
        fwrite(word, 1, size, page->out);
        column += width;
        word += size + (word[size] == ' ');
    }
    fputc('\n', page->out);
    free(rendered);
}

void page_heading(Page *page, int level, const char *text)
{
    begin_block(page, false);
    char *rendered = render(page, text);
    if (page->markdown) {
        fprintf(page->out, "%.*s %s\n", level, "##", rendered);
    } else {
        fprintf(page->out, "%s\n", rendered);
        int width = width_of(rendered, strlen(rendered));
        for (int i = 0; i < width && i < LINE_WIDTH; i++)
            fputc(level == 1 ? '=' : '-', page->out);
        fputc('\n', page->out);
    }
    free(rendered);
}

void page_paragraph(Page *page, const char *lead, const char *text)
{
    begin_block(page, false);
    int column = 0;
    if (*lead)
        column =
            page->markdown ? fprintf(page->out, "**%s** ", lead) : fprintf(page->out, "%s ", lead);
    print_wrapped(page, text, column, *lead ? 2 : 0);
}

void page_item(Page *page, const char *text)
{
    begin_block(page, true);
    print_wrapped(page, text, fprintf(page->out, "- "), 2);
}

void page_code(Page *page, char *const *lines, size_t count)
{
    begin_block(page, false);
    for (size_t i = 0; i < count; i++) {
        char *line = printable(lines[i]);
        fprintf(page->out, "    %s\n", line);
        free(line);
    }
}

static void add_cell(PageTable *table, const char *title, const char *text, bool is_text)
{
    if (!table->rows) {
        table->columns[table->column_count].title = must_strdup(title);
        table->columns[table->column_count++].is_text = is_text;
    }
    if (table->count == table->capacity) {
        table->capacity = 2 * table->capacity + 64;
        table->cells = must_realloc(table->cells, table->capacity, sizeof(char *));
    }
    table->columns[table->count % (size_t)table->column_count].used |= *text != '\0';
    table->cells[table->count++] = must_strdup(*text || is_text ? text : "-");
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

static void render_cell(const Page *page, char **cell, int *column_width)
{
    char *rendered = render(page, *cell);
    free(*cell);
    *cell = rendered;
    int width = width_of(rendered, strlen(rendered));
    if (width > *column_width)
        *column_width = width;
}

/* Spaces are held back until something follows them, so that no line ends in any. */
static void print_row(const Page *page, const PageTable *table, char *const *cells)
{
    int owed = 0;
    for (int i = 0; i < table->column_count; i++) {
        if (!table->columns[i].used)
            continue;
        int padding = table->columns[i].width - width_of(cells[i], strlen(cells[i]));
        if (page->markdown) {
            fprintf(page->out, "%*s|", owed, "");
            owed = 1;
        }
        owed += table->columns[i].is_text ? 0 : padding;
        if (*cells[i]) {
            fprintf(page->out, "%*s%s", owed, "", cells[i]);
            owed = 0;
        }
        owed += (table->columns[i].is_text ? padding : 0) + (page->markdown ? 1 : 2);
    }
    if (page->markdown)
        fprintf(page->out, "%*s|", owed, "");
    fputc('\n', page->out);
}

static void print_rule(const Page *page, const PageTable *table)
{
    for (int i = 0; i < table->column_count; i++) {
        if (!table->columns[i].used)
            continue;
        fputc('|', page->out);
        for (int dash = 0; dash <= table->columns[i].width; dash++)
            fputc('-', page->out);
        fputc(table->columns[i].is_text ? '-' : ':', page->out);
    }
    fputs("|\n", page->out);
}

void page_table(Page *page, const char *heading, PageTable *table)
{
    if (!table->rows)
        return;
    size_t across = (size_t)table->column_count;
    char *titles[PAGE_COLUMNS_MAX];
    for (int i = 0; i < table->column_count; i++) {
        render_cell(page, &table->columns[i].title, &table->columns[i].width);
        titles[i] = table->columns[i].title;
    }
    for (size_t i = 0; i < table->count; i++)
        render_cell(page, &table->cells[i], &table->columns[i % across].width);

    if (*heading)
        page_heading(page, 2, heading);
    if (page->markdown || !*heading)
        begin_block(page, false);
    print_row(page, table, titles);
    if (page->markdown)
        print_rule(page, table);
    for (size_t row = 0; row < table->rows; row++)
        print_row(page, table, &table->cells[row * across]);

    for (int i = 0; i < table->column_count; i++)
        free(titles[i]);
    for (size_t i = 0; i < table->count; i++)
        free(table->cells[i]);
    free(table->cells);
}

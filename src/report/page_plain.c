/* A page as text for a terminal, or as Markdown. */
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/memory.h"
#include "report/page_style.h"

enum { LINE_WIDTH = 79 };

static bool is_markdown(const Page *page)
{
    return page->format == PAGE_MARKDOWN;
}

/* What to print for a text. The caller frees it. */
static char *render(const Page *page, const char *text)
{
    if (!is_markdown(page))
        return must_strdup(text);
    char *escaped = must_calloc(2 * strlen(text) + 1, 1), *end = escaped;
    for (const char *next = text; *next; next++) {
        if (strchr("\\`*_[]<>|&~#$", *next))
            *end++ = '\\';
        *end++ = *next;
    }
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
        if (word > rendered && !is_markdown(page) && column + 1 + width > LINE_WIDTH)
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

static void print_heading(Page *page, int level, const char *text)
{
    begin_block(page, false);
    char *rendered = render(page, text);
    if (is_markdown(page)) {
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

static void print_paragraph(Page *page, const char *lead, const char *text)
{
    begin_block(page, false);
    int column = 0;
    if (*lead)
        column = is_markdown(page) ? fprintf(page->out, "**%s** ", lead)
                                   : fprintf(page->out, "%s ", lead);
    print_wrapped(page, text, column, *lead ? 2 : 0);
}

static void print_item(Page *page, const char *text)
{
    begin_block(page, true);
    print_wrapped(page, text, fprintf(page->out, "- "), 2);
}

static void print_code(Page *page, char *const *lines, size_t count)
{
    begin_block(page, false);
    for (size_t i = 0; i < count; i++)
        fprintf(page->out, "    %s\n", lines[i]);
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
        if (is_markdown(page)) {
            fprintf(page->out, "%*s|", owed, "");
            owed = 1;
        }
        owed += table->columns[i].is_text ? 0 : padding;
        if (*cells[i]) {
            fprintf(page->out, "%*s%s", owed, "", cells[i]);
            owed = 0;
        }
        owed += (table->columns[i].is_text ? padding : 0) + (is_markdown(page) ? 1 : 2);
    }
    if (is_markdown(page))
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

static void print_table(Page *page, const char *heading, PageTable *table)
{
    size_t across = (size_t)table->column_count;
    char *titles[PAGE_COLUMNS_MAX];
    for (int i = 0; i < table->column_count; i++) {
        render_cell(page, &table->columns[i].title, &table->columns[i].width);
        titles[i] = table->columns[i].title;
    }
    for (size_t i = 0; i < table->count; i++)
        render_cell(page, &table->cells[i], &table->columns[i % across].width);

    if (*heading)
        print_heading(page, 2, heading);
    if (is_markdown(page) || !*heading)
        begin_block(page, false);
    print_row(page, table, titles);
    if (is_markdown(page))
        print_rule(page, table);
    for (size_t row = 0; row < table->rows; row++)
        print_row(page, table, &table->cells[row * across]);
}

static void print_picture(Page *page, const PagePicture *picture)
{
    char *title = render(page, picture->title);
    begin_block(page, false);
    fprintf(page->out, "![%s](", title);
    page_write_url(page->out, picture->path, "/._-");
    fputs(")\n", page->out);
    free(title);
}

const PageStyle page_plain_style = {.heading = print_heading,
                                    .paragraph = print_paragraph,
                                    .item = print_item,
                                    .code = print_code,
                                    .table = print_table,
                                    .picture = print_picture};

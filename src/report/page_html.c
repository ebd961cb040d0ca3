/* A page as one HTML file that needs no other, and has no script. */
#include "report/page_style.h"

enum { FOLDED_FROM_ROWS = 25 };

static const char style_sheet[] =
    ":root { color-scheme: light dark }\n"
    "body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto;\n"
    "       padding: 0 1rem }\n"
    "h1 { font-size: 1.4rem; overflow-wrap: anywhere }\n"
    "h2 { font-size: 1.1rem; margin: 2rem 0 .5rem }\n"
    "h1 + p { font-size: 1.15rem; padding: .7rem 1rem; border-left: 4px solid #2a9d5c;\n"
    "         background: #2a9d5c1a }\n"
    "pre { padding: .7rem 1rem; background: #8881; overflow-x: auto }\n"
    ".table { overflow-x: auto }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2rem .7rem; text-align: right; white-space: nowrap }\n"
    "th { font-size: .8rem; border-bottom: 2px solid #8888 }\n"
    "tbody tr:nth-child(even) { background: #8881 }\n"
    ".text { text-align: left }\n"
    "summary { cursor: pointer }\n"
    "img { display: block; max-width: 100%; margin: 1rem 0; background: white }\n";

static void write_text(FILE *out, const char *text)
{
    for (; *text; text++)
        if (strchr("<>&\"", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
}

static void write_element(FILE *out, const char *tag, const char *attributes, const char *text)
{
    fprintf(out, "<%s%s>", tag, attributes);
    write_text(out, text);
    fprintf(out, "</%s>", tag);
}

static void begin_block(Page *page, bool is_item)
{
    if (page->in_list != is_item)
        fputs(is_item ? "\n<ul>" : "\n</ul>", page->out);
    page->in_list = is_item;
    fputc('\n', page->out);
}

static void begin(Page *page, const char *title)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
          page->out);
    write_element(page->out, "title", "", title);
    fprintf(page->out, "\n<style>\n%s</style>\n</head>\n<body>", style_sheet);
}

static void end(Page *page)
{
    begin_block(page, false);
    fputs("</body>\n</html>\n", page->out);
}

static void print_heading(Page *page, int level, const char *text)
{
    begin_block(page, false);
    write_element(page->out, level == 1 ? "h1" : "h2", "", text);
}

static void print_paragraph(Page *page, const char *lead, const char *text)
{
    begin_block(page, false);
    fputs("<p>", page->out);
    if (*lead) {
        write_element(page->out, "strong", "", lead);
        fputc(' ', page->out);
    }
    write_text(page->out, text);
    fputs("</p>", page->out);
}

static void print_item(Page *page, const char *text)
{
    begin_block(page, true);
    write_element(page->out, "li", "", text);
}

static void print_code(Page *page, char *const *lines, size_t count)
{
    begin_block(page, false);
    fputs("<pre>", page->out);
    for (size_t i = 0; i < count; i++) {
        write_text(page->out, lines[i]);
        fputs(i + 1 < count ? "\n" : "</pre>", page->out);
    }
}

/* The titles if `cells` is NULL. */
static void print_row(FILE *out, const PageTable *table, char *const *cells)
{
    fputs("\n<tr>", out);
    for (int i = 0; i < table->column_count; i++)
        if (table->columns[i].used)
            write_element(out, cells ? "td" : "th",
                          table->columns[i].is_text ? " class=\"text\"" : "",
                          cells ? cells[i] : table->columns[i].title);
    fputs("</tr>", out);
}

static void print_table(Page *page, const char *heading, PageTable *table)
{
    bool folded = table->rows >= FOLDED_FROM_ROWS;
    if (*heading)
        print_heading(page, 2, heading);
    begin_block(page, false);
    if (folded)
        fprintf(page->out, "<details><summary>%zu rows</summary>", table->rows);
    fputs("<div class=\"table\"><table><thead>", page->out);
    print_row(page->out, table, NULL);
    fputs("</thead><tbody>", page->out);
    for (size_t row = 0; row < table->rows; row++)
        print_row(page->out, table, &table->cells[row * (size_t)table->column_count]);
    fprintf(page->out, "</tbody></table></div>%s", folded ? "</details>" : "");
}

/* Each is a document of its own, since cairo gives the same ids to different glyphs in each. */
static void print_picture(Page *page, const PagePicture *picture)
{
    begin_block(page, false);
    fputs("<img alt=\"", page->out);
    write_text(page->out, picture->title);
    fputs("\" src=\"data:image/svg+xml,", page->out);
    page_write_url(page->out, picture->svg, " ._-=,;()");
    fputs("\">", page->out);
}

const PageStyle page_html_style = {begin,      end,        print_heading, print_paragraph,
                                   print_item, print_code, print_table,   print_picture};

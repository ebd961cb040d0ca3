/* The keys, the marks, and what each metric means and where it comes from. */
#include "base/memory.h"
#include "base/text.h"
#include "tui/keys.h"
#include "tui/views.h"
#include "tui/widgets.h"

enum { TERM_WIDTH = 21, NARROW = 60, TWO_PAGES_WIDTH = 150 };

/* A text taller than its area. Rows outside the area are counted, but not drawn. */
typedef struct {
    const Ui *ui;
    Area area;
    int row;
} Page;

static void put_heading(Page *page, const char *title)
{
    page->row += page->row != -page->ui->scroll;
    Pen pen = area_row(page->area, page->row++);
    pen_text(&pen, INK_ACCENT | BOLD, title);
}

static void put_entry(Page *page, const char *term, Style style, const char *text)
{
    int indent = page->area.width < NARROW ? 2 : TERM_WIDTH;
    Pen pen = area_row(page->area, page->row);
    pen_text(&pen, INK_PLAIN | BOLD, term);
    page->row += widget_paragraph_height(term, indent - 1) > 1;
    char line[256];
    while (widget_wrap(&text, page->area.width - indent, line, sizeof line)) {
        pen = area_row(page->area, page->row++);
        pen_take(&pen, indent);
        pen_text(&pen, style, line);
    }
}

static void put_keys(Page *page, const char *title, unsigned context)
{
    put_heading(page, title);
    for (const Binding *binding = bindings; binding->contexts; binding++)
        if (binding->contexts & context)
            put_entry(page, binding->names, INK_PLAIN, binding->help);
}

static void put_marks(Page *page)
{
    const Glyphs *glyphs = page->ui->glyphs;
    const struct {
        wchar_t glyph;
        const char *meaning;
    } marks[] = {
        {'-', "Not measured. A 0 was measured as zero."},
        {'~', "An estimate."},
        {'*', "A substitute: the nearest event or sensor that this machine has."},
        {glyphs->bar, "In a CPU's bar: the job."},
        {glyphs->bar_other, "In a CPU's bar: everything else."},
        {glyphs->best, "After a result: the best setting."},
        {'=', "After a result: as good as the best."},
        {'?', "After a result: may be the best, but the runs cannot tell yet."},
        {'x', "After a result: fails a --require test."},
    };
    put_heading(page, "Marks");
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        int row = page->row;
        put_entry(page, "", INK_PLAIN, marks[i].meaning);
        area_put(page->area, 0, row, INK_PLAIN | BOLD, marks[i].glyph);
    }
}

static void put_metrics(Page *page)
{
    const Snapshot *snapshot = page->ui->snapshot;
    put_heading(page, "Metrics");
    if (*snapshot->missing)
        put_entry(page, "Missing here", INK_WARNING, snapshot->missing);
    for (int metric = 0; metric < snapshot->metrics->count; metric++) {
        MetricInfo info = metric_info(snapshot->metrics, metric);
        const Source *source = &snapshot->metrics->source[metric];
        char origin[sizeof source->note + 40];
        text_format(origin, sizeof origin, "%s%s%s%s", ui_origin(page->ui, metric),
                    source->substitute ? " with a substitute" : "", *source->note ? ": " : "",
                    source->note);
        put_entry(page, ui_title(page->ui, metric), INK_PLAIN, info.help);
        put_entry(page, "", source->origin == ORIGIN_MISSING ? INK_WARNING : INK_DIM, origin);
    }
}

/* Returns the height of the whole text. */
static int draw_pages(const Ui *ui, Area area)
{
    bool two = area.width >= TWO_PAGES_WIDTH;
    Page left = {ui, area_take_share(&area, two ? 2 : 1, 3), -ui->scroll};
    Page right = {ui, area, -ui->scroll};
    put_keys(&left, "Keys", 1U << ui->snapshot->mode);
    if (ui_offers(ui, VIEW_TASKS))
        put_keys(&left, "Keys of the Tasks view", IN_TASKS);
    put_marks(&left);
    put_metrics(two ? &right : &left);
    return max_int(left.row, right.row) + ui->scroll;
}

void view_help(Ui *ui, Area area)
{
    Pen note = area_row(area_take_bottom(&area, 1), 0);
    int height = draw_pages(ui, (Area){area.cells, area.stride, area.width, 0});
    int first = ui_scroll(ui, height, area.height);
    draw_pages(ui, area);
    if (first + area.height < height)
        widget_clipped(ui, &note, INK_ACCENT, "d or Down for more, and for what each metric means");
}

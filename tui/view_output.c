/* What the job printed. */
#include "tui/views.h"
#include "tui/widgets.h"

/* The lines up to the one of age `newest`, wrapped; as many as fit. */
static void draw_lines(const Ui *ui, Area area, int newest)
{
    const JobOutput *output = ui->snapshot->output;
    int oldest = newest, rows = 0;
    for (const char *line; (line = job_output_line(output, oldest)); oldest++) {
        rows += max_int(widget_paragraph_height(line, area.width), 1);
        if (rows > area.height && oldest > newest)
            break;
    }
    while (--oldest >= newest) {
        const char *line = job_output_line(output, oldest);
        if (*line)
            widget_paragraph(ui, &area, INK_PLAIN, line);
        else
            area_take_row(&area);
    }
}

/* How far back it can scroll: until the oldest line is at the top. */
static int furthest_back(const JobOutput *output, Area area)
{
    int age = output->lines < OUTPUT_LINES ? (int)output->lines : OUTPUT_LINES;
    for (int rows = 0, count = age; age > 0; age--) {
        rows += max_int(widget_paragraph_height(job_output_line(output, age - 1), area.width), 1);
        if (rows > area.height && age < count)
            break;
    }
    return age;
}

void view_output(Ui *ui, Area area)
{
    const JobOutput *output = ui->snapshot->output;
    if (!output || !output->lines) {
        widget_paragraph(ui, &area, INK_DIM, "The job has printed nothing.");
        return;
    }
    /* Once scrolled back or frozen, the text stays put while more arrives. */
    unsigned long arrived = output->lines - ui->output_lines_seen;
    if (ui->scroll || ui->pause)
        ui->scroll += arrived < OUTPUT_LINES ? (int)arrived : OUTPUT_LINES;
    ui->output_lines_seen = output->lines;
    Pen note = area_row(area_take_bottom(&area, ui->scroll > 0), 0);
    int newest = ui_scroll(ui, furthest_back(output, area) + area.height, area.height);
    draw_lines(ui, area, newest);
    if (newest)
        pen_text(&note, INK_ACCENT, figure_with(figure_fixed(newest, 0), " more below").text);
}

void view_output_panel(Ui *ui, Area area)
{
    widget_panel(ui, &area, "Output");
    draw_lines(ui, area, 0);
}

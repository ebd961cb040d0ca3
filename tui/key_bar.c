#include <string.h>

#include "tui/frame.h"
#include "tui/keys.h"

/* How much of bar_key to show: of the SMT levels, only those that the machine has. */
static int key_length(const Ui *ui, const Binding *binding)
{
    unsigned context = keys_context(ui);
    if (!binding->bar_key || !(binding->contexts & context))
        return 0;
    if (context & IN_TASKS && keys_find(ui, binding->keys[0].code, &(int){0}) != binding)
        return 0; /* the view has its own use for the key */
    if (binding->action != ACTION_COMMAND || binding->command != COMMAND_SET_SMT)
        return (int)strlen(binding->bar_key);
    int levels = 1;
    while (levels < SMT_MODES && binding->keys[levels].value <= ui->snapshot->topology->max_smt)
        levels++;
    return levels > 1 ? 2 * levels - 1 : 0;
}

static const char *label_of(const Ui *ui, const Binding *binding)
{
    if (binding->action == ACTION_NEXT_METRIC && ui->options.view == VIEW_MAP)
        return "Metric";
    if (binding->command == COMMAND_REPLAY_PAUSE && ui->snapshot->replay.paused)
        return "Play ";
    return binding->bar_label;
}

static int width_of(const Ui *ui, const Binding *binding)
{
    int length = key_length(ui, binding);
    return length ? length + (int)strlen(label_of(ui, binding)) + 3 : 0;
}

static void draw_binding(Ui *ui, Pen pen, const Binding *binding)
{
    Pen whole = pen;
    pen_take(&pen, 1);
    Pen key = pen_take(&pen, key_length(ui, binding));
    for (int i = 1; binding->bar_key[1] == '/' && 2 * i < pen_room(&key); i++)
        ui_add_hotspot(ui, (Pen){key.at + 2 * i, key.at + 2 * i + 1}, CLICK_KEY,
                       binding->keys[i].code);
    ui_add_hotspot(ui, whole, CLICK_KEY, binding->keys[0].code);
    pen_text(&key, INK_KEY | ON(INK_BAND) | BOLD, binding->bar_key);
    pen_take(&pen, 1);
    pen_text(&pen, BAND, label_of(ui, binding));
}

void key_bar_draw(Ui *ui, Area *area)
{
    Pen pen = area_row(area_take_bottom(area, 1), 0);
    pen_fill(pen, BAND, ' ');
    int widths[BAR_RANKS] = {0}, ranks = 1;
    for (const Binding *binding = bindings; binding->contexts; binding++)
        widths[binding->bar_rank] += width_of(ui, binding);
    for (int used = widths[0]; ranks < BAR_RANKS && used + widths[ranks] <= pen_room(&pen); ranks++)
        used += widths[ranks];
    for (const Binding *binding = bindings; binding->contexts; binding++)
        if (binding->bar_rank < ranks && key_length(ui, binding))
            draw_binding(ui, pen_take(&pen, width_of(ui, binding)), binding);
}

#include "tui/actions.h"

#include <curses.h>
#include <limits.h>

#include "base/text.h"
#include "tui/cpu_rows.h"
#include "tui/keys.h"
#include "tui/task_keys.h"
#include "tui/views.h"

static void next_metric(Ui *ui, int step)
{
    ScreenOptions *options = &ui->options;
    bool on_map = options->view == VIEW_MAP;
    int metric = on_map ? (int)options->map : options->sort;
    for (int tries = 0; tries <= METRIC_LIMIT; tries++) {
        metric = (metric + 1 + step + METRIC_LIMIT + 1) % (METRIC_LIMIT + 1) - 1;
        if (metric == BY_CORE
                ? !on_map
                : cpu_rows_have(ui, metric) && (on_map || !(options->hidden & METRIC_BIT(metric))))
            break;
    }
    if (!on_map)
        options->sort = metric;
    else if (metric != BY_CORE)
        options->map = metric;
    if (!on_map && options->view != VIEW_CORES)
        views_show(ui, VIEW_THREADS);
}

static void next_sort(Ui *ui, int step)
{
    int column = (int)ui->tasks_view.choices.sort;
    if (ui->options.view == VIEW_TASKS)
        task_keys_sort(ui, (column + step + TASK_COLUMNS) % TASK_COLUMNS, false);
    else
        next_metric(ui, step);
}

static void invert_sort(Ui *ui)
{
    const TaskChoices *choices = &ui->tasks_view.choices;
    if (ui->options.view == VIEW_TASKS)
        task_keys_sort(ui, choices->sort, !choices->inverted);
    else
        ui->ascending = !ui->ascending;
}

static void go_back(Ui *ui)
{
    if (ui->options.view >= VIEW_HELP)
        views_show(ui, ui->view_before);
    else if (ui->pause)
        ui_toggle_pause(ui);
    else if (ui->options.view == VIEW_TASKS && *ui->tasks_view.choices.filter)
        task_keys_press(ui, TASK_KEY_CANCEL);
    else if (ui->options.view != VIEW_THREADS)
        views_show(ui, VIEW_THREADS);
    else
        ui->options.sort = BY_CORE;
}

static void act(Ui *ui, Action action, int value)
{
    switch (action) {
    case ACTION_COMMAND:
        break;
    case ACTION_NEXT_VIEW:
        views_step(ui, value);
        break;
    case ACTION_SHOW_VIEW:
        views_show(ui, value);
        break;
    case ACTION_TOGGLE_VIEW:
        views_show(ui, (int)ui->options.view == value ? ui->view_before : (ViewId)value);
        break;
    case ACTION_BACK:
        go_back(ui);
        break;
    case ACTION_SCROLL:
    case ACTION_SCROLL_PAGES:
        views_scroll(ui, action == ACTION_SCROLL ? value : value * ui->page);
        break;
    case ACTION_NEXT_METRIC:
        next_sort(ui, value);
        break;
    case ACTION_INVERT:
        invert_sort(ui);
        break;
    case ACTION_TOGGLE_COLUMN:
        view_columns_toggle(ui);
        break;
    case ACTION_OTHER_READING:
        ui_toggle_reading(ui);
        break;
    case ACTION_PAUSE:
        ui_toggle_pause(ui);
        break;
    case ACTION_REPAINT:
        ui->repaint = true;
        break;
    case ACTION_TASK_KEY:
        task_keys_press(ui, value);
        break;
    case ACTION_SORT_TASKS:
        task_keys_sort(ui, value, false);
        break;
    }
}

/* Returns the key that the click stands for, or 0. */
static int click(Ui *ui, const Hotspot *spot)
{
    switch (spot->kind) {
    case CLICK_KEY:
        return spot->value;
    case CLICK_VIEW:
        views_show(ui, spot->value);
        break;
    case CLICK_SORT:
        ui->ascending = ui->options.sort == spot->value && !ui->ascending;
        ui->options.sort = spot->value;
        break;
    case CLICK_TASK_SORT:
        if ((int)ui->tasks_view.choices.sort == spot->value)
            invert_sort(ui);
        else
            task_keys_sort(ui, spot->value, false);
        break;
    case CLICK_COLUMN:
        ui->scroll = spot->value;
        view_columns_toggle(ui);
        break;
    }
    return 0;
}

bool actions_press(Ui *ui, Key key, Command *command)
{
    if (key.code == KEY_MOUSE) {
        const Hotspot *spot = ui_hotspot_at(ui, key.x, key.y);
        key.code = spot ? click(ui, spot) : 0;
    }
    if (keys_context(ui) == IN_TYPING && key.code >= ' ' && key.code <= UCHAR_MAX &&
        key.code != KEY_DELETE) {
        task_keys_type(ui, (char)key.code);
        return false;
    }
    int value;
    const Binding *binding = key.code ? keys_find(ui, key.code, &value) : NULL;
    if (!binding)
        return false;
    /* A notice stays until the user turns to something else. */
    text_format(ui->dismissed_notice, sizeof ui->dismissed_notice, "%s",
                binding->action == ACTION_COMMAND ? "" : ui->snapshot->notice);
    act(ui, binding->action, value);
    *command = (Command){binding->command, value};
    return binding->action == ACTION_COMMAND;
}

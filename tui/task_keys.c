#include "tui/task_keys.h"

#include <string.h>

/* Puts the cursor on the first match from row `start` on, and keeps it on that task. */
static void search(Ui *ui, int start)
{
    TasksView *view = &ui->tasks_view;
    const TaskRows *rows = ui_task_rows(ui);
    view->followed = 0;
    for (int i = 0; i < rows->count && !view->followed; i++) {
        int at = (start + i) % rows->count;
        if (task_row_matches(rows->shown[at], view->search)) {
            view->followed = task_row_identity(rows->shown[at]);
            ui->scroll = at;
        }
    }
}

static char *typed_text(TasksView *view)
{
    return view->typing == TYPING_SEARCH ? view->search : view->choices.filter;
}

static void use_typed_text(Ui *ui)
{
    ui->tasks_view.rows_are_current = false;
    if (ui->tasks_view.typing == TYPING_SEARCH)
        search(ui, 0);
    else
        ui->scroll = 0;
}

void task_keys_type(Ui *ui, char byte)
{
    char *text = typed_text(&ui->tasks_view);
    size_t length = strlen(text);
    if (length + 1 < TASK_TEXT_MAX) {
        text[length] = byte;
        text[length + 1] = '\0';
    }
    use_typed_text(ui);
}

static void erase_character(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && (text[--length] & 0xc0) == 0x80) /* the later bytes of one in UTF-8 */
        continue;
    text[length] = '\0';
}

void task_keys_press(Ui *ui, TaskKey key)
{
    TasksView *view = &ui->tasks_view;
    switch (key) {
    case TASK_KEY_TREE:
        view->choices.tree = !view->choices.tree;
        break;
    case TASK_KEY_THREADS:
        view->choices.hide_threads = !view->choices.hide_threads;
        break;
    case TASK_KEY_KERNEL:
        view->choices.show_kernel = !view->choices.show_kernel;
        break;
    case TASK_KEY_SEARCH:
        view->typing = TYPING_SEARCH;
        view->search[0] = '\0';
        break;
    case TASK_KEY_FILTER:
        view->typing = TYPING_FILTER;
        break;
    case TASK_KEY_NEXT_MATCH:
        search(ui, ui->scroll + 1);
        break;
    case TASK_KEY_ERASE:
        erase_character(typed_text(view));
        use_typed_text(ui);
        break;
    case TASK_KEY_CANCEL:
        typed_text(view)[0] = '\0';
        view->followed = 0;
        /* fall through */
    case TASK_KEY_ACCEPT:
        view->typing = TYPING_NOTHING;
        break;
    }
    view->rows_are_current = false;
}

void task_keys_sort(Ui *ui, TaskColumn column, bool inverted)
{
    ui->tasks_view.choices.sort = column;
    ui->tasks_view.choices.inverted = inverted;
    ui->tasks_view.rows_are_current = false;
}

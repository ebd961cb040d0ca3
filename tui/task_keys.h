/* What keys do in the Tasks view. They follow htop. */
#pragma once

#include "tui/ui.h"

typedef enum {
    TASK_KEY_TREE,
    TASK_KEY_THREADS,
    TASK_KEY_KERNEL,
    TASK_KEY_SEARCH,
    TASK_KEY_FILTER,
    TASK_KEY_NEXT_MATCH,
    TASK_KEY_ERASE,
    TASK_KEY_ACCEPT,
    TASK_KEY_CANCEL,
} TaskKey;

void task_keys_press(Ui *ui, TaskKey key);
void task_keys_sort(Ui *ui, TaskColumn column, bool inverted);
/* Adds a byte to the text being typed. */
void task_keys_type(Ui *ui, char byte);

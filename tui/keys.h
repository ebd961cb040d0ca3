/* The table of keys. Key presses, the key bar and the help all work from it. */
#pragma once

#include "model/command.h"
#include "tui/ui.h"

typedef enum {
    ACTION_COMMAND,
    ACTION_NEXT_VIEW,
    ACTION_SHOW_VIEW,
    ACTION_TOGGLE_VIEW,
    ACTION_BACK,
    ACTION_SCROLL,
    ACTION_SCROLL_PAGES,
    ACTION_NEXT_METRIC,
    ACTION_INVERT,
    ACTION_TOGGLE_COLUMN,
    ACTION_OTHER_READING,
    ACTION_PAUSE,
    ACTION_REPAINT,
    ACTION_TASK_KEY,
    ACTION_SORT_TASKS,
} Action;

/* When a key applies: in a Mode, or while something else has the keyboard. */
enum {
    IN_JOB = 1 << MODE_JOB,
    IN_DEMO = 1 << MODE_DEMO,
    IN_WATCH = 1 << MODE_WATCH,
    IN_REPLAY = 1 << MODE_REPLAY,
    IN_ANY_MODE = IN_JOB | IN_DEMO | IN_WATCH | IN_REPLAY,
    IN_QUESTION = 1 << 4,
    IN_COLUMNS = 1 << 5,
    IN_TASKS = 1 << 6, /* as well as the mode */
    IN_TYPING = 1 << 7,
};

enum { BINDING_KEYS = 12, BAR_RANKS = 12 };

typedef struct {
    struct {
        int code, value;
    } keys[BINDING_KEYS];
    const char *names, *help;
    const char *bar_key, *bar_label; /* NULL to stay off the key bar; a/b stands for two keys */
    int bar_rank;                    /* the higher, the sooner it leaves a narrow bar */
    unsigned contexts;
    Action action;
    CommandKind command;
} Binding;

/* Ends with one that has no contexts. */
extern const Binding bindings[];

unsigned keys_context(const Ui *ui);
/* NULL if the key does nothing now. */
const Binding *keys_find(const Ui *ui, int code, int *value);

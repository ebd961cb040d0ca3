#include "tui/keys.h"

#include <curses.h>

#include "tui/input.h"
#include "tui/task_keys.h"

enum { CONTROL_L = 12, ALL_THE_WAY = 1 << 28, IN_VIEWS = IN_ANY_MODE | IN_COLUMNS };

#define SENDS(kind) .action = ACTION_COMMAND, .command = (kind)

/* clang-format off */
const Binding bindings[] = {
    {{{'w', SMT_HOTPLUG}}, "w", "", "w", "Whole machine", 0, IN_QUESTION,
     SENDS(COMMAND_CHOOSE_METHOD)},
    {{{'j', SMT_AFFINITY}, {'\n', SMT_AFFINITY}}, "j", "", "j", "This job", 0, IN_QUESTION,
     SENDS(COMMAND_CHOOSE_METHOD)},
    {{{KEY_ESCAPE, -1}}, "Esc", "", "Esc", "Cancel", 1, IN_QUESTION, SENDS(COMMAND_CHOOSE_METHOD)},
    {{{' ', 0}, {'\n', 0}}, "Space", "", "Space", "Show or hide", 0, IN_COLUMNS,
     .action = ACTION_TOGGLE_COLUMN},
    {{{'\n', TASK_KEY_ACCEPT}, {KEY_ENTER, TASK_KEY_ACCEPT}}, "Enter", "", "Enter", "Done", 0,
     IN_TYPING, .action = ACTION_TASK_KEY},
    {{{KEY_ESCAPE, TASK_KEY_CANCEL}}, "Esc", "", "Esc", "Clear", 0, IN_TYPING,
     .action = ACTION_TASK_KEY},
    {{{KEY_DELETE, TASK_KEY_ERASE}, {'\b', TASK_KEY_ERASE}, {KEY_BACKSPACE, TASK_KEY_ERASE}},
     .contexts = IN_TYPING, .action = ACTION_TASK_KEY},

    {{{'/', TASK_KEY_SEARCH}}, "/", "Search for a name or an id",
     "/", "Search", 2, IN_TASKS, .action = ACTION_TASK_KEY},
    {{{'n', TASK_KEY_NEXT_MATCH}, {KEY_F(3), TASK_KEY_NEXT_MATCH}}, "n F3", "Go to the next match",
     .contexts = IN_TASKS | IN_TYPING, .action = ACTION_TASK_KEY},
    {{{'\\', TASK_KEY_FILTER}, {KEY_F(4), TASK_KEY_FILTER}}, "\\ F4",
     "Show only the tasks that match; a|b matches either",
     "\\", "Filter", 2, IN_TASKS, .action = ACTION_TASK_KEY},
    {{{'t', TASK_KEY_TREE}, {KEY_F(5), TASK_KEY_TREE}}, "t F5", "Switch between a list and a tree",
     "t", "Tree", 2, IN_TASKS, .action = ACTION_TASK_KEY},
    {{{'H', TASK_KEY_THREADS}, {'K', TASK_KEY_KERNEL}}, "H K",
     "Hide or show the threads of processes, or the kernel's",
     .contexts = IN_TASKS, .action = ACTION_TASK_KEY},
    {{{'P', TASK_CPU_PCT}, {'M', TASK_MEMORY}, {'T', TASK_TIME}, {'N', TASK_ID}}, "P M T N",
     "Sort by CPU share, memory, time or id", .contexts = IN_TASKS, .action = ACTION_SORT_TASKS},

    {{{'1', 1}, {'2', 2}, {'4', 4}, {'8', 8}}, "1 2 4 8", "Set the SMT level of the next run",
     "1/2/4/8", "SMT", 2, IN_JOB, SENDS(COMMAND_SET_SMT)},
    {{{'+', 1}, {'-', -1}, {'=', 1}}, "+ -", "Use one thread more, or fewer, in the next run",
     "+/-", "Threads", 4, IN_JOB, SENDS(COMMAND_ADD_THREADS)},
    {{{'p', 0}}, "p", "Change the placement: none, spread or compact",
     "p", "Pin", 8, IN_JOB, SENDS(COMMAND_NEXT_PIN)},
    {{{'j', 0}}, "j", "Change the job",
     "j", "Job", 8, IN_JOB, SENDS(COMMAND_NEXT_JOB)},
    {{{'r', 0}, {'\n', 0}, {KEY_ENTER, 0}}, "r Enter", "Run the job",
     "r", "Run", 1, IN_JOB, SENDS(COMMAND_RUN)},
    {{{'k', 0}, {KEY_F(9), 0}}, "k F9", "Stop the job, and the rest of a sweep",
     "k", "Stop", 5, IN_JOB, SENDS(COMMAND_STOP)},
    {{{'s', 0}}, "s", "Sweep the settings that suit this machine",
     "s", "Sweep", 3, IN_JOB, SENDS(COMMAND_SWEEP)},
    {{{'t', 0}}, "t", "Tune: search for the best setting in a few runs",
     "t", "Tune", 3, IN_JOB, SENDS(COMMAND_TUNE)},
    {{{'f', 0}}, "f", "Start or stop recording to a file",
     "f", "Record", 9, IN_JOB | IN_WATCH, SENDS(COMMAND_TOGGLE_RECORDING)},
    {{{'e', 0}}, "e", "Export the runs so far, and their report as a web page",
     "e", "Export", 9, IN_JOB, SENDS(COMMAND_SAVE_REPORT)},

    {{{' ', 0}}, "Space", "Pause or play",
     "Space", "Pause", 1, IN_REPLAY, SENDS(COMMAND_REPLAY_PAUSE)},
    {{{',', -5}, {'.', 5}, {KEY_LEFT, -5}, {KEY_RIGHT, 5}}, ", . Left Right",
     "Go 5 seconds back or forward", ",/.", "Seek", 2, IN_REPLAY, SENDS(COMMAND_REPLAY_SEEK)},
    {{{'[', -1}, {']', 1}}, "[ ]", "Go one run back or forward",
     "[/]", "Run", 4, IN_REPLAY, SENDS(COMMAND_REPLAY_SEEK_RUN)},
    {{{'+', 1}, {'-', -1}, {'=', 1}}, "+ -", "Play faster or slower",
     "+/-", "Speed", 3, IN_REPLAY, SENDS(COMMAND_REPLAY_SPEED)},

    {{{'\t', 1}, {KEY_BTAB, -1}}, "Tab Shift-Tab", "Show the next view, or the one before",
     "Tab", "View", 0, IN_ANY_MODE, .action = ACTION_NEXT_VIEW},
    {{{'T', VIEW_THREADS}, {'C', VIEW_CORES}, {'M', VIEW_MAP}, {'H', VIEW_HISTORY},
      {'P', VIEW_TASKS}, {'R', VIEW_RUNS}, {'S', VIEW_SWEEP}, {'G', VIEW_REGIONS},
      {'D', VIEW_DOTS}, {'O', VIEW_OUTPUT}}, "T C M H P R S G D O",
     "Show Threads, Cores, Map, History, Tasks, Runs, Sweep, reGions, Dots or Output",
     .contexts = IN_VIEWS, .action = ACTION_SHOW_VIEW},
    {{{'o', 1}, {'>', 1}, {'<', -1}, {KEY_F(6), 1}}, "o > < F6",
     "Sort by the next column; on the map, show the next metric",
     "o", "Sort", 6, IN_ANY_MODE, .action = ACTION_NEXT_METRIC},
    {{{'i', 0}, {'I', 0}}, "i", "Invert the sort", .contexts = IN_ANY_MODE, .action = ACTION_INVERT},
    {{{'c', VIEW_COLUMNS}, {KEY_F(2), VIEW_COLUMNS}}, "c F2", "Choose the columns",
     "c", "Columns", 7, IN_VIEWS, .action = ACTION_TOGGLE_VIEW},
    {{{'a', 0}}, "a", "Switch between live values and the run's averages",
     "a", "Averages", 11, IN_JOB | IN_DEMO | IN_WATCH, .action = ACTION_OTHER_READING},
    {{{'z', 0}, {'Z', 0}}, "z", "Freeze the readings; sampling and the job go on",
     "z", "Freeze", 10, IN_ANY_MODE, .action = ACTION_PAUSE},
    {{{KEY_UP, -1}, {KEY_DOWN, 1}, {KEY_HOME, -ALL_THE_WAY}, {KEY_END, ALL_THE_WAY}},
     "Up Down Home End", "Scroll", .contexts = IN_VIEWS | IN_TYPING, .action = ACTION_SCROLL},
    {{{'u', -1}, {'d', 1}, {KEY_PPAGE, -1}, {KEY_NPAGE, 1}}, "u d PgUp PgDn", "Scroll by a page",
     .contexts = IN_VIEWS, .action = ACTION_SCROLL_PAGES},
    {{{KEY_ESCAPE, 0}}, "Esc", "Go back", .contexts = IN_VIEWS, .action = ACTION_BACK},
    {{{CONTROL_L, 0}}, "Ctrl-L", "Draw the screen again",
     .contexts = IN_VIEWS | IN_QUESTION, .action = ACTION_REPAINT},
    {{{'h', VIEW_HELP}, {'?', VIEW_HELP}, {KEY_F(1), VIEW_HELP}}, "h ? F1", "Show this help",
     "h", "Help", 0, IN_VIEWS, .action = ACTION_TOGGLE_VIEW},
    {{{'q', 0}, {KEY_F(10), 0}}, "q F10", "Quit, and put the machine back as it was",
     "q", "Quit", 0, IN_VIEWS | IN_QUESTION, SENDS(COMMAND_QUIT)},
    {.contexts = 0},
};
/* clang-format on */

unsigned keys_context(const Ui *ui)
{
    if (ui->snapshot->asking_method)
        return IN_QUESTION;
    if (ui->options.view == VIEW_COLUMNS)
        return IN_COLUMNS;
    if (ui->tasks_view.typing)
        return IN_TYPING;
    bool in_tasks = ui->options.view == VIEW_TASKS && ui->snapshot->mode != MODE_REPLAY;
    return 1U << ui->snapshot->mode | (in_tasks ? IN_TASKS : 0);
}

const Binding *keys_find(const Ui *ui, int code, int *value)
{
    unsigned context = keys_context(ui);
    for (const Binding *binding = bindings; binding->contexts; binding++) {
        for (int i = 0; i < BINDING_KEYS && binding->contexts & context; i++) {
            if (binding->keys[i].code == code) {
                *value = binding->keys[i].value;
                return binding;
            }
        }
    }
    return NULL;
}

#include "tui/ui.h"

#include <stdlib.h>

#include "base/memory.h"

/* The readings at the moment of a pause. The session goes on. */
typedef struct Pause {
    History history;
    TaskList tasks;
    ShownValues reading;
    Values total, cpu[];
} Pause;

static ShownValues choose_reading(const Ui *ui)
{
    const Snapshot *snapshot = ui->snapshot;
    bool can_average = snapshot->run_cpu && snapshot->run.number && snapshot->run.elapsed_s > 0;
    if (can_average &&
        (ui->reading_choice == READING_BY_PHASE ? snapshot->phase != PHASE_RUNNING
                                                : ui->reading_choice == READING_AVERAGES))
        return (ShownValues){&snapshot->run.figures.total, snapshot->run_cpu,
                             snapshot->run.elapsed_s, true};
    const Sample *sample = &snapshot->sample;
    return (ShownValues){&sample->total, sample->cpu, sample->interval_s, false};
}

void ui_attach(Ui *ui, const Snapshot *snapshot)
{
    ui->snapshot = snapshot;
    ui->history = ui->pause ? &ui->pause->history : &snapshot->history;
    ui->reading = ui->pause ? ui->pause->reading : choose_reading(ui);
    ui->tasks = !ui->pause ? snapshot->tasks : ui->pause->tasks.items ? &ui->pause->tasks : NULL;
    if (snapshot->sample.total.of[METRIC_WATTS] > ui->peak_watts)
        ui->peak_watts = snapshot->sample.total.of[METRIC_WATTS];
}

void ui_toggle_reading(Ui *ui)
{
    bool had_averages = choose_reading(ui).whole_run;
    ui->reading_choice = READING_BY_PHASE;
    if (choose_reading(ui).whole_run == had_averages)
        ui->reading_choice = had_averages ? READING_LIVE : READING_AVERAGES;
}

static TaskList copy_tasks(const TaskList *tasks)
{
    TaskList copy = *tasks;
    copy.items = must_calloc(tasks->count + 1, sizeof(Task));
    for (size_t i = 0; i < tasks->count; i++)
        copy.items[i] = tasks->items[i];
    return copy;
}

static void end_pause(Ui *ui)
{
    if (ui->pause)
        free(ui->pause->tasks.items);
    free(ui->pause);
    ui->pause = NULL;
}

void ui_toggle_pause(Ui *ui)
{
    ui->tasks_view.rows_are_current = false;
    ui->task_on_reading = 0;
    if (ui->pause) {
        end_pause(ui);
    } else {
        const Topology *topology = ui->snapshot->topology;
        size_t size = sizeof(Values) * (size_t)topology->cpu_limit;
        Pause *pause = ui->pause = must_calloc(1, sizeof *pause + size);
        pause->history = *ui->history;
        if (ui->tasks)
            pause->tasks = copy_tasks(ui->tasks);
        pause->total = *ui->reading.total;
        for (int i = 0; i < topology->present_count; i++) {
            int cpu = topology->order[i];
            pause->cpu[cpu] = ui->reading.cpu[cpu];
            if (!topology->cpus[cpu].online) /* it may come online during the pause */
                values_clear(&pause->cpu[cpu]);
        }
        pause->reading =
            (ShownValues){&pause->total, pause->cpu, ui->reading.seconds, ui->reading.whole_run};
    }
    ui_attach(ui, ui->snapshot);
}

void ui_free(Ui *ui)
{
    end_pause(ui);
    task_rows_free(&ui->tasks_view.rows);
    free(ui->task_on);
    free(ui->rows);
    free(ui->dot_picture);
}

const TaskRows *ui_task_rows(Ui *ui)
{
    TasksView *view = &ui->tasks_view;
    const TaskList *tasks = ui->tasks ? ui->tasks : &(TaskList){0};
    if (!view->rows_are_current || view->rows_reading != tasks->reading)
        task_rows_build(&view->rows, tasks, ui->snapshot->topology, &view->choices);
    view->rows_are_current = true;
    view->rows_reading = tasks->reading;
    return &view->rows;
}

static void find_task_on_each_cpu(Ui *ui)
{
    int cpu_limit = ui->snapshot->topology->cpu_limit;
    free(ui->task_on);
    ui->task_on = must_calloc((size_t)cpu_limit, sizeof(Task *));
    for (size_t i = 0; i < ui->tasks->count; i++) {
        const Task *task = &ui->tasks->items[i];
        const Task *rival = task->cpu < cpu_limit ? ui->task_on[task->cpu] : task;
        if (task->recent.cpu_s > (rival ? rival->recent.cpu_s : 0))
            ui->task_on[task->cpu] = task;
    }
    ui->task_on_reading = ui->tasks->reading;
}

const char *ui_task_on(Ui *ui, int cpu)
{
    if (!ui->tasks || isnan(ui->tasks->interval_s))
        return "";
    if (ui->task_on_reading != ui->tasks->reading)
        find_task_on_each_cpu(ui);
    return ui->task_on[cpu] ? ui->task_on[cpu]->name : "";
}

void ui_add_hotspot(Ui *ui, Pen place, ClickKind kind, int value)
{
    if (ui->hotspot_count < HOTSPOTS_MAX)
        ui->hotspots[ui->hotspot_count++] = (Hotspot){place, kind, value};
}

const Hotspot *ui_hotspot_at(const Ui *ui, int x, int y)
{
    Pen row = area_row(ui->frame, y);
    if (x < 0 || x >= pen_room(&row))
        return NULL;
    for (int i = 0; i < ui->hotspot_count; i++)
        if (row.at + x >= ui->hotspots[i].place.at && row.at + x < ui->hotspots[i].place.end)
            return &ui->hotspots[i];
    return NULL;
}

int ui_scroll(Ui *ui, int count, int visible)
{
    ui->page = max_int(visible - 1, 1);
    ui->scroll = clamp_int(ui->scroll, 0, count - visible);
    return ui->scroll;
}

const char *ui_title(const Ui *ui, Metric metric)
{
    return metric == METRIC_JOB_PCT && ui_jobless(ui)
               ? "BUSY"
               : metric_info(ui->snapshot->metrics, metric).title;
}

double ui_scale(const Ui *ui, Metric metric)
{
    if (!metric_info(ui->snapshot->metrics, metric).is_count)
        return 1;
    return ui->reading.seconds > 0 ? 1 / ui->reading.seconds : NAN;
}

const char *ui_origin(const Ui *ui, Metric metric)
{
    Origin origin = ui->snapshot->metrics->source[metric].origin;
    return ui->snapshot->synthetic && origin != ORIGIN_MISSING ? "synthetic" : origin_names[origin];
}

const char *ui_mark(const Ui *ui, Metric metric)
{
    const Source *source = &ui->snapshot->metrics->source[metric];
    return source->origin == ORIGIN_ESTIMATED ? "~" : source->substitute ? "*" : "";
}

bool ui_offers(const Ui *ui, ViewId view)
{
    const Snapshot *snapshot = ui->snapshot;
    switch (view) {
    case VIEW_CORES:
        return snapshot->topology->max_smt > 1;
    case VIEW_TASKS:
        return snapshot->mode != MODE_REPLAY;
    case VIEW_RUNS:
    case VIEW_SWEEP:
        return snapshot->mode != MODE_WATCH;
    case VIEW_REGIONS:
        return snapshot->regions.count > 0;
    case VIEW_DOTS:
        return snapshot->dots;
    case VIEW_OUTPUT:
        return snapshot->output;
    default:
        return view < VIEW_HELP;
    }
}

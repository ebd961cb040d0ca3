#include "cli/headless.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/quantity.h"

typedef struct {
    Frontend frontend;
    bool started;
    size_t runs_shown;
    Error last_notice;
} Headless;

void headless_say(const char *text)
{
    static bool stalled;
    stalled = poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, stalled ? 0 : 1000) == 0;
    if (stalled)
        return;
    Error line;
    text_format(line.message, sizeof line.message, "%s", text);
    error_print(&line, 0);
}

static void show_run(const Snapshot *snapshot, const Run *run)
{
    char line[400], part[200];
    const RunFigures figures = run_figures(run);
    const double *total = figures.total.of;
    if (snapshot->sweep.total)
        text_format(line, sizeof line, "[%d/%s%d] ", snapshot->sweep.done,
                    snapshot->tuning ? "~" : "", snapshot->sweep.total);
    else
        line[0] = '\0';
    text_append(line, sizeof line, "%s: %s%.3f s",
                setting_describe(&run->context->setting, part, sizeof part),
                run->flags & FLAG_CUT_SHORT ? "over " : "", run->elapsed_s);
    if (run->context->projected_s > 0)
        text_append(line, sizeof line, " of an estimated %.3f s", run->context->projected_s);
    for (Quantity each = QUANTITY_FIRST_JOB_METRIC; each < quantity_count(); each++)
        if (!isnan(figures.job_metrics[each - QUANTITY_FIRST_JOB_METRIC]))
            text_append(line, sizeof line, ", %s %.10g", quantity_info(each).name,
                        figures.job_metrics[each - QUANTITY_FIRST_JOB_METRIC]);
    if (!isnan(total[METRIC_IPC]))
        text_append(line, sizeof line, ", IPC %.2f", total[METRIC_IPC]);
    if (!isnan(total[METRIC_JOULES]))
        text_append(line, sizeof line, ", %.1f W, %.1f J", total[METRIC_WATTS],
                    total[METRIC_JOULES]);
    if (run->flags & FLAG_FAILED && run->exit_status > 0)
        text_append(line, sizeof line, ", exit status %d", run->exit_status);
    if (run->flags)
        text_append(line, sizeof line, " (%s)", run_flags_format(run->flags, part, sizeof part));
    if (run->context->search.step == STEP_CONFIRM)
        text_append(line, sizeof line, ", to confirm it");
    if (*run->other_work)
        text_append(line, sizeof line, "; other work: %s", run->other_work);
    if (snapshot->sweep.seconds_left >= 1) {
        long left = lround(snapshot->sweep.seconds_left);
        text_append(line, sizeof line, "; about %ld:%02ld:%02ld left", left / 3600, left / 60 % 60,
                    left % 60);
    }
    headless_say(line);
}

static void show(Frontend *self, const Snapshot *snapshot)
{
    Headless *headless = (Headless *)self;
    if (!headless->started) {
        headless->runs_shown = snapshot->runs.count; /* of a resumed recording */
        headless->started = true;
        if (*snapshot->missing)
            headless_say(snapshot->missing);
    }
    while (headless->runs_shown < snapshot->runs.count)
        show_run(snapshot, &snapshot->runs.items[headless->runs_shown++]);
    if (*snapshot->notice && strcmp(snapshot->notice, headless->last_notice.message) != 0) {
        text_format(headless->last_notice.message, sizeof(Error), "%s", snapshot->notice);
        headless_say(snapshot->notice);
    }
}

static void close_headless(Frontend *self)
{
    free(self);
}

Frontend *headless_open(void)
{
    Headless *headless = must_calloc(1, sizeof *headless);
    headless->frontend = (Frontend){.show = show, .close = close_headless};
    for (int i = 0; i < FRONTEND_FDS; i++)
        headless->frontend.fds[i].fd = -1;
    return &headless->frontend;
}

#include "session/demo.h"

#include "base/clock.h"
#include "base/text.h"
#include "session/suggest.h"

enum { RUNS_KEPT = 200, REST_S = 3 };

void demo_plan(Session *session)
{
    const Options *options = session->monitor.options;
    if (session->monitor.last_run && !options->job_name && !options->arguments[0])
        session->next_job = session->next_job[1].name ? session->next_job + 1 : bundled_jobs;
    Error too_long;
    sweep_free(&session->sweep);
    if (sweep_plan(&session->sweep, options, &too_long) && session->sweep.total > 1)
        return;
    Setting settings[SUGGESTIONS_MAX];
    int count = suggest_settings(&session->monitor.topology, &session->wanted, false, settings);
    session_begin_sweep(session, settings, count, 1);
}

void demo_describe_run(Session *session, const Setting *setting)
{
    Snapshot *snapshot = session->driver.snapshot;
    const BundledJob *job = session->workload.bundled;
    char described[96];
    setting_describe(setting, described, sizeof described);
    if (job && job->lesson_without_smt && session->monitor.topology.max_smt == 1)
        text_format(snapshot->caption, sizeof snapshot->caption, "%s: %s", job->name,
                    job->lesson_without_smt);
    else if (job)
        text_format(snapshot->caption, sizeof snapshot->caption, "%s: %s", job->name, job->lesson);
    else
        text_format(snapshot->caption, sizeof snapshot->caption, "%s: %s", described,
                    session->workload.text);
    snapshot->notice[0] = '\0';
}

void demo_rest(Session *session)
{
    RunList *runs = &session->driver.snapshot->runs;
    if (runs->count > RUNS_KEPT)
        run_list_drop_oldest(runs);
    session->start_after = clock_seconds() + REST_S;
}

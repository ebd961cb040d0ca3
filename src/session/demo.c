#include "session/demo.h"

#include "base/text.h"
#include "session/suggest.h"
#include "session/sweep_plan.h"
#include "session/tune_plan.h"

const BundledJob *demo_next_job(const Options *options, const BundledJob *job)
{
    if (options->job_name || options->arguments[0])
        return job;
    return job[1].name ? job + 1 : bundled_jobs;
}

Plan *demo_plan(const Options *options, const Topology *topology, const Setting *base,
                unsigned round)
{
    Error too_long;
    Setting settings[SUGGESTIONS_MAX];
    Plan *plan = sweep_plan_of_options(options, settings, &too_long);
    if (plan && plan->progress(plan).total > 1)
        return plan;
    if (plan)
        plan->free(plan);
    if (round % 2)
        return tune_plan_open(options, topology, base);
    return sweep_plan_of_settings(settings, suggest_settings(topology, base, false, settings), 1);
}

void demo_caption(char *caption, size_t size, const Workload *workload, const Topology *topology,
                  const Setting *setting)
{
    const BundledJob *job = workload->bundled;
    Setting resolved = suggest_resolved(topology, *setting);
    char described[SETTING_TEXT_MAX];
    if (job && job->lesson_without_smt && topology->max_smt == 1)
        text_format(caption, size, "%s: %s", job->name, job->lesson_without_smt);
    else if (job)
        text_format(caption, size, "%s: %s", job->name, job->lesson);
    else
        text_format(caption, size, "%s: %s",
                    setting_describe(&resolved, described, sizeof described), workload->text);
}

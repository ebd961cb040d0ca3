#include "report/notes.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/platform.h"

enum { STRETCHES_NAMED = 30, NOTE_MAX = 4096 };

typedef struct {
    Notes *notes;
    const Recordings *recordings;
    const Study *study;
    const Run **runs; /* in the order of the files */
    bool several_files;
} Gathering;

static void add(Notes *notes, char *note)
{
    notes->items = must_realloc(notes->items, notes->count + 1, sizeof(char *));
    notes->items[notes->count++] = note;
}

static void note_machine(Notes *notes, const Run *run)
{
    char text[NOTE_MAX] = "";
    if (*run->cpu_model)
        text_append(text, sizeof text, ", %s", run->cpu_model);
    if (run->cores)
        text_append(text, sizeof text, ", %d core%s", run->cores, run->cores > 1 ? "s" : "");
    if (run->max_smt)
        text_append(text, sizeof text, ", up to SMT%d", run->max_smt);
    if (*run->hypervisor)
        text_append(text, sizeof text, ", %s", run->hypervisor);
    if (*run->kernel)
        text_append(text, sizeof text, ", kernel %s", run->kernel);
    if (*text)
        add(notes, must_format("Machine:%s.", text + 1));
}

static void note_files(const Gathering *gathering)
{
    for (size_t i = 0; gathering->recordings->count && i < gathering->study->run_count; i++) {
        int index = gathering->runs[i]->recording;
        if (i && index == gathering->runs[i - 1]->recording)
            continue;
        const struct Recording *file = &gathering->recordings->items[index];
        if (gathering->several_files)
            add(gathering->notes, must_format("Pools the runs of %s.", file->path));
        if (*file->note)
            add(gathering->notes, must_format("The recording %s %s.", file->path, file->note));
    }
}

/* A flag of 0 stands for a run that would count, but has no time. */
static bool is_flagged(const Gathering *gathering, size_t index, unsigned flag, bool left_out)
{
    const Run *run = gathering->runs[index];
    if (!flag)
        return run_is_result(run) && !(run->elapsed_s > 0);
    if (flag == FLAG_STOPPED && run->flags & FLAG_CUT_SHORT) /* which has its own note */
        return false;
    return run->flags & flag && (left_out || run_is_result(run));
}

static bool follows(const Run *before, const Run *run)
{
    return run->recording == before->recording && run->number - 1 == before->number;
}

static void note_flag(const Gathering *gathering, unsigned flag, const char *reason)
{
    bool left_out = !flag || !run_is_result(&(Run){.flags = flag});
    const Run *const *runs = gathering->runs;
    size_t total = gathering->study->run_count, count = 0, stretches = 0;
    char list[NOTE_MAX] = "", culprits[NOTE_MAX] = "";
    for (size_t first = 0, end; first < total; first = end) {
        end = first + 1;
        if (!is_flagged(gathering, first, flag, left_out))
            continue;
        while (end < total && is_flagged(gathering, end, flag, left_out) &&
               follows(runs[end - 1], runs[end]))
            end++;
        count += end - first;
        for (size_t i = first; flag == FLAG_SHARED_CORES && !*culprits && i < end; i++)
            if (*runs[i]->other_work)
                text_format(culprits, sizeof culprits, " In run %d that was %s.", runs[i]->number,
                            runs[i]->other_work);
        if (++stretches > STRETCHES_NAMED)
            continue;
        text_append(list, sizeof list, "%s%d", *list ? ", " : "", runs[first]->number);
        if (end - first > 1)
            text_append(list, sizeof list, "-%d", runs[end - 1]->number);
        if (gathering->several_files)
            text_append(list, sizeof list, " of %s",
                        gathering->recordings->items[runs[first]->recording].path);
    }
    if (stretches > STRETCHES_NAMED)
        text_append(list, sizeof list, " and more, %zu in all", count);
    if (count)
        add(gathering->notes,
            must_format("%s run%s %s: %s.%s", left_out ? "Left out" : "Kept flagged",
                        count > 1 ? "s" : "", list, reason, culprits));
}

/* The shares of the SMT modes have a note of their own. */
static void note_estimates(Notes *notes, const Study *study)
{
    MetricMask estimated = 0;
    char list[NOTE_MAX] = "";
    for (size_t i = 0; i < study->result_count; i++)
        estimated |= study->runs[i]->origins.estimated;
    for (int metric = 0; metric < METRIC_FIRST_EXTRA; metric++)
        if (estimated & METRIC_BIT(metric) && !metric_row(metric)->smt_mode &&
            study_lowest(study, metric, ANY_SMT))
            text_append(list, sizeof list, "%s%s", *list ? ", " : "", metric_row(metric)->column);
    if (*list)
        add(notes, must_format("Estimated, not measured: %s.", list));
}

static void note_sources(Notes *notes, const Study *study)
{
    const Run *run = study->result_count ? study->runs[0] : study->first;
    if (*run->power_source && study->verdicts[GOAL_LEAST_ENERGY].choice)
        add(notes, must_format("Power is that of %s, whatever caused it.", run->power_source));
    if (*run->icache_event)
        add(notes, must_format("Instruction prefetches are the event %s.", run->icache_event));
    if (*run->dcache_event)
        add(notes, must_format("Data prefetches are the event %s.", run->dcache_event));
    note_estimates(notes, study);
    unsigned sources = 0;
    for (size_t i = 0; i < study->result_count; i++)
        sources |= 1U << study->runs[i]->residency;
    for (int source = RESIDENCY_NONE + 1; source < RESIDENCY_SOURCES; source++)
        if (sources >> source & 1)
            add(notes, source == RESIDENCY_ESTIMATE
                           ? must_strdup("The shares of the SMT modes are estimates.")
                           : must_format("The shares of the SMT modes have the source %s.",
                                         residency_names[source]));
    if (*run->missing)
        add(notes, must_format("When this was recorded: %s.", run->missing));
}

static int by_address(const void *left, const void *right)
{
    const Run *a = *(const Run *const *)left, *b = *(const Run *const *)right;
    return (a > b) - (a < b);
}

void notes_add_details(Notes *notes, const Recordings *recordings, const Study *study)
{
    const Run **runs = must_calloc(study->run_count, sizeof(Run *));
    for (size_t i = 0; i < study->run_count; i++)
        runs[i] = study->runs[i];
    qsort(runs, study->run_count, sizeof(Run *), by_address);
    Gathering gathering = {notes, recordings, study, runs,
                           runs[0]->recording != runs[study->run_count - 1]->recording};
    note_machine(notes, study->first);
    note_files(&gathering);
    for (int i = 0; i < RUN_FLAGS; i++)
        if (1U << i != FLAG_SYNTHETIC)
            note_flag(&gathering, 1U << i, run_flags[i].help);
    note_flag(&gathering, 0, "no time was recorded");
    note_sources(notes, study);
    free(runs);
}

void notes_add_cautions(Notes *notes, const Recordings *recordings, const Study *study)
{
    unsigned flags = 0;
    for (size_t i = 0; i < study->group_count; i++)
        flags |= study->groups[i].flags;
    if (study->group_count > 1 && !study->tuning.note && !study->verdicts[GOAL_FASTEST].tested)
        add(notes, must_strdup("Each setting ran once, so there are no intervals: this ranks these "
                               "runs, but cannot show that the next would rank the same. Record "
                               "with --repeat 5 to find out."));
    if (recordings->count && recordings->items[study->first->recording].samples_only)
        add(notes,
            must_strdup("There is no runs file, so runs are told apart only by their SMT level: "
                        "warm-ups, failures and other placements may be mixed in."));
    if (study->withheld)
        add(notes, must_format("The SMT levels are not compared, since %s.", study->withheld));
    else if (study->varying & DIMENSION_BIT(DIMENSION_SMT) &&
             strcmp(study->first->hypervisor, PLATFORM_GUEST) == 0)
        add(notes, must_strdup("In a virtual machine, siblings may not really share a core; smtmon "
                               "doctor tests that."));
    if (strstr(study->first->hypervisor, "entitled"))
        add(notes,
            must_format("Every run was limited by the partition (%s).", study->first->hypervisor));
    if (flags & FLAG_SHORT_FOR_SENSOR && study->verdicts[GOAL_LEAST_ENERGY].choice)
        add(notes, must_strdup("Some runs were too short for the power sensor, so do not rely on "
                               "their energy. Use a longer job."));
    if (flags & (FLAG_SHARED_CORES | FLAG_STEAL | FLAG_FREQUENCY_FELL | FLAG_CPUS_CHANGED))
        add(notes, must_strdup("Some runs were disturbed; the notes name them."));
}

void notes_free(Notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        free(notes->items[i]);
    free(notes->items);
    *notes = (Notes){0};
}

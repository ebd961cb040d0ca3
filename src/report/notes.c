#include "report/notes.h"

#include <stdlib.h>

#include "analysis/run_order.h"
#include "base/memory.h"
#include "base/text.h"

enum { STRETCHES_NAMED = 30, NOTE_MAX = 4096 };

typedef struct {
    Notes *notes;
    const Recordings *recordings;
    const Study *study;
    const Run **runs; /* in the order of the files */
    bool several_files;
} Gathering;

void notes_add(Notes *notes, char *note)
{
    notes->items = must_realloc(notes->items, notes->count + 1, sizeof(char *));
    notes->items[notes->count++] = note;
}

static void note_machine(Notes *notes, const Run *run)
{
    char text[NOTE_MAX] = "";
    if (*run->context->cpu_model)
        text_append(text, sizeof text, ", %s", run->context->cpu_model);
    if (run->context->cores)
        text_append(text, sizeof text, ", %d core%s", run->context->cores,
                    run->context->cores > 1 ? "s" : "");
    if (run->context->max_smt)
        text_append(text, sizeof text, ", up to SMT%d", run->context->max_smt);
    if (*run->context->hypervisor)
        text_append(text, sizeof text, ", %s", run->context->hypervisor);
    if (*run->context->kernel)
        text_append(text, sizeof text, ", kernel %s", run->context->kernel);
    if (*text)
        notes_add(notes, must_format("Machine:%s.", text + 1));
}

static void note_copies(Notes *notes, const Recordings *recordings)
{
    for (const struct Recording *file = recordings->items;
         file < recordings->items + recordings->count; file++)
        if (file->copies)
            notes_add(notes, must_format("%s has %zu cop%s of other runs. Each run counts once.",
                                         file->path, file->copies, file->copies > 1 ? "ies" : "y"));
}

static void note_files(const Gathering *gathering)
{
    for (size_t i = 0; gathering->recordings->count && i < gathering->study->run_count; i++) {
        int index = gathering->runs[i]->context->recording;
        if (i && index == gathering->runs[i - 1]->context->recording)
            continue;
        const struct Recording *file = &gathering->recordings->items[index];
        if (gathering->several_files)
            notes_add(gathering->notes, must_format("Pools the runs of %s.", file->path));
        if (*file->note)
            notes_add(gathering->notes,
                      must_format("The recording %s %s.", file->path, file->note));
    }
}

/* The runs that a note is about: those with a flag or, if that is 0, those of a standing. */
typedef struct {
    unsigned flag;
    Standing standing;
    const char *reason;
} RunKind;

static bool is_of_kind(const Gathering *gathering, size_t index, RunKind kind)
{
    const Run *run = gathering->runs[index];
    if (kind.flag == FLAG_STOPPED && run->flags & FLAG_CUT_SHORT) /* which has its own note */
        return false;
    return (run->flags & kind.flag) == kind.flag &&
           *study_standing(gathering->study, run) == kind.standing;
}

static bool follows(const Run *before, const Run *run)
{
    return run->context->recording == before->context->recording &&
           run->number - 1 == before->number;
}

static void note_runs(const Gathering *gathering, RunKind kind)
{
    const Run *const *runs = gathering->runs;
    size_t total = gathering->study->run_count, count = 0, stretches = 0;
    char list[NOTE_MAX] = "", culprits[NOTE_MAX] = "";
    for (size_t first = 0, end; first < total; first = end) {
        end = first + 1;
        if (!is_of_kind(gathering, first, kind))
            continue;
        while (end < total && is_of_kind(gathering, end, kind) && follows(runs[end - 1], runs[end]))
            end++;
        count += end - first;
        for (size_t i = first; kind.flag == FLAG_SHARED_CORES && !*culprits && i < end; i++)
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
                        gathering->recordings->items[runs[first]->context->recording].path);
    }
    if (stretches > STRETCHES_NAMED)
        text_append(list, sizeof list, " and more, %zu in all", count);
    if (count)
        notes_add(gathering->notes,
                  must_format("%s run%s %s: %s.%s", kind.standing ? "Left out" : "Kept flagged",
                              count > 1 ? "s" : "", list, kind.reason, culprits));
}

/* The shares of the SMT modes have a note of their own. */
static void note_estimates(Notes *notes, const Study *study)
{
    MetricMask estimated = 0;
    char list[NOTE_MAX] = "";
    for (size_t i = 0; i < study->result_count; i++)
        estimated |= study->runs[i]->context->origins.estimated;
    for (int metric = 0; metric < METRIC_FIRST_EXTRA; metric++)
        if (estimated & METRIC_BIT(metric) && !metric_row(metric)->smt_mode &&
            study_lowest(study, metric, ANY_SMT))
            text_append(list, sizeof list, "%s%s", *list ? ", " : "", metric_row(metric)->column);
    if (*list)
        notes_add(notes, must_format("Estimated, not measured: %s.", list));
}

static void note_sources(Notes *notes, const Study *study)
{
    const Run *run = study->result_count ? study->runs[0] : study->first;
    if (*run->context->power_source && study->verdicts[GOAL_LEAST_ENERGY].choice)
        notes_add(notes, must_format("Power is that of %s, whatever caused it.",
                                     run->context->power_source));
    if (*run->context->icache_event)
        notes_add(notes, must_format("Instruction prefetches are the event %s.",
                                     run->context->icache_event));
    if (*run->context->dcache_event)
        notes_add(notes,
                  must_format("Data prefetches are the event %s.", run->context->dcache_event));
    note_estimates(notes, study);
    unsigned sources = 0;
    for (size_t i = 0; i < study->result_count; i++)
        sources |= 1U << study->runs[i]->context->residency;
    for (int source = RESIDENCY_NONE + 1; source < RESIDENCY_SOURCES; source++)
        if (sources >> source & 1)
            notes_add(notes, source == RESIDENCY_ESTIMATE
                                 ? must_strdup("The shares of the SMT modes are estimates.")
                                 : must_format("The shares of the SMT modes have the source %s.",
                                               residency_names[source]));
    if (*study->latest->context->missing) /* a check may have failed after the first run */
        notes_add(notes,
                  must_format("When this was recorded: %s.", study->latest->context->missing));
}

void notes_add_details(Notes *notes, const Recordings *recordings, const Study *study)
{
    const Run **runs = must_calloc(study->run_count, sizeof(Run *));
    for (size_t i = 0; i < study->run_count; i++)
        runs[i] = study->runs[i];
    runs_sort_by_place(runs, study->run_count);
    Gathering gathering = {notes, recordings, study, runs,
                           runs[0]->context->recording !=
                               runs[study->run_count - 1]->context->recording};
    note_machine(notes, study->first);
    note_files(&gathering);
    if (recordings->count && study->first == study->list)
        note_copies(notes, recordings);
    for (int i = 0; i < RUN_FLAGS; i++)
        if (study->flags & ~(unsigned)FLAG_SYNTHETIC & 1U << i)
            note_runs(&gathering,
                      (RunKind){1U << i, run_flags[i].left_out ? STANDING_FLAGGED : STANDING_COUNTS,
                                run_flags[i].help});
    for (Standing each = STANDING_FLAGGED + 1;
         each < STANDINGS && study->result_count < study->run_count; each++)
        note_runs(&gathering, (RunKind){0, each, standings[each].help});
    note_sources(notes, study);
    free(runs);
}

void notes_free(Notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        free(notes->items[i]);
    free(notes->items);
    *notes = (Notes){0};
}

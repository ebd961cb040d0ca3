/* The command that a run starts: a bundled job, or the user's. */
#pragma once

#include <sys/types.h>

#include "base/error.h"
#include "model/bundled_job.h"
#include "model/setting.h"

typedef struct {
    const BundledJob *bundled; /* or NULL */
    char **words;              /* with the placeholders left in; ends in NULL */
    char *text; /* as a shell would take it, without secrets or bundled files' paths */
} Workload;

/* `arguments` is the whole command, or follows that of the bundled job. */
bool workload_make(Workload *workload, const BundledJob *bundled, char *const *arguments, int cores,
                   Error *error);
enum { PROCESS_TITLE_MAX = 64 };
/* Such as "process 4711 (postgres)". NULL if there is none. */
char *workload_name_process(pid_t pid, char text[PROCESS_TITLE_MAX], Error *error);
/* A process that is running already. It has a text, but no words. */
bool workload_of_process(Workload *workload, pid_t pid, Error *error);
/* Whether its program exists, so that a mistyped command is refused at once. */
bool workload_check(const Workload *workload, Error *error);
/* A copy with the placeholders replaced, {run} too. Free it with words_free. */
char **words_expand(char *const *words, const Setting *setting, int run);
void words_free(char **words);
void workload_free(Workload *workload);

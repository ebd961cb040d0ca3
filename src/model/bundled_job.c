#include "model/bundled_job.h"

#include <string.h>

#include "base/choice.h"
#include "base/memory.h"

#define WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})
#define COMPARE(engine, length)                                                                    \
    "cmp_mp", "--engine", engine, "-l", length, "--passes", SCALE_PLACEHOLDER, "-j", "{threads}",  \
        "-s", "-o", "-"
#define TEACHING(name)                                                                             \
    WORDS("smtmon-workload", name, "--scale", SCALE_PLACEHOLDER, "-j", "{threads}")

/* Wider vectors get through a pass sooner. */
#ifdef __x86_64__
#define VECTOR_PASSES_PER_CORE 2
#else
#define VECTOR_PASSES_PER_CORE 0.5
#endif

const BundledJob bundled_jobs[] = {
    {"compare", "vector code keeps a core busy, so SMT has little to add",
     "two genomes compared in vectors; time should fall with each core",
     WORDS(COMPARE("vector", "20"), "hpylori_G27.fa.gz", "hpylori_SJM180.fa.gz"),
     .scale_per_core = VECTOR_PASSES_PER_CORE, .writes_matches = true},
    {"compare-byte", "SMT fills a byte loop's stalls: IPC falls, but so does time",
     "the same search byte by byte, on a fiftieth of each genome",
     WORDS(COMPARE("byte", "12"), "hpylori_G27_30kb.fa", "hpylori_SJM180_30kb.fa"),
     .scale_per_core = 0.5, .writes_matches = true},
    {"false-sharing", "threads fight for a cache line, so more can be slower", NULL,
     TEACHING("false-sharing"), .scale_per_core = 2},
    {"padded", "false-sharing's threads, each with a cache line of its own", NULL,
     TEACHING("padded"), .scale_per_core = 2},
    {"count-loop", "instructions are fixed, so IPC shows what sharing a core costs",
     "instructions are fixed, so time shows what each core adds", TEACHING("count-loop"),
     .scale_per_core = 2},
    {0},
};

const BundledJob *bundled_job_find(const char *name, Error *error)
{
    int row;
    return choice_in_table(name, bundled_jobs, COUNT_OF(bundled_jobs), &row, error)
               ? &bundled_jobs[row]
               : NULL;
}

static bool starts_with_words(const char *command, const char *const *words)
{
    for (; *words; words++) {
        size_t length = strcspn(command, " ");
        bool same = strlen(*words) == length && strncmp(command, *words, length) == 0;
        if (!same && strcmp(*words, SCALE_PLACEHOLDER) != 0)
            return false;
        command += length + (command[length] == ' ');
    }
    return true;
}

bool bundled_job_matches(const char *command)
{
    for (const BundledJob *job = bundled_jobs; job->name; job++)
        if (starts_with_words(command, job->words))
            return true;
    return false;
}

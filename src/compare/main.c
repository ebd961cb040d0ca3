#include <inttypes.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/staged_file.h"
#include "compare/options.h"
#include "compare/progress.h"
#include "compare/read/fasta.h"
#include "compare/refine/chain.h"
#include "compare/refine/nested.h"
#include "compare/search/search.h"

typedef struct {
    const Options *options;
    Pool *pool;
    Sequence sequences[2];
    Pair pair;
    Store *store;
} Run;

/* Only messages need the locale, and loading it would be a tenth of a short run. */
static int report(const Error *error, int status)
{
    setlocale(LC_CTYPE, "");
    return error_print(error, status);
}

static bool spares_inputs(const Options *options, const char *output, Error *error)
{
    for (int side = 0; side < 2; side++)
        if (staged_file_would_replace(output, options->inputs[side]))
            return error_set(error, "the output would overwrite the input %s",
                             options->inputs[side]);
    return true;
}

static bool spares_matches(const Options *options, Error *error)
{
    const char *plot = options->plot.path, *output = options->output;
    if (plot && (strcmp(plot, output) == 0 || staged_file_would_replace(output, plot)))
        return error_set(error, "the plot would overwrite the matches in %s", plot);
    return true;
}

static bool check_outputs(const Options *options, Error *error)
{
    const char *plot = options->plot.path, *output = options->output;
    return spares_matches(options, error) && spares_inputs(options, output, error) &&
           (!plot || (spares_inputs(options, plot, error) && plot_check(&options->plot, error)));
}

static bool find_matches(Run *run, Error *error)
{
    const Query *query = &run->options->query;
    progress_enter(PHASE_READ);
    if (!fasta_read_pair(run->sequences, run->options->inputs, query->mode == MODE_AA,
                         query->kernels, run->pool, error))
        return false;
    progress_enter(PHASE_INDEX);
    Search search = {0};
    bool good = pair_build(&run->pair, run->sequences, query, run->pool, error) &&
                search_prepare(&search, &run->pair, query, run->store, run->pool, error);
    progress_enter(PHASE_SEARCH);
    good = good && search_run(&search, run->pool, error);
    search_free(&search);
    return good && (!query->exclude_nested || nested_exclude(&run->store, &run->pair, error));
}

static bool write_matches(const Run *run, const StagedFile *file, Error *error)
{
    const Query *query = &run->options->query;
    bool chained = query->chain_gap != NO_CHAIN;
    Output output = {
        file->fd,
        file->name,
        {run->options->format, &run->pair, chained || query->identity != IDENTITY_EXACT}};
    /* A bar would land in the middle of the matches. */
    if (isatty(file->fd))
        progress_show_bar(false);
    progress_enter(PHASE_WRITE);
    return chained ? chain_output(&output, run->store, query->chain_gap, error)
                   : output_matches(&output, run->store, run->pool, error);
}

static void summarise(const Run *run)
{
    Error note;
    for (int side = 0; side < 2; side++) {
        const Sequence *sequence = &run->sequences[side];
        const char *repeated = sequence_repeated_name(sequence);
        if (repeated) {
            error_set(&note, "warning: %s has several records named %s", sequence->title, repeated);
            report(&note, 0);
        }
        if (run->options->quiet)
            continue;
        error_set(&note, "%c is %s: %" PRIu64 " %s in %" PRIu32 " record%s, %" PRIu64 " unknown",
                  "AB"[side], sequence -> title, sequence -> letters,
                  sequence_is_protein(sequence) ? "residues" : "bases", sequence->record_count,
                  sequence->record_count == 1 ? "" : "s", sequence->unknown_letters);
        report(&note, 0);
    }
    if (run->options->quiet)
        return;
    const char *output = run->options->output;
    error_set(&note, "%" PRIu64 " match%s, longest %" PRIu32 ", written to %s",
              store_count(run->store), store_count(run->store) == 1 ? "" : "es",
              store_longest(run->store), strcmp(output, "-") == 0 ? "standard output" : output);
    report(&note, 0);
}

static bool compare(const Options *options, Error *error)
{
    StagedFile file;
    if (!check_outputs(options, error) || !staged_file_open(&file, options->output, error))
        return false;
    progress_show_bar(!options->quiet && isatty(STDERR_FILENO));
    Run run = {.options = options, .pool = pool_new(options->threads, &progress_observer)};
    run.store = store_new(run.pool, STORE_MEMORY_MATCHES);
    bool good = find_matches(&run, error) && write_matches(&run, &file, error);
    progress_enter(PHASE_NONE);
    if (good)
        good = staged_file_commit(&file, error);
    else
        staged_file_discard(&file);
    if (good)
        summarise(&run);
    /* Two names for a new file show themselves only once it exists. */
    if (good && options->plot.path)
        good = spares_matches(options, error) &&
               plot_draw(&options->plot, &run.pair, run.store, run.pool, error);
    store_free(run.store);
    pair_free(&run.pair);
    sequence_free(&run.sequences[0]);
    sequence_free(&run.sequences[1]);
    pool_free(run.pool);
    return good;
}

int main(int argc, char **argv)
{
    /* A limit on file size then gives a message, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    Options options;
    Error error;
    int status = EXIT_SUCCESS;
    if (!options_parse(&options, argc, argv, &error)) {
        status = report(&error, EXIT_USAGE);
        fputs("Try 'cmp_mp --help'.\n", stderr);
    } else if (options.help) {
        fputs(options_help, stdout);
    } else if (options.version) {
        printf("cmp_mp (%s) %s, using %s\n", PACKAGE_NAME, PACKAGE_VERSION,
               options.query.kernels->name);
    } else if (!compare(&options, &error)) {
        status = report(&error, EXIT_FAILURE);
    }
    options_free(&options);
    return status;
}

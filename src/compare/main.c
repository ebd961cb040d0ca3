#include <inttypes.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/staged_file.h"
#include "compare/comparison.h"
#include "compare/options.h"
#include "compare/progress.h"

/* Only messages need the locale, and loading it would be a tenth of a short run. */
static int report(const Error *error, int status)
{
    setlocale(LC_CTYPE, "");
    return error_print(error, status);
}

static bool check_not_an_input(const CompareOptions *options, const char *output, Error *error)
{
    for (int side = 0; side < 2; side++)
        if (staged_file_would_replace(output, options->inputs[side]))
            return error_set(error, "the output would overwrite the input %s",
                             options->inputs[side]);
    return true;
}

static bool check_plot_is_not_output(const CompareOptions *options, Error *error)
{
    const char *plot = options->plot.path, *output = options->output;
    if (plot && (strcmp(plot, output) == 0 || staged_file_would_replace(output, plot)))
        return error_set(error, "the plot would overwrite the matches in %s", plot);
    return true;
}

static bool check_outputs(const CompareOptions *options, Error *error)
{
    const char *plot = options->plot.path, *output = options->output;
    return check_plot_is_not_output(options, error) && check_not_an_input(options, output, error) &&
           (!plot ||
            (check_not_an_input(options, plot, error) && plot_check(&options->plot, error)));
}

static bool run_steps(Comparison *comparison, const CompareOptions *options, const StagedFile *file,
                      Error *error)
{
    progress_enter(PHASE_READ);
    if (!comparison_read(comparison, options->inputs, error))
        return false;
    progress_enter(PHASE_INDEX);
    if (!comparison_index(comparison, error))
        return false;
    progress_enter(PHASE_SEARCH);
    if (!comparison_search(comparison, error) || !comparison_refine(comparison, error))
        return false;
    /* A bar would land in the middle of the matches. */
    if (isatty(file->fd))
        progress_show_bar(false);
    progress_enter(PHASE_WRITE);
    return comparison_write(comparison, options->format, file->fd, file->name, error);
}

static void summarise(const Comparison *comparison, const CompareOptions *options)
{
    Error note;
    for (int side = 0; side < 2; side++) {
        const Sequence *sequence = &comparison->sequences[side];
        const char *repeated = sequence_repeated_name(sequence);
        if (repeated) {
            error_set(&note, "warning: %s has several records named %s", sequence->title, repeated);
            report(&note, 0);
        }
        if (options->quiet)
            continue;
        error_set(&note, "%c is %s: %" PRIu64 " %s in %" PRIu32 " record%s, %" PRIu64 " unknown",
                  "AB"[side], sequence -> title, sequence -> letters,
                  sequence_is_protein(sequence) ? "residues" : "bases", sequence->record_count,
                  sequence->record_count == 1 ? "" : "s", sequence->unknown_letters);
        report(&note, 0);
    }
    if (options->quiet)
        return;
    const char *output = options->output;
    error_set(&note, "%" PRIu64 " match%s, longest %" PRIu32 ", written to %s",
              store_count(comparison->store), store_count(comparison->store) == 1 ? "" : "es",
              store_longest(comparison->store),
              strcmp(output, "-") == 0 ? "standard output" : output);
    report(&note, 0);
}

static bool compare(const CompareOptions *options, Error *error)
{
    StagedFile file;
    if (!check_outputs(options, error) || !staged_file_open(&file, options->output, error))
        return false;
    progress_show_bar(!options->quiet && isatty(STDERR_FILENO));
    Pool *pool = pool_new(options->threads, &progress_observer);
    Comparison comparison;
    comparison_init(&comparison, &options->query, pool, STORE_MEMORY_MATCHES);
    bool good = run_steps(&comparison, options, &file, error);
    progress_enter(PHASE_NONE);
    if (good)
        good = staged_file_commit(&file, error);
    else
        staged_file_discard(&file);
    if (good)
        summarise(&comparison, options);
    /* Check again: two paths to one new file can be recognised only once it exists. */
    if (good && options->plot.path)
        good = check_plot_is_not_output(options, error) &&
               plot_draw(&options->plot, &comparison.pair, comparison.store, pool, error);
    comparison_free(&comparison);
    pool_free(pool);
    return good;
}

int main(int argc, char **argv)
{
    /* A limit on file size then gives a message, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    CompareOptions options;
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

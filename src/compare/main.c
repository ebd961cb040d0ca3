#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/staged_file.h"
#include "compare/options.h"
#include "compare/pipeline.h"
#include "compare/progress.h"
#include "compare/summary.h"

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

static bool check_format(const Pipeline *pipeline, Format format, Error *error)
{
    const Sequence *a = &pipeline->sequences[0];
    return format != FORMAT_MUMMER_3 || a->record_count == 1 ||
           error_set(error, "mummer-3 has no column for the record, and %s has several: use mummer",
                     a->title);
}

static bool run_steps(Pipeline *pipeline, const CompareOptions *options, const StagedFile *file,
                      Error *error)
{
    progress_enter(PHASE_READ);
    if (!pipeline_read(pipeline, options->inputs, error) ||
        !check_format(pipeline, options->format, error))
        return false;
    progress_enter(PHASE_INDEX);
    if (!pipeline_index(pipeline, error))
        return false;
    progress_enter(PHASE_SEARCH);
    if (!pipeline_search(pipeline, error) || !pipeline_refine(pipeline, error))
        return false;
    /* A bar would land in the middle of the matches. */
    if (isatty(file->fd))
        progress_show_bar(false);
    progress_enter(PHASE_WRITE);
    Destination destination = {file->fd, file->name, options->format, !options->quiet};
    return pipeline_write(pipeline, destination, error);
}

/* A name that the user chose is replaced. The default name says too little about a result for that.
 */
static bool publish(StagedFile *file, CompareOptions *options, Error *error)
{
    if (options->named_output)
        return staged_file_commit(file, error);
    char *taken = options->output;
    options->output = staged_file_commit_beside(file, taken, error);
    if (options->output && strcmp(options->output, taken) != 0)
        summary_say("%s holds another result, so this one is in %s", taken, options->output);
    free(taken);
    return options->output;
}

static bool compare(CompareOptions *options, Error *error)
{
    StagedFile file;
    if (!check_outputs(options, error) || !staged_file_open(&file, options->output, error))
        return false;
    progress_show_bar(!options->quiet && isatty(STDERR_FILENO));
    Pool *pool = pool_new(options->threads, &progress_observer);
    Pipeline pipeline;
    pipeline_init(&pipeline, &options->query, pool, STORE_MEMORY_MATCHES);
    bool good = run_steps(&pipeline, options, &file, error);
    progress_enter(PHASE_NONE);
    if (good)
        good = publish(&file, options, error);
    else
        staged_file_discard(&file);
    if (good)
        summary_warn(&pipeline);
    if (good && !options->quiet)
        summary_print(&pipeline, options->format, options->output);
    /* Check again: two paths to one new file can be recognised only once it exists. */
    if (good && options->plot.path)
        good = check_plot_is_not_output(options, error) &&
               plot_draw(&options->plot, &pipeline.pair, pipeline.store, pool, error);
    pipeline_free(&pipeline);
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
    if (!options_parse(&options, argc, argv, &error))
        status = EXIT_USAGE;
    else if (!compare(&options, &error))
        status = EXIT_FAILURE;
    if (status != EXIT_SUCCESS)
        summary_say("%s", error.message);
    options_free(&options);
    return status;
}

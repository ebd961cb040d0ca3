#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/choice.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/option_table.h"
#include "base/staged_file.h"
#include "base/text.h"
#include "dots/contig_files.h"
#include "plot/commands.h"
#include "plot/dot_plot.h"
#include "plot/gzip_stream.h"

static const char usage[] =
    "Usage: smtmon dotplot RESULT [A.fa B.fa] -o FILE.jpg|FILE.svg [OPTIONS]\n"
    "Draws a result of cmp_mp, or any PAF, plain or gzip. RESULT may be - for standard input.\n"
    "The contigs of a draft are ordered and oriented by their best matches. A csv or mummer\n"
    "result does not list the contigs: name the two FASTA files too.\n"
    "\n";

typedef struct {
    const char *result, *output, *records, *fastas[INPUTS];
    DotSpan regions[INPUTS]; /* all zero for the whole */
    const DotMode *mode;     /* NULL if it is not known */
    MummerForm mummer_form;
    bool keep_order;
} DotOptions;

static bool set_region(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    long long from, to;
    if (!number_parse_span(value, POSITION_LIMIT, &from, &to))
        return error_set(error, "'%.60s' is not a region: give FROM-TO, such as 1-5000", value);
    *(DotSpan *)field = (DotSpan){(uint64_t)from - 1, (uint64_t)to};
    return true;
}

static bool set_mode(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    const DotMode **mode = field;
    *mode = dot_mode_named(value);
    return *mode || error_set(error, "give nuc, aa, pos1 or pos2");
}

static bool set_mummer_form(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    static const char *const names[] = {[MUMMER_PLAIN] = "mummer", [MUMMER_C] = "mummer-c"};
    return choice_among(value, names, COUNT_OF(names), field, error);
}

#define AT(field) .offset = offsetof(DotOptions, field)

static const OptionRow rows[] = {
    {"output", "FILE", "the picture; its ending chooses the format", option_text, AT(output),
     .letter = 'o'},
    {"keep-order", NULL, "leave the contigs as they are in the file", option_flag, AT(keep_order)},
    {"region-a", "FROM-TO", "zoom to these positions of A's axis, from 1", set_region,
     AT(regions[0])},
    {"region-b", "FROM-TO", "the same for B", set_region, AT(regions[1])},
    {"mode", "MODE", "cmp_mp's mode, for the labels: nuc, aa, pos1 or pos2", set_mode, AT(mode)},
    {"records", "FILE",
     "in place of the FASTA files: lines A<TAB>name<TAB>length and B<TAB>name<TAB>length, in order",
     option_text, AT(records)},
    {"written-as", "FORM", "mummer or mummer-c, where the result does not show which",
     set_mummer_form, AT(mummer_form)},
};

static bool check_output(const DotOptions *options, Error *error)
{
    if (picture_format(options->output) == PICTURE_UNKNOWN)
        return error_set(error, "%s must end in .jpg or .svg", options->output);
    const char *inputs[] = {options->result,
                            options->records ? options->records : options->fastas[0],
                            options->fastas[1], NULL};
    for (const char **input = inputs; *input; input++)
        if (staged_file_would_replace(options->output, *input))
            return error_set(error, "%s is also an input", options->output);
    return true;
}

static bool parse_options(int argc, char **argv, DotOptions *options, Error *error)
{
    OptionTable table = {"smtmon dotplot", usage, .rows = rows, .count = COUNT_OF(rows)};
    if (!option_table_parse(&table, options, argc, argv, error))
        return false;
    bool with_fastas = argc - optind == 1 + INPUTS && !options->records;
    if ((argc - optind != 1 && !with_fastas) || !options->output)
        return error_set(error, "give one RESULT and -o FILE, and perhaps either both FASTA files "
                                "or --records; try smtmon dotplot --help");
    options->result = argv[optind];
    if (with_fastas)
        memcpy(options->fastas, argv + optind + 1, sizeof options->fastas);
    if (!options->mode)
        options->mode = dot_mode_in_file_name(options->result);
    return check_output(options, error);
}

/* From the FASTA file of one input or, with `side` = INPUTS, from the table of both. */
static bool read_contig_file(ResultInfo *info, const char *path, int side, Error *error)
{
    FILE *file = gzip_stream_open(path, error);
    if (!file)
        return false;
    bool done = side == INPUTS ? contigs_read_table(info->contigs, file, path, error)
                               : contigs_read_fasta(&info->contigs[side], file, path, error);
    fclose(file);
    return done;
}

static bool read_contigs(const DotOptions *options, ResultInfo *info, Error *error)
{
    for (int side = 0; side < INPUTS && options->fastas[side]; side++) {
        text_format(info->names[side], INPUT_NAME_MAX, "%s", basename(options->fastas[side]));
        if (!read_contig_file(info, options->fastas[side], side, error))
            return false;
    }
    return !options->records || read_contig_file(info, options->records, INPUTS, error);
}

static bool choose_window(const DotOptions *options, const ResultInfo *info, DotSpan window[INPUTS],
                          Error *error)
{
    for (int side = 0; side < INPUTS; side++) {
        uint64_t length = info->contigs[side].length;
        window[side] = options->regions[side];
        if (window[side].from >= length)
            return error_set(error, "nothing to show: %c ends at position %" PRIu64, 'A' + side,
                             length);
        if (window[side].to == 0 || window[side].to > length)
            window[side].to = length;
    }
    return true;
}

static bool draw(const DotOptions *options, MatchReader *reader, Error *error)
{
    DotSpan window[INPUTS];
    DotRaster raster;
    DotPlot plot = {.result = reader, .raster = &raster, .mode = options->mode};
    if (plot.mode && plot.mode->translated && reader->format == &result_mummer)
        return error_set(error,
                         "the mummer format lacks the ends of codon matches; use csv, tsv or paf");
    if (!choose_window(options, &reader->info, window, error) ||
        (!options->keep_order &&
         !draft_lay_out(&plot.layout, reader, plot.mode && plot.mode->peptides, error)))
        return false;
    dot_raster_open(&raster, window);
    bool done = match_reader_each_line(reader, dot_raster_add, &raster, error);
    if (done) {
        /* Rows of the mummer format look the same in every mode. */
        if (!plot.mode && reader->count && reader->format != &result_mummer)
            plot.mode = dot_mode_shown(&reader->info);
        plot.shades = dot_raster_shades(&raster);
        plot.image = dot_raster_image(&raster, &plot.shades);
        done = picture_write(options->output, dot_plot_paint, &plot, error);
        cairo_surface_destroy(plot.image);
    }
    dot_raster_close(&raster);
    return done;
}

static void print_warnings(const DotOptions *options, const MatchReader *reader)
{
    const ResultInfo *info = &reader->info;
    Error warning;
    if (info->states_count && reader->count != info->stated_count) {
        error_set(&warning, "%s holds %" PRIu64 " matches, but its first line counts %" PRIu64,
                  reader->parser.lines.path, reader->count, info->stated_count);
        error_print(&warning, EXIT_SUCCESS);
    }
    if (info->hides_contigs && !options->keep_order && !options->records && !options->fastas[0]) {
        error_set(&warning, "B seems to have several records, which the csv format does not list; "
                            "to order and orient them, name the two FASTA files after the result");
        error_print(&warning, EXIT_SUCCESS);
    }
}

int dots_main(int argc, char **argv)
{
    Error error;
    DotOptions options = {0};
    if (!parse_options(argc, argv, &options, &error))
        return error_print(&error, EXIT_USAGE);
    const char *name = strcmp(options.result, "-") == 0 ? "standard input" : options.result;
    MatchReader reader = {.info.mummer_form = options.mummer_form};
    FILE *file = gzip_stream_open(options.result, &error);
    bool done = file && read_contigs(&options, &reader.info, &error) &&
                match_reader_open(&reader, file, name, &error) && draw(&options, &reader, &error);
    if (done)
        print_warnings(&options, &reader);
    match_reader_close(&reader);
    if (file)
        fclose(file);
    return done ? EXIT_SUCCESS : error_print(&error, EXIT_FAILURE);
}

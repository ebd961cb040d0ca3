#include <fcntl.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/number.h"
#include "base/staged_file.h"
#include "plot/commands.h"
#include "plot/dot_plot.h"

static const char usage[] =
    "Usage: smtmon dotplot RESULT -o FILE.jpg|FILE.svg [OPTIONS]\n"
    "Draws a result of cmp_mp, in its csv or paf format. RESULT may be - for standard input.\n"
    "\n"
    "  -o, --output FILE       the picture; its ending chooses the format\n"
    "      --region-a FROM-TO  zoom to these positions of A: from 1, records laid end to end\n"
    "      --region-b FROM-TO  the same for B\n"
    "      --records FILE      record borders, from lines A<TAB>name<TAB>length and\n"
    "                          B<TAB>name<TAB>length, in order\n";

typedef struct {
    const char *result, *output, *records;
    Span regions[SEQUENCES]; /* all zero for the whole */
} Options;

static bool parse_region(const char *text, Span *region, Error *error)
{
    long long from, to;
    if (!number_parse_span(text, SEQUENCE_LENGTH_LIMIT, &from, &to))
        return error_set(error, "'%.60s' is not a region: give FROM-TO, such as 1-5000", text);
    *region = (Span){(uint64_t)from - 1, (uint64_t)to};
    return true;
}

static bool parse_options(int argc, char **argv, Options *options, Error *error)
{
    static const struct option names[] = {
        {"output", required_argument, NULL, 'o'},   {"region-a", required_argument, NULL, 'a'},
        {"region-b", required_argument, NULL, 'b'}, {"records", required_argument, NULL, 'r'},
        {"help", no_argument, NULL, 'h'},           {0},
    };
    for (int option; (option = getopt_long(argc, argv, "o:h", names, NULL)) != -1;) {
        if (option == 'o') {
            options->output = optarg;
        } else if (option == 'r') {
            options->records = optarg;
        } else if (option == 'h') {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        } else if (option != 'a' && option != 'b') {
            return error_set(error, "try smtmon dotplot --help");
        } else if (!parse_region(optarg, &options->regions[option - 'a'], error)) {
            return false;
        }
    }
    if (optind != argc - 1 || !options->output)
        return error_set(error, "give one RESULT and -o FILE; try smtmon dotplot --help");
    options->result = argv[optind];
    if (picture_format(options->output) == PICTURE_UNKNOWN)
        return error_set(error, "%s must end in .jpg or .svg", options->output);
    if (staged_file_would_replace(options->output, options->result) ||
        (options->records && staged_file_would_replace(options->output, options->records)))
        return error_set(error, "%s is also an input", options->output);
    return true;
}

static bool choose_window(const Options *options, const MatchReader *reader, Span window[SEQUENCES],
                          Error *error)
{
    for (int side = 0; side < SEQUENCES; side++) {
        uint64_t length = reader->lengths[side];
        window[side] = options->regions[side];
        if (window[side].from >= length)
            return error_set(error, "nothing to show: %c ends at position %" PRIu64, 'A' + side,
                             length);
        if (window[side].to == 0 || window[side].to > length)
            window[side].to = length;
    }
    return true;
}

static bool plot(const Options *options, MatchReader *reader, Error *error)
{
    Span window[SEQUENCES];
    if (!choose_window(options, reader, window, error))
        return false;
    DotRaster raster;
    dot_raster_open(&raster, window);
    bool done = match_reader_run(reader, dot_raster_add, &raster, error);
    if (done) {
        DotShades shades = dot_raster_shades(&raster);
        DotPlot dots = {reader, &raster, shades, dot_raster_image(&raster, &shades)};
        done = picture_write(options->output, dot_plot_paint, &dots, error);
        cairo_surface_destroy(dots.image);
    }
    dot_raster_close(&raster);
    if (done && reader->delimiter && reader->count != reader->announced) {
        error_set(error, "%s holds %" PRIu64 " matches, but its first line counts %" PRIu64,
                  reader->path, reader->count, reader->announced);
        error_print(error, EXIT_SUCCESS);
    }
    return done;
}

int dots_main(int argc, char **argv)
{
    Error error;
    Options options = {0};
    if (!parse_options(argc, argv, &options, &error))
        return error_print(&error, EXIT_USAGE);
    bool standard = strcmp(options.result, "-") == 0;
    MatchReader reader;
    bool done =
        match_reader_open(&reader, standard ? STDIN_FILENO : open(options.result, O_RDONLY),
                          standard ? "standard input" : options.result, options.records, &error) &&
        plot(&options, &reader, &error);
    match_reader_close(&reader);
    return done ? EXIT_SUCCESS : error_print(&error, EXIT_FAILURE);
}

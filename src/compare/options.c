#include "compare/options.h"

#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "base/choice.h"
#include "base/cpuset.h"
#include "base/option_table.h"
#include "base/text.h"
#include "compare/pipeline.h"
#include "compare/read/fasta.h"

static const char *const mode_names[] = {"nuc", "aa", "pos1", "pos2"};

static bool set_format(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    return choice_among(value, format_names, FORMAT_COUNT, field, error);
}

static bool set_mode(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    return choice_among(value, mode_names, COUNT_OF(mode_names), field, error);
}

static bool set_input_type(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    static const char *const names[] = {"auto", "dna", "protein"};
    return choice_among(value, names, COUNT_OF(names), field, error);
}

static bool set_engine(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    static const struct {
        const char *name;
        const Engine *engine;
    } engines[] = {{"index", &engine_index}, {"vector", &engine_vector}, {"byte", &engine_byte}};
    int choice;
    if (!choice_in_table(value, engines, COUNT_OF(engines), &choice, error))
        return false;
    *(const Engine **)field = engines[choice].engine;
    return true;
}

static bool parse_two(const char *text, char separator, const OptionRow *row, long long values[2])
{
    char first[NUMBER_TEXT_MAX];
    const char *middle = strchr(text, separator);
    return middle &&
           number_parse(text_format(first, sizeof first, "%.*s", (int)(middle - text), text),
                        row->low, row->high, &values[0]) &&
           number_parse(middle + 1, row->low, row->high, &values[1]);
}

static bool set_shifts(void *field, char *value, const OptionRow *row, Error *error)
{
    long long shifts[2];
    if (!parse_two(value, ',', row, shifts))
        return error_set(error, "\"%s\" is not I,J with each 0, 1 or 2", value);
    for (int side = 0; side < 2; side++)
        ((int *)field)[side] = (int)shifts[side];
    return true;
}

static bool set_shard(void *field, char *value, const OptionRow *row, Error *error)
{
    Query *query = field;
    long long parts[2];
    if (!parse_two(value, '/', row, parts) || parts[0] > parts[1])
        return error_set(error, "\"%s\" is not I/N with I from 1 to N", value);
    query->shard = (uint32_t)parts[0] - 1;
    query->shard_count = (uint32_t)parts[1];
    return true;
}

static bool set_identity(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    char *end;
    double percent = strtod(value, &end);
    if (!(percent >= 50 && percent <= 100) || (*end && strcmp(end, "%") != 0))
        return error_set(error, "\"%s\" is not a percentage from 50 to 100", value);
    *(unsigned *)field = (unsigned)(percent * 100 + 0.999);
    return true;
}

static bool set_residues(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    return alphabet_parse_residues(value, field) ||
           error_set(error, "\"%s\" is not a list of amino acids' letters, with * for stop", value);
}

static bool set_match_limit(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    long long limit;
    if (!number_parse(value, 1, LLONG_MAX, &limit))
        return error_set(error, "\"%s\" is not a whole number from 1", value);
    *(uint64_t *)field = (uint64_t)limit;
    return true;
}

static bool set_plot(void *field, char *value, const OptionRow *row, Error *error)
{
    const char *dot = strrchr(value, '.');
    if (!dot || (strcasecmp(dot, ".jpg") != 0 && strcasecmp(dot, ".jpeg") != 0 &&
                 strcasecmp(dot, ".svg") != 0))
        return error_set(error, "\"%s\" is not a .jpg or .svg file", value);
    return option_text(field, value, row, error);
}

static bool set_region(void *field, char *value, const OptionRow *row, Error *error)
{
    long long from, to;
    if (!number_parse_span(value, SEQUENCE_LIMIT, &from, &to))
        return error_set(error, "\"%s\" is not FROM-TO, counted from 1", value);
    return option_text(field, value, row, error);
}

#define AT(field) .offset = offsetof(CompareOptions, field)

static const OptionRow rows[] = {
    {"min-length", "N",
     "the shortest match, 4 or more (default 20); it counts codons in the codon modes", option_int,
     AT(query.min_length), 4, 1000000000, 'l'},
    {"threads", "N", "default: one for each CPU", option_int, AT(threads), 1, CPU_LIMIT, 'j'},
    {"one-thread", NULL, "the same as -j 1", option_flag, AT(one_thread), .letter = 'T'},
    {"silent", NULL, "no progress bar or summary", option_flag, AT(quiet), .letter = 's'},
    {"output", "FILE", "- is standard output (default mp_B_vs_A_J_L_0_100_nuc.csv)", option_text,
     AT(named_output), .letter = 'o'},
    {"format", "FORMAT",
     "csv (default); tsv, a table with the best match first; paf; mummer; "
     "mummer-c, for mummerplot; mummer-3, for mgaps",
     set_format, AT(format)},

    {.help = "What to compare:"},
    {"mode", "MODE",
     "nuc: bases (default); aa: all six frames translated, or a protein; pos1, pos2: "
     "codons by their first or second base",
     set_mode, AT(query.mode)},
    {"type-a", "TYPE", "A is dna or protein (default auto)", set_input_type,
     AT(query.input_types[0])},
    {"type-b", "TYPE", "the same for B", set_input_type, AT(query.input_types[1])},
    {"shift", "I,J", "one reading frame on each strand of A and of B, each 0 to 2", set_shifts,
     AT(query.shifts), 0, 2},
    {"residues", "LETTERS", "in pos1 and pos2, these match only themselves, as in 'M*R'",
     set_residues, AT(query.residues)},
    {"mask", NULL, "leave out low-complexity and lower-case sequence", option_flag, AT(query.mask)},

    {.help = "What to do with the matches:"},
    {"unique", NULL, "keep those that occur once in each input, as mummer -mum does", option_flag,
     AT(query.unique)},
    {"min-identity", "PCT", "grow them across substitutions, at 50 to 100% identity", set_identity,
     AT(query.identity)},
    {"exclude-nested", NULL, "drop those that lie inside a longer one in both inputs", option_flag,
     AT(query.exclude_nested)},
    {"chain", "GAP",
     "join those up to GAP apart, and list the substitutions, insertions and deletions", option_int,
     AT(query.chain_gap), 0, CHAIN_GAP_LIMIT},
    {"plot", "FILE", "also draw a dot plot, as .jpg or .svg", set_plot, AT(plot.path)},
    {"plot-region-a", "FROM-TO", "zoom the plot in A", set_region, AT(plot.regions[0])},
    {"plot-region-b", "FROM-TO", "zoom it in B", set_region, AT(plot.regions[1])},
    {"plot-keep-order", NULL, "do not order and orient a draft's contigs in it", option_flag,
     AT(plot.keep_order)},

    {.help = "How to search:"},
    {"engine", "ENGINE", "index (default), vector or byte; the result is the same", set_engine,
     AT(query.engine)},
    {"shard", "I/N", "search only part I of N, counted from 1", set_shard, AT(query), 1, 1000000},
    {"max-matches", "N", "give up rather than find more (default 1000000000)", set_match_limit,
     AT(query.match_limit)},
    {"passes", "N", "repeat the search, as a workload, and write it once", option_int,
     AT(query.passes), 1, 1000000},
};

static const char *find_conflict(const CompareOptions *options)
{
    const Query *query = &options->query;
    if (query->shifts[0] != SHIFT_ALL && query->mode == MODE_NUC)
        return "--shift needs --mode aa, pos1 or pos2";
    if (query->residues && query->mode != MODE_POS1 && query->mode != MODE_POS2)
        return "--residues needs --mode pos1 or pos2";
    if (query->chain_gap != NO_CHAIN && format_is_mummer(options->format))
        return "mummer's format has no place for chains: use csv, tsv or paf";
    if (query->shard_count > 1 &&
        (query->chain_gap != NO_CHAIN || query->exclude_nested || query->unique))
        return "--chain, --unique and --exclude-nested need every match, so they cannot work on a "
               "--shard";
    if (query->unique && (query->mode != MODE_NUC || query->identity != IDENTITY_EXACT))
        return "--unique is for exact matches of bases: leave out --mode and --min-identity";
    if (!options->plot.path && (options->plot.regions[0] || options->plot.regions[1]))
        return "a plot's region needs --plot";
    if (!options->plot.path && options->plot.keep_order)
        return "--plot-keep-order needs --plot";
    if (strcmp(options->inputs[0], "-") == 0 && strcmp(options->inputs[1], "-") == 0)
        return "only one of A and B can be standard input";
    return NULL;
}

static char *find_input(const char *name)
{
    char *listed = must_format("input/%s.fasta", name);
    if (strcmp(name, "-") != 0 && access(name, F_OK) != 0 && access(listed, F_OK) == 0)
        return listed;
    free(listed);
    return must_strdup(name);
}

static unsigned usable_cpus(void)
{
    CpuSet allowed = {0};
    sched_getaffinity(0, sizeof allowed, (cpu_set_t *)&allowed);
    return (unsigned)larger(1, (uint64_t)cpuset_count(&allowed));
}

static char *default_output(const CompareOptions *options)
{
    const Query *query = &options->query;
    char shifts[8] = "0", shard[32] = "";
    if (query->shifts[0] != SHIFT_ALL)
        text_format(shifts, sizeof shifts, "%d%d", query->shifts[0], query->shifts[1]);
    if (query->shard_count > 1)
        text_format(shard, sizeof shard, "_%uof%u", query->shard + 1, query->shard_count);
    char *a = fasta_title(options->inputs[0]), *b = fasta_title(options->inputs[1]);
    char *name = must_format("mp_%s_vs_%s_%u_%u_%s_%g_%s%s.%s", b, a, options->threads,
                             query->min_length, shifts, query->identity / 100.0,
                             mode_names[query->mode], shard, format_names[options->format]);
    free(a);
    free(b);
    return name;
}

bool options_parse(CompareOptions *options, int argc, char **argv, Error *error)
{
    *options = (CompareOptions){.query = pipeline_default_query(), .threads = usable_cpus()};
    char version[128];
    OptionTable table = {
        .command = "cmp_mp",
        .usage = "Usage: cmp_mp [OPTIONS] A B\n"
                 "Finds every maximal exact match between two FASTA files, on both strands.\n"
                 "A and B are paths (plain or gzip), - for standard input, or the NAME of\n"
                 "input/NAME.fasta.\n\n",
        .version = text_format(version, sizeof version, "cmp_mp (%s) %s, using %s", PACKAGE_NAME,
                               PACKAGE_VERSION, options->query.kernels->name),
        .rows = rows,
        .count = COUNT_OF(rows)};
    if (!option_table_parse(&table, options, argc, argv, error))
        return false;
    if (argc - optind != 2)
        return error_set(error, "give two sequence files, A and B; see cmp_mp --help");
    if (options->one_thread)
        options->threads = 1;
    for (int i = 0; i < 2; i++)
        options->inputs[i] = find_input(argv[optind + i]);
    options->plot.mode = mode_names[options->query.mode];
    options->output =
        options->named_output ? must_strdup(options->named_output) : default_output(options);
    const char *conflict = find_conflict(options);
    return !conflict || error_set(error, "%s", conflict);
}

void options_free(CompareOptions *options)
{
    free(options->inputs[0]);
    free(options->inputs[1]);
    free(options->output);
}

#include "compare/options.h"

#include <getopt.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "base/cpuset.h"
#include "base/text.h"
#include "compare/comparison.h"
#include "compare/read/fasta.h"

const char options_help[] =
    "Usage: cmp_mp [OPTIONS] A B\n"
    "Finds every maximal exact match between two FASTA files, on both strands.\n"
    "A and B are paths (plain or gzip), - for standard input, or the NAME of\n"
    "input/NAME.fasta.\n"
    "\n"
    "  -l, --min-length N     shortest match, 4 or more (20); codons in codon modes\n"
    "  -j, --threads N        threads (one for each CPU); -T is -j 1\n"
    "  -s, --silent           no progress bar or summary\n"
    "  -o, --output FILE      - is standard output (mp_B_vs_A_J_L_0_100_nuc.csv)\n"
    "      --format FORMAT    csv (the default); tsv: a table, best match first; paf;\n"
    "                         mummer, mummer-c (for mummerplot), mummer-3 (for mgaps)\n"
    "      --unique           only matches that occur once in each, as mummer -mum\n"
    "      --engine ENGINE    index, vector or byte (index); the result is the same\n"
    "      --shard I/N        part I of N, from 1\n"
    "      --max-matches N    give up rather than find more (1000000000)\n"
    "      --passes N         repeat the search, as a workload; write it once\n"
    "      --plot FILE        also draw a dot plot, as .jpg or .svg\n"
    "      --plot-region-a FROM-TO, --plot-region-b FROM-TO   zoom it\n"
    "      --plot-keep-order  do not order and orient a draft's contigs in it\n"
    "\n"
    "The mimicry search:\n"
    "      --mode MODE        nuc: bases (the default); aa: translated, or protein;\n"
    "                         pos1, pos2: codons by their first or second base\n"
    "      --type-a TYPE, --type-b TYPE   dna or protein, if the guess is wrong\n"
    "      --mask             leave out low-complexity and lower-case sequence\n"
    "      --shift I,J        one reading frame of A and of B, each 0 to 2 (all)\n"
    "      --residues LETTERS in pos1 and pos2, these match only themselves: 'M*R'\n"
    "      --min-identity PCT extend matches across substitutions, 50 to 100\n"
    "      --chain GAP        join matches up to GAP apart, and list the edits\n"
    "      --exclude-nested   drop matches inside a longer one's rectangle\n"
    "\n"
    "  -h, --help; -V, --version\n";

enum {
    FORMAT = 256,
    ENGINE,
    SHARD,
    PASSES,
    MAX_MATCHES,
    PLOT,
    PLOT_KEEP_ORDER,
    REGION_A,
    REGION_B,
    MODE,
    SHIFT,
    RESIDUES,
    IDENTITY,
    CHAIN,
    NESTED,
    UNIQUE,
    MASK,
    TYPE_A,
    TYPE_B,
};

static const struct option long_options[] = {
    {"min-length", required_argument, NULL, 'l'},
    {"threads", required_argument, NULL, 'j'},
    {"silent", no_argument, NULL, 's'},
    {"output", required_argument, NULL, 'o'},
    {"format", required_argument, NULL, FORMAT},
    {"engine", required_argument, NULL, ENGINE},
    {"shard", required_argument, NULL, SHARD},
    {"passes", required_argument, NULL, PASSES},
    {"max-matches", required_argument, NULL, MAX_MATCHES},
    {"plot", required_argument, NULL, PLOT},
    {"plot-keep-order", no_argument, NULL, PLOT_KEEP_ORDER},
    {"plot-region-a", required_argument, NULL, REGION_A},
    {"plot-region-b", required_argument, NULL, REGION_B},
    {"mode", required_argument, NULL, MODE},
    {"shift", required_argument, NULL, SHIFT},
    {"residues", required_argument, NULL, RESIDUES},
    {"min-identity", required_argument, NULL, IDENTITY},
    {"chain", required_argument, NULL, CHAIN},
    {"exclude-nested", no_argument, NULL, NESTED},
    {"unique", no_argument, NULL, UNIQUE},
    {"mask", no_argument, NULL, MASK},
    {"type-a", required_argument, NULL, TYPE_A},
    {"type-b", required_argument, NULL, TYPE_B},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

static const char *const mode_names[] = {"nuc", "aa", "pos1", "pos2", NULL};
static const char *const type_names[] = {"auto", "dna", "protein", NULL};
static const char *const engine_names[] = {"index", "vector", "byte", NULL};
static const Engine *const engines[] = {&engine_index, &engine_vector, &engine_byte};

static bool read_choice(const char *option, const char *const *names, uint32_t *choice,
                        Error *error)
{
    char list[64] = "";
    for (uint32_t i = 0; names[i]; i++) {
        if (strcmp(optarg, names[i]) == 0) {
            *choice = i;
            return true;
        }
        text_append(list, sizeof list, "%s%s", !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
    }
    return error_set(error, "%s takes %s, not '%s'", option, list, optarg);
}

static bool read_number(const char *option, uint32_t low, uint32_t high, uint32_t *number,
                        Error *error)
{
    long long value;
    if (!number_parse(optarg, low, high, &value))
        return error_set(error, "%s takes a whole number from %u to %u, not '%s'", option, low,
                         high, optarg);
    *number = (uint32_t)value;
    return true;
}

static bool read_two(char separator, long long low, long long high, long long values[2])
{
    char first[NUMBER_TEXT_MAX];
    const char *middle = strchr(optarg, separator);
    return middle &&
           number_parse(text_format(first, sizeof first, "%.*s", (int)(middle - optarg), optarg),
                        low, high, &values[0]) &&
           number_parse(middle + 1, low, high, &values[1]);
}

static bool read_identity(Query *query, Error *error)
{
    char *end;
    double percent = strtod(optarg, &end);
    if (!(percent >= 50 && percent <= 100) || (*end && strcmp(end, "%") != 0))
        return error_set(error, "--min-identity takes a percentage from 50 to 100, not '%s'",
                         optarg);
    query->identity = (unsigned)(percent * 100 + 0.999);
    return true;
}

static bool read_query_option(Query *query, int option, Error *error)
{
    uint32_t value = 0;
    long long two[2];
    bool good;
    switch (option) {
    case 'l':
        return read_number("-l", 4, 1000000000, &query->min_length, error);
    case PASSES:
        return read_number("--passes", 1, 1000000, &query->passes, error);
    case MAX_MATCHES:
        if (!number_parse(optarg, 1, LLONG_MAX, &two[0]))
            return error_set(error, "--max-matches takes a whole number from 1, not '%s'", optarg);
        query->match_limit = (uint64_t)two[0];
        return true;
    case IDENTITY:
        return read_identity(query, error);
    case RESIDUES:
        return alphabet_parse_residues(optarg, &query->residues) ||
               error_set(error, "--residues takes amino acids' letters, and * for stop, not '%s'",
                         optarg);
    case ENGINE:
        good = read_choice("--engine", engine_names, &value, error);
        query->engine = engines[value];
        return good;
    case MODE:
        good = read_choice("--mode", mode_names, &value, error);
        query->mode = (Mode)value;
        return good;
    case TYPE_A:
    case TYPE_B:
        good = read_choice(option == TYPE_A ? "--type-a" : "--type-b", type_names, &value, error);
        query->input_types[option - TYPE_A] = (InputType)value;
        return good;
    case CHAIN:
        good = read_number("--chain", 0, CHAIN_GAP_LIMIT, &value, error);
        query->chain_gap = (int)value;
        return good;
    case SHIFT:
        if (!read_two(',', 0, 2, two))
            return error_set(error, "--shift takes I,J, each 0, 1 or 2, not '%s'", optarg);
        query->shifts[0] = (int)two[0];
        query->shifts[1] = (int)two[1];
        return true;
    case SHARD:
        if (!read_two('/', 1, 1000000, two) || two[0] > two[1])
            return error_set(error, "--shard takes I/N, with I from 1 to N, not '%s'", optarg);
        query->shard = (uint32_t)two[0] - 1;
        query->shard_count = (uint32_t)two[1];
        return true;
    case UNIQUE:
        return query->unique = true;
    case MASK:
        return query->mask = true;
    default:
        return query->exclude_nested = true;
    }
}

static bool is_plot_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".jpg") == 0 || strcasecmp(dot, ".jpeg") == 0 ||
                   strcasecmp(dot, ".svg") == 0);
}

static bool read_option(CompareOptions *options, int option, Error *error)
{
    uint32_t value = 0;
    long long two[2];
    bool good;
    switch (option) {
    case 'j':
        return read_number("-j", 1, CPU_LIMIT, &options->threads, error);
    case 's':
        return options->quiet = true;
    case 'h':
        return options->help = true;
    case 'V':
        return options->version = true;
    case 'o':
        free(options->output);
        options->output = must_strdup(optarg);
        return options->output_was_named = true;
    case FORMAT:
        good = read_choice("--format", format_names, &value, error);
        options->format = (Format)value;
        return good;
    case PLOT_KEEP_ORDER:
        options->plot.keep_order = true;
        return true;
    case PLOT:
        options->plot.path = optarg;
        return is_plot_name(optarg) ||
               error_set(error, "--plot takes a .jpg or .svg file, not '%s'", optarg);
    case REGION_A:
    case REGION_B:
        options->plot.regions[option - REGION_A] = optarg;
        return number_parse_span(optarg, SEQUENCE_LIMIT, &two[0], &two[1]) ||
               error_set(error, "a plot's region is FROM-TO, counted from 1, not '%s'", optarg);
    default:
        return read_query_option(&options->query, option, error);
    }
}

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
    *options = (CompareOptions){.query = comparison_default_query(), .threads = usable_cpus()};
    bool one_thread = false;
    for (int option; (option = getopt_long(argc, argv, ":l:j:so:ThV", long_options, NULL)) != -1;) {
        if (option == ':')
            return error_set(error, "%s needs a value", argv[optind - 1]);
        if (option == '?' && optopt > 0 && optopt < FORMAT)
            return error_set(error, "unknown option -%c", optopt);
        if (option == '?')
            return error_set(error, "unknown option %s", argv[optind - 1]);
        if (option == 'T')
            one_thread = true;
        else if (!read_option(options, option, error))
            return false;
    }
    if (options->help || options->version)
        return true;
    if (argc - optind != 2)
        return error_set(error, "give two sequence files, A and B");
    if (one_thread)
        options->threads = 1;
    for (int i = 0; i < 2; i++)
        options->inputs[i] = find_input(argv[optind + i]);
    options->plot.mode = mode_names[options->query.mode];
    if (!options->output)
        options->output = default_output(options);
    const char *conflict = find_conflict(options);
    return !conflict || error_set(error, "%s", conflict);
}

void options_free(CompareOptions *options)
{
    free(options->inputs[0]);
    free(options->inputs[1]);
    free(options->output);
}

#include "model/dimension.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/choice.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/secrets.h"
#include "base/text.h"
#include "model/metric.h"
#include "model/setting.h"

#define AT(field) .offset = offsetof(Setting, field)
#define WORDS(...)                                                                                 \
    .words = (const char *const[]){__VA_ARGS__},                                                   \
    .most = COUNT_OF(((const char *[]){__VA_ARGS__})) - 1

static bool parse_frequency(const char *text, int *khz, Error *error)
{
    static const struct {
        const char *name;
        double khz;
    } units[] = {{"GHz", 1e6}, {"MHz", 1e3}, {"kHz", 1}};
    char *unit;
    double number = strtod(text, &unit);
    *khz = 0;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        double rounded = round(number * units[i].khz);
        if (strcasecmp(unit + strspn(unit, " "), units[i].name) == 0 && rounded >= 1 &&
            rounded <= 1e8)
            *khz = (int)rounded;
    }
    return *khz || strcmp(text, "none") == 0 ||
           error_set(error, "\"%s\" is not a frequency such as 3.05GHz or 2200MHz, or none", text);
}

static DimensionInfo dimensions[DIMENSION_LIMIT] = {
    [DIMENSION_SMT] = {"smt", "smt", "SMT", "SMT level",
                       "threads per core, or all (default: as the machine is)", AT(smt),
                       APPLY_TO_MACHINE, .most = 1 << (SMT_MODES - 1), .before = "SMT",
                       .zero_phrase = "mixed SMT"},
    [DIMENSION_METHOD] = {"smt-method", "smt_method", "METHOD", "Method",
                          "affinity confines only the job (default); hotplug changes the whole "
                          "machine",
                          AT(method), APPLY_TO_MACHINE, WORDS("affinity", "hotplug"),
                          .before = "by ", .named_only_if_varied = true},
    [DIMENSION_THREADS] = {"threads", "threads", "THREADS", "Threads",
                           "replaces {threads} in COMMAND, and sets SMTMON_THREADS and "
                           "OMP_NUM_THREADS (default: one per hardware thread in use)",
                           AT(threads), APPLY_TO_COMMAND, .most = THREADS_LIMIT, .after = " thread",
                           .plural = true, .zero_phrase = "any threads"},
    [DIMENSION_PIN] = {"pin", "pin", "PIN", "Placement",
                       "none (default), spread over cores, or compact", AT(pin), APPLY_TO_CPUS,
                       WORDS("none", "spread", "compact"), .zero_phrase = "not pinned"},
    [DIMENSION_MAX_FREQ] = {"max-freq", "max_freq_khz", "CAP GHz", "Frequency cap (GHz)",
                            "frequency caps, such as 3.05GHz,none", AT(max_freq_khz),
                            APPLY_TO_MACHINE, .unit = 1e-6, .parse = parse_frequency,
                            .downwards = true, .after = " GHz cap", .zero_phrase = "no cap"},
};

typedef struct {
    char *text;
    int value;
} ParamWord;

/* The values that each param has been given so far. */
static struct ParamValues {
    const char **words; /* as shown and recorded: without secrets */
    const char **given; /* as the job gets them */
    double *numbers;    /* NAN for a word that is no number */
    void *by_text;      /* a tree of ParamWord */
    bool any_word;
} param_values[PARAMS_LIMIT];

static int count = DIMENSION_FIRST_PARAM;

static struct ParamValues *values_of(Dimension dimension)
{
    return dimension < DIMENSION_FIRST_PARAM ? NULL
                                             : &param_values[dimension - DIMENSION_FIRST_PARAM];
}

int dimension_count(void)
{
    return count;
}

const DimensionInfo *dimension_info(Dimension dimension)
{
    return &dimensions[dimension];
}

Dimension dimension_in_sort_order(int place)
{
    if (place < DIMENSION_FIRST_PARAM - 1)
        return place + (place >= DIMENSION_THREADS);
    place -= DIMENSION_FIRST_PARAM - 1;
    for (int numeric = 0; numeric < 2; numeric++)
        for (int param = DIMENSION_FIRST_PARAM; param < count; param++)
            if (dimension_is_numeric(param) == numeric && place-- == 0)
                return param;
    return DIMENSION_THREADS;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(((const ParamWord *)left)->text, ((const ParamWord *)right)->text);
}

static const ParamWord *find_word(struct ParamValues *values, const char *text)
{
    ParamWord **found = tfind(&(ParamWord){(char *)text, 0}, &values->by_text, by_text);
    return found ? *found : NULL;
}

/* Returns the copy of `text` that it keeps. */
static const char *remember_word(struct ParamValues *values, const char *text, int value)
{
    ParamWord *word = must_calloc(1, sizeof *word);
    *word = (ParamWord){must_strdup(text), value};
    tsearch(word, &values->by_text, by_text);
    return word->text;
}

/* A value is also known by its masked text, which is what --resume reads. Values that differ only
 * in the masked part are shown whole: what a sweep varies is a setting, not a secret. */
static void hide_secret(struct ParamValues *values, int value)
{
    char *masked = secrets_mask(values->given[value]);
    const ParamWord *same = find_word(values, masked);
    if (same)
        values->words[same->value] = values->given[same->value];
    else
        values->words[value] = remember_word(values, masked, value);
    free(masked);
}

static int add_param_word(Dimension dimension, const char *text)
{
    struct ParamValues *values = values_of(dimension);
    int value = ++dimensions[dimension].most;
    values->words = must_realloc(values->words, (size_t)value + 1, sizeof *values->words);
    values->given = must_realloc(values->given, (size_t)value + 1, sizeof *values->given);
    values->numbers = must_realloc(values->numbers, (size_t)value + 1, sizeof *values->numbers);
    values->words[value] = values->given[value] = remember_word(values, text, value);
    if (!number_parse_real(text, &values->numbers[value])) {
        values->numbers[value] = NAN;
        values->any_word |= *text != '\0';
        hide_secret(values, value);
    }
    dimensions[dimension].words = values->words;
    return value;
}

bool dimension_add_param(const char *name, Dimension *dimension, Error *error)
{
    for (*dimension = DIMENSION_FIRST_PARAM; (int)*dimension < count; ++*dimension)
        if (strcasecmp(dimensions[*dimension].name, name) == 0)
            return true;
    if (!choice_check_name(name, error))
        return false;
    if (count == DIMENSION_LIMIT)
        return error_set(error, "the limit is %d params", PARAMS_LIMIT);
    const char *kept = must_strdup(name);
    dimensions[count++] = (DimensionInfo){
        kept,
        must_format(PARAM_COLUMN_PREFIX "%s", name),
        kept,
        kept,
        .offset = offsetof(Setting, params) + sizeof(int) * (*dimension - DIMENSION_FIRST_PARAM),
        .application = APPLY_TO_COMMAND,
        .most = -1,
        .before = must_format("%s=", name),
    };
    add_param_word(*dimension, "");
    return true;
}

static bool parse_param(Dimension dimension, const char *text, int *value, Error *error)
{
    const ParamWord *known = find_word(values_of(dimension), text);
    if (!known && dimensions[dimension].most == PARAM_VALUES_LIMIT)
        return error_set(error, "%s has more than %d values", dimensions[dimension].name,
                         PARAM_VALUES_LIMIT);
    *value = known ? known->value : add_param_word(dimension, text);
    return true;
}

bool dimension_parse(Dimension dimension, const char *text, int *value, Error *error)
{
    const DimensionInfo *info = &dimensions[dimension];
    if (values_of(dimension))
        return parse_param(dimension, text, value, error);
    if (info->parse)
        return info->parse(text, value, error);
    if (info->words)
        return choice_among(text, info->words, info->most + 1, value, error);
    long long number;
    if (!number_parse(text, 1, info->most, &number))
        return error_set(error, "\"%s\" is not a number from 1 to %d", text, info->most);
    *value = (int)number;
    return true;
}

bool dimension_is_numeric(Dimension dimension)
{
    return values_of(dimension) ? !values_of(dimension)->any_word : !dimensions[dimension].words;
}

double dimension_number(Dimension dimension, int value)
{
    const DimensionInfo *info = &dimensions[dimension];
    if (values_of(dimension))
        return values_of(dimension)->numbers[value];
    return info->words || !value ? NAN : value * (info->unit ? info->unit : 1);
}

int dimension_compare(Dimension dimension, int a, int b)
{
    if (a == b)
        return 0;
    if (!dimension_is_numeric(dimension))
        return a < b ? -1 : 1;
    /* "None" ranks above every number: no cap is the highest, and an unknown level comes last. */
    double first = a ? dimension_number(dimension, a) : INFINITY;
    double second = b ? dimension_number(dimension, b) : INFINITY;
    bool lower = first == second ? a < b : first < second;
    return lower != dimensions[dimension].downwards ? -1 : 1;
}

const char *dimension_text(Dimension dimension, int value, char buffer[DIMENSION_TEXT_MAX])
{
    if (dimensions[dimension].words)
        return dimensions[dimension].words[value];
    return value ? text_format(buffer, DIMENSION_TEXT_MAX, "%.10g",
                               dimension_number(dimension, value))
                 : "";
}

const char *dimension_text_for_job(Dimension dimension, int value, char buffer[DIMENSION_TEXT_MAX])
{
    return values_of(dimension) ? values_of(dimension)->given[value]
                                : dimension_text(dimension, value, buffer);
}

void dimension_append_phrase(Dimension dimension, int value, char *text, size_t size)
{
    const DimensionInfo *info = &dimensions[dimension];
    char buffer[DIMENSION_TEXT_MAX];
    if (!value && info->zero_phrase)
        text_append(text, size, "%s", info->zero_phrase);
    else
        text_append(text, size, "%s%s%s%s", info->before ? info->before : "",
                    dimension_text(dimension, value, buffer), info->after ? info->after : "",
                    info->plural && value > 1 ? "s" : "");
}

#include "base/option_table.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

enum { FIRST_ROW = 256, VERSION_OPTION = FIRST_ROW - 1, HELP_COLUMN = 21, HELP_WIDTH = 80 };

bool option_flag(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)value, (void)row, (void)error;
    return *(bool *)field = true;
}

bool option_text(void *field, char *value, const OptionRow *row, Error *error)
{
    *(const char **)field = value;
    return *value || error_set(error, "%s is empty", row->argument);
}

bool option_int(void *field, char *value, const OptionRow *row, Error *error)
{
    long long number;
    if (!number_parse(value, row->low, row->high, &number))
        return error_set(error, "\"%s\" is not a whole number from %d to %d", value, row->low,
                         row->high);
    *(int *)field = (int)number;
    return true;
}

bool option_real(void *field, char *value, const OptionRow *row, Error *error)
{
    double *number = field;
    return (number_parse_real(value, number) && *number >= row->low && *number <= row->high) ||
           error_set(error, "\"%s\" is not a number from %d to %d", value, row->low, row->high);
}

bool option_percent(void *field, char *value, const OptionRow *row, Error *error)
{
    size_t length = strlen(value);
    if (length > 1 && value[length - 1] == '%')
        value[length - 1] = '\0';
    return option_real(field, value, row, error);
}

bool option_seconds(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row;
    return number_parse_duration(value, field) ||
           error_set(error, "\"%s\" is not a time such as 30, 0.5s, 10m or 2h", value);
}

bool option_joined(void *field, char *value, const OptionRow *row, Error *error)
{
    (void)row, (void)error;
    char *before = *(char **)field;
    *(char **)field = before && *before ? must_format("%s,%s", before, value) : must_strdup(value);
    free(before);
    return true;
}

static void print_row(const OptionRow *row)
{
    int column =
        row->letter ? printf("  -%c, --%s", row->letter, row->name) : printf("  --%s", row->name);
    if (row->argument)
        column += printf(" %s", row->argument);
    if (column > HELP_COLUMN - 2)
        column = HELP_WIDTH;
    for (const char *word = row->help; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (column + 1 + length > HELP_WIDTH)
            column = printf("\n") - 1;
        column +=
            printf("%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "", length, word);
        word += length;
    }
    putchar('\n');
}

static _Noreturn void print_help(const OptionTable *table)
{
    fputs(table->usage, stdout);
    for (size_t i = 0; i < table->count; i++) {
        const OptionRow *row = &table->rows[i];
        if (row->scope & table->scope_not_in_help)
            continue;
        if (!row->name)
            printf("\n%s\n", row->help);
        else if (row->help)
            print_row(row);
    }
    printf("  -h, --help; --version\n%s", table->epilogue ? table->epilogue : "");
    exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* The caller frees the result. */
static struct option *list_for_getopt(const OptionTable *table, char *letters, size_t size)
{
    struct option *known = must_calloc(table->count + 3, sizeof *known), *next = known;
    text_format(letters, size, "%sh%s", table->stops_at_word ? "+" : "", table->version ? "V" : "");
    *next++ = (struct option){"help", no_argument, NULL, 'h'};
    *next++ = (struct option){"version", no_argument, NULL, VERSION_OPTION};
    for (size_t i = 0; i < table->count; i++) {
        const OptionRow *row = &table->rows[i];
        if (row->name)
            *next++ = (struct option){row->name, row->argument != NULL, NULL, FIRST_ROW + (int)i};
        if (row->letter)
            text_append(letters, size, "%c%s", row->letter, row->argument ? ":" : "");
    }
    return known;
}

static bool take(const OptionTable *table, void *options, int found, Error *error)
{
    if (found == 'h')
        print_help(table);
    if (found == VERSION_OPTION || (table->version && found == 'V'))
        exit(puts(table->version ? table->version : PACKAGE_STRING) == EOF);
    for (size_t i = 0; i < table->count; i++) {
        const OptionRow *row = &table->rows[i];
        if (found != row->letter && found != FIRST_ROW + (int)i)
            continue;
        if (row->scope && !(row->scope & table->scope))
            return error_set(error, "--%s does not go with %s", row->name, table->command);
        return row->set((char *)options + row->offset, optarg, row, error) ||
               error_set(error, "--%s: %s", row->name, error->message);
    }
    return error_set(error, "see %s --help", table->command);
}

bool option_table_parse(const OptionTable *table, void *options, int argc, char **argv,
                        Error *error)
{
    char letters[64];
    struct option *known = list_for_getopt(table, letters, sizeof letters);
    bool ok = true;
    for (int found; ok && (found = getopt_long(argc, argv, letters, known, NULL)) != -1;)
        ok = take(table, options, found, error);
    free(known);
    if (ok && table->takes_no_words && optind < argc)
        return error_set(error, "%s does not take \"%s\"", table->command, argv[optind]);
    return ok;
}

/* A command's options as a table, from which both the parser and the help work. */
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct OptionRow OptionRow;
/* `field` lies `row->offset` bytes into the command's options. `value` is NULL for a flag. */
typedef bool OptionSetter(void *field, char *value, const OptionRow *row, Error *error);

struct OptionRow {
    const char *name;     /* NULL for a heading in the help */
    const char *argument; /* its name in the help; NULL for a flag */
    const char *help;     /* NULL keeps it out of the help */
    OptionSetter *set;
    size_t offset;
    int low, high; /* for option_int, and free for other setters */
    char letter;
    unsigned scope; /* the command's own bits, for the uses that accept it; 0 for all */
};

OptionSetter option_flag;    /* bool */
OptionSetter option_text;    /* const char *, not empty */
OptionSetter option_int;     /* int, from low to high */
OptionSetter option_real;    /* double, from low to high */
OptionSetter option_percent; /* the same; a % may follow */
OptionSetter option_seconds; /* double; also 90s, 10m or 2h */
/* char *, which the caller frees. Each use adds to it, with a comma between. */
OptionSetter option_joined;

typedef struct {
    const char *command; /* as in "smtmon report" */
    const char *usage;   /* comes before the options in the help */
    const char *epilogue;
    const OptionRow *rows;
    size_t count;
    unsigned scope;             /* of this use */
    unsigned scope_not_in_help; /* the help leaves out the rows that have one of these bits */
    bool takes_no_words;        /* only options */
    bool stops_at_word;         /* the first word that is no option ends the options */
    const char *version;        /* for --version and -V; NULL gives the package's name */
} OptionTable;

/* Leaves `optind` at the first word that is no option. Answers --help and --version, and exits. */
bool option_table_parse(const OptionTable *table, void *options, int argc, char **argv,
                        Error *error);

#include "dots/dot_mode.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static const DotMode modes[] = {
    {"nuc", "Mode nuc: bases", "bases", false, false},
    {"aa", "Mode aa: amino acids", "amino acids", true, true},
    {"pos1", "Mode pos1: codons by their first base", "codons", true, false},
    {"pos2", "Mode pos2: codons by their second base", "codons", true, false},
};
static const DotMode some_codon_mode = {"", "Mode aa, pos1 or pos2: codons", "codons", true, false};

const DotMode *dot_mode_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (strcmp(modes[i].name, name) == 0)
            return &modes[i];
    return NULL;
}

const DotMode *dot_mode_in_file_name(const char *path)
{
    const char *name = basename(path);
    const DotMode *mode = NULL;
    if (strncmp(name, "mp_", 3) != 0)
        return NULL;
    /* The last one counts, because the inputs' names come first. */
    for (char word[8]; (name = strchr(name, '_'));) {
        name++;
        const DotMode *named =
            dot_mode_named(text_format(word, sizeof word, "%.*s", (int)strcspn(name, "_."), name));
        mode = named ? named : mode;
    }
    return mode;
}

const DotMode *dot_mode_shown(const ResultInfo *info)
{
    bool codons_a = info->in_codons[INPUT_A], codons_b = info->in_codons[INPUT_B];
    if (codons_a && codons_b)
        return &some_codon_mode;
    return dot_mode_named(codons_a || codons_b || info->has_peptides ? "aa" : "nuc");
}

#include "compare/summary.h"

#include <inttypes.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

void summary_say(const char *format, ...)
{
    Error line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.message, sizeof line.message, format, arguments);
    va_end(arguments);
    /* Only text beyond ASCII needs the locale, and loading it would be a tenth of a short run. */
    const char *rest = line.message;
    while (*rest && !(*rest & 0x80))
        rest++;
    if (*rest)
        setlocale(LC_CTYPE, "");
    error_print(&line, 0);
}

void summary_warn(const Pipeline *pipeline)
{
    for (int side = 0; side < 2; side++) {
        const Sequence *sequence = &pipeline->sequences[side];
        const char *repeated = sequence_repeated_name(sequence);
        if (repeated)
            summary_say("warning: %s has several records named %s", sequence->title, repeated);
    }
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void describe_input(const Pipeline *pipeline, int side)
{
    const Sequence *sequence = &pipeline->sequences[side];
    char masked[64] = "";
    if (pipeline->query->mask)
        text_format(masked, sizeof masked, " or soft-masked; %.1f%% masked as low complexity",
                    100 * pipeline->masked_shares[side]);
    summary_say("%s is %s: %" PRIu64 " %s in %" PRIu32 " record%s, %" PRIu64 " unknown%s",
                side ? "B" : "A", sequence->title, sequence->letters,
                sequence_is_protein(sequence) ? "residues" : "bases", sequence->record_count,
                plural(sequence->record_count), sequence->unknown_letters, masked);
}

static void compare_with_chance(const Pipeline *pipeline, Format format)
{
    const Chance *chance = &pipeline->chance;
    const Query *query = pipeline->query;
    uint64_t found = store_count(pipeline->store), low = complexity_tally_low(&pipeline->tally);
    char expected[NUMBER_TEXT_MAX];
    text_format(expected, sizeof expected, chance->expected >= 10 ? "%.0f" : "%.2g",
                chance->expected);
    bool filtered = query->unique || query->exclude_nested;
    summary_say("%" PRIu64 " found, %s expected by chance%s, %s%" PRIu64 " of low complexity",
                found, expected, filtered ? " before filtering" : "",
                complexity_tally_is_exact(&pipeline->tally) ? "" : "about ", low);
    if (!found || query->chain_gap != NO_CHAIN)
        return;
    if (format == FORMAT_TSV)
        summary_say("%" PRIu64 " stand%s out from chance, with an expectation under %g",
                    pipeline->unlikely, pipeline->unlikely == 1 ? "s" : "", CHANCE_UNLIKELY);
    else
        summary_say("lengths from %" PRIu32
                    " are unlikely by chance, low complexity aside; --format tsv ranks the matches",
                    chance->unlikely_length);
}

static void count_edits(const Pipeline *pipeline, Format format)
{
    const ChainTotals *totals = &pipeline->chains;
    const uint64_t *edits = totals->edits;
    summary_say("%" PRIu64 " substitution%s, %" PRIu64 " insertion%s and %" PRIu64
                " deletion%s in %" PRIu64 " one-to-one chain%s",
                edits[STEP_SUBSTITUTION], plural(edits[STEP_SUBSTITUTION]), edits[STEP_INSERTION],
                plural(edits[STEP_INSERTION]), edits[STEP_DELETION], plural(edits[STEP_DELETION]),
                totals->one_to_one, plural(totals->one_to_one));
    if (format == FORMAT_CSV && pipeline->sequences[0].record_count > 1)
        summary_say("positions run through A's records end to end; --format tsv names the records");
}

void summary_print(const Pipeline *pipeline, Format format, const char *output)
{
    describe_input(pipeline, 0);
    describe_input(pipeline, 1);
    uint64_t count = store_count(pipeline->store);
    summary_say("%" PRIu64 " match%s, longest %" PRIu32 ", written to %s", count,
                count == 1 ? "" : "es", store_longest(pipeline->store),
                strcmp(output, "-") == 0 ? "standard output" : output);
    compare_with_chance(pipeline, format);
    if (pipeline->query->chain_gap != NO_CHAIN)
        count_edits(pipeline, format);
}

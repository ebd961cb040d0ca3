#include "compare/search/covered.h"

#include "base/memory.h"
#include "compare/search/inexact.h"
#include "compare/search/tandem.h"

enum { PERIOD_LIMIT = 4096, KEPT_LIMIT = 1 << 20 };

/* Whether y reads the same around two rows. */
static bool rows_are_alike(const MatchSearch *search, uint64_t earlier, uint64_t row,
                           uint64_t reach)
{
    return row - earlier - 1 < PERIOD_LIMIT && earlier >= reach &&
           packed_common_after(&search->y, earlier - reach, &search->y, row - reach, 2 * reach) ==
               2 * reach;
}

/* How many of the next entries are the first one again, in later periods of a repeat in x. */
static size_t count_copies(const Crowd *crowd, const uint64_t *entries, size_t count,
                           uint64_t reach)
{
    /* The choice of columns for the table repeats after x_step periods, so check that many. */
    size_t checked = crowd->plan.x_step;
    if (count <= checked)
        return 0;
    uint64_t column = entries[0] & low_bits(crowd->column_bits), period = entries[1] - entries[0];
    if (period > PERIOD_LIMIT || column < reach)
        return 0;
    for (size_t k = 1; k < checked; k++)
        if (entries[k + 1] - entries[k] != period)
            return 0;
    uint64_t length = tandem_repeat_in_x(crowd->search, column - reach + period, period);
    return smaller(count - 1, minus(length + period, 2 * reach) / period);
}

static void keep(Coverings *memory, uint64_t entry)
{
    if (memory->kept_count == memory->kept_room) {
        memory->kept_room = larger(1024, 2 * memory->kept_room);
        memory->kept = must_realloc(memory->kept, memory->kept_room, sizeof entry);
    }
    memory->kept[memory->kept_count++] = entry;
}

const uint64_t *covered_drop(const Crowd *crowd, Coverings *memory, uint64_t row,
                             const uint64_t *entries, size_t *count)
{
    const MatchSearch *search = crowd->search;
    if (memory->kept_count > KEPT_LIMIT) {
        memset(memory->answers, 0, sizeof memory->answers);
        memory->kept_count = 0;
    }
    /* The sampling of a column depends on the symbols up to a stride and a seed further on. */
    uint64_t reach = inexact_covering_reach(search->query) + search->stride;
    GroupAnswer *answer = &memory->answers[entries[0] * HASH_FACTOR >> (64 - ANSWER_BITS)];
    bool alike =
        answer->first_entry == entries[0] && rows_are_alike(search, answer->row, row, reach);
    if (!alike || !answer->reusable) {
        size_t first = memory->kept_count;
        for (size_t k = 0; k < *count; k++) {
            size_t copies = count_copies(crowd, entries + k, *count - k, reach);
            if ((alike || copies) &&
                inexact_is_covered(search, entries[k] & low_bits(crowd->column_bits), row))
                k += copies;
            else
                keep(memory, entries[k]);
        }
        *answer = (GroupAnswer){entries[0], row, (uint32_t)first,
                                (uint32_t)(memory->kept_count - first), alike};
        if (!alike)
            memory->kept_count = first;
    }
    answer->row = row;
    *count = answer->count;
    return memory->kept ? memory->kept + answer->first : entries;
}

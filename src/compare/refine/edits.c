/* An alignment is scored as it is walked. The score rises where over 75% of the bases, or half of
 * the residues, are equal. Where it falls far below its best, the sequences are unrelated. */
#include "compare/refine/edits.h"

enum {
    EQUAL_BASE = 3,
    EQUAL_RESIDUE = 9,
    SUBSTITUTION = -9,
    SHORTEST_GAP = -10,
    GAP_DOUBLING = -6,
    FALL_LIMIT = 60,
    EDIT_SUPPORT = 9,      /* what the score must gain beyond an edit, with no match to follow */
    UNKNOWN_REACH = 4,     /* a gap this near to an unknown symbol has no known length */
    FEW_SUBSTITUTIONS = 3, /* no deletion and insertion could cost less */
    SHORTEST_INVERSION = 8,
    WINDOW = 192, /* how much is aligned at a time, beyond a match */
};

static bool append(EditList *list, AlignStep step, Error *error)
{
    if (!pages_reserve(&list->memory, (list->count + 1) * sizeof step, error))
        return false;
    *edit_list_at(list, list->count++) = step;
    return true;
}

bool edits_along(const Pair *pair, Rectangle diagonal, EditList *list, Error *error)
{
    for (uint64_t i = 0; i < diagonal.a_length; i++) {
        i += packed_common_after(pair->a.text, diagonal.a + i, pair->b.text, diagonal.b + i,
                                 diagonal.a_length - i);
        AlignStep step = align_column(pair, diagonal.a + i, diagonal.b + i);
        if (i < diagonal.a_length && step.kind == STEP_SUBSTITUTION && !append(list, step, error))
            return false;
    }
    return true;
}

static bool is_near_unknown(const Packed *text, uint64_t start, uint64_t length)
{
    start -= UNKNOWN_REACH;
    length += 2 * UNKNOWN_REACH;
    return packed_common_after(text, start, text, start, length) < length;
}

/* A scaffold's run of N, or an alignment's dashes, stand for any number of symbols. */
static StepKind kind_of(const Pair *pair, AlignStep step)
{
    bool inserts = step.kind == STEP_INSERTION, deletes = step.kind == STEP_DELETION;
    bool vague =
        (inserts || deletes) && (is_near_unknown(pair->a.text, step.a, deletes ? step.length : 0) ||
                                 is_near_unknown(pair->b.text, step.b, inserts ? step.length : 0));
    return vague ? STEP_UNKNOWN : step.kind;
}

static int score_of(const Pair *pair, AlignStep step)
{
    switch (kind_of(pair, step)) {
    case STEP_EQUAL:
        return pair->alphabet.residues ? EQUAL_RESIDUE : EQUAL_BASE;
    case STEP_UNKNOWN:
        return 0;
    case STEP_SUBSTITUTION:
        return SUBSTITUTION;
    default:
        return SHORTEST_GAP + GAP_DOUBLING * ((int)bit_width(step.length) - 1);
    }
}

static AlignStep step_at(const Aligner *aligner, size_t index, bool forward)
{
    return aligner->steps[forward ? index : aligner->step_count - 1 - index];
}

static bool append_edits(const Aligner *aligner, size_t count, bool forward, EditList *list,
                         Error *error)
{
    for (size_t i = 0; i < count; i++) {
        AlignStep step = step_at(aligner, i, forward);
        if ((int)kind_of(aligner->pair, step) < EDIT_KINDS && !append(list, step, error))
            return false;
    }
    return true;
}

/* The matches on both sides vouch for one gap of any length, so the longest counts as a short one.
 */
static bool stays_similar(const Aligner *aligner)
{
    const AlignStep *steps = aligner->steps, *longest = steps;
    for (size_t i = 0; i < aligner->step_count; i++)
        longest = steps[i].length > longest->length ? &steps[i] : longest;
    int fall = 0;
    for (size_t i = 0; i < aligner->step_count && fall <= FALL_LIMIT; i++) {
        int score = score_of(aligner->pair, steps[i]);
        fall -= &steps[i] == longest && score < SHORTEST_GAP ? SHORTEST_GAP : score;
        fall = fall < 0 ? 0 : fall;
    }
    return fall <= FALL_LIMIT;
}

/* A short inversion would pass for a cluster of substitutions. */
static bool is_inverted(const Pair *pair, Rectangle gap)
{
    if (gap.a_length != gap.b_length || gap.a_length < SHORTEST_INVERSION || pair->a.unit != 1 ||
        pair->alphabet.residues)
        return false;
    uint64_t paired = 0;
    for (uint64_t i = 0; i < gap.a_length; i++)
        paired += (packed_symbol(pair->a.text, gap.a + i) ^ 2) ==
                  packed_symbol(pair->b.text, gap.b + gap.b_length - 1 - i);
    return paired * 10 >= gap.a_length * 9;
}

bool edits_between(Aligner *aligner, Rectangle gap, EditList *list, bool *bridged, Error *error)
{
    size_t before = list->count;
    *bridged = true;
    if (gap.a_length == gap.b_length) {
        if (!edits_along(aligner->pair, gap, list, error))
            return false;
        if (list->count - before <= FEW_SUBSTITUTIONS)
            return true;
        list->count = before;
    }
    if (!align(aligner, gap, error))
        return false;
    *bridged = stays_similar(aligner) && !is_inverted(aligner->pair, gap);
    return !*bridged || append_edits(aligner, aligner->step_count, true, list, error);
}

/* How many steps from one end of the alignment are borne out, and whether more may follow. */
static size_t count_supported(const Aligner *aligner, Extension how, bool *may_go_on)
{
    size_t supported = 0, count = 0;
    int gain = 0; /* since the last supported step */
    for (uint32_t run = 0;
         count < aligner->step_count && gain >= -FALL_LIMIT && run < how.stop_length;) {
        AlignStep step = step_at(aligner, count++, how.forward);
        gain += score_of(aligner->pair, step);
        run = step.kind == STEP_EQUAL ? run + 1 : 0;
        if (gain >= EDIT_SUPPORT || (run && count == supported + 1)) {
            supported = count;
            gain = 0;
        }
    }
    /* Nothing can follow the end of a record, so one substitution needs no support there. */
    if (how.ends_record && count == aligner->step_count && gain >= SUBSTITUTION)
        supported = count;
    *may_go_on = count == aligner->step_count && supported > WINDOW / 2;
    return supported;
}

static void reverse_from(EditList *list, size_t first)
{
    for (size_t end = list->count; first + 1 < end; first++, end--) {
        AlignStep step = *edit_list_at(list, first);
        *edit_list_at(list, first) = *edit_list_at(list, end - 1);
        *edit_list_at(list, end - 1) = step;
    }
}

/* The part of a rectangle that lies past so many symbols from the end where an extension begins. */
static Rectangle part_of(Rectangle room, bool forward, const uint64_t skipped[2], uint64_t a_length,
                         uint64_t b_length)
{
    return (Rectangle){room.a + (forward ? skipped[0] : room.a_length - skipped[0] - a_length),
                       room.b + (forward ? skipped[1] : room.b_length - skipped[1] - b_length),
                       a_length, b_length};
}

bool edits_beyond(Aligner *aligner, Rectangle *room, Extension how, EditList *list, Error *error)
{
    size_t first = list->count;
    uint64_t done[2] = {0, 0};
    for (bool may_go_on = true; may_go_on;) {
        uint64_t left = smaller(room->a_length - done[0], room->b_length - done[1]);
        uint64_t size = smaller(left, WINDOW);
        if (!align(aligner, part_of(*room, how.forward, done, size, size), error))
            return false;
        Extension window = {how.forward, how.ends_record && size == left, how.stop_length};
        size_t count = count_supported(aligner, window, &may_go_on);
        if (!append_edits(aligner, count, how.forward, list, error))
            return false;
        for (size_t i = 0; i < count; i++) {
            AlignStep step = step_at(aligner, i, how.forward);
            done[0] += step.kind == STEP_INSERTION ? 0 : step.length;
            done[1] += step.kind == STEP_DELETION ? 0 : step.length;
        }
    }
    if (!how.forward)
        reverse_from(list, first);
    *room = part_of(*room, how.forward, (uint64_t[2]){0, 0}, done[0], done[1]);
    return true;
}

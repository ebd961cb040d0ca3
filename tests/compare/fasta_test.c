/* Fuzzes the reader against a parser that takes one byte at a time. */
#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#include "compare/read/fasta.h"
#include "compare/read/fasta_block.h"
#include "tests/compare/harness.h"
#include "tests/unit.h"

/* A file as ">name:BASES" for each record; false if it is not nucleotide FASTA. */
static bool parse_slowly(const char *text, const char *end, Buffer *out)
{
    bool known = false;
    for (int64_t records = 0; text < end; text++) {
        char letter = (char)toupper((unsigned char)*text);
        if (letter == '>') {
            text += 1 + strspn(text + 1, " \t");
            size_t size = strcspn(text, " \t\r\n");
            buffer_add_char(out, '>');
            for (size_t i = 0; i < size; i++)
                buffer_add_char(out, iscntrl((unsigned char)text[i]) ? '_' : text[i]);
            records++;
            if (!size)
                buffer_add_number(out, "record_", records);
            buffer_add_char(out, ':');
        }
        if (letter == '>' || letter == ';') {
            text += (ptrdiff_t)strcspn(text, "\r\n") - 1;
        } else if (letter && strchr("ACGTU", letter)) {
            buffer_add_char(out, letter == 'U' ? 'T' : letter);
            known = true;
        } else if (letter && strchr("NRYSWKMBDHVX*-.?", letter)) {
            buffer_add_char(out, 'N');
        } else if (!letter || !strchr("0123456789 \t\r\n\f\x1a", letter)) {
            return false;
        }
    }
    return known;
}

static void spell_out(const Sequence *sequence, Buffer *out)
{
    uint64_t unknown = 0;
    for (uint32_t i = 0; i < sequence->record_count; i++) {
        buffer_add(out, ">");
        buffer_add(out, sequence_name(sequence, i));
        buffer_add(out, ":");
        const Record *record = sequence_record(sequence, i);
        for (uint64_t j = 0; j < record->length; j++) {
            unsigned symbol = packed_symbol(&sequence->text, record->start + j);
            buffer_add_char(out, symbol == SYMBOL_UNKNOWN ? 'N' : BASE_LETTERS[symbol]);
            unknown += symbol == SYMBOL_UNKNOWN;
        }
        assert_int_equal(packed_symbol(&sequence->text, record->start + record->length),
                         SYMBOL_UNKNOWN);
    }
    assert_int_equal(sequence->unknown_letters, unknown);
}

static void make_file(uint64_t *seed, size_t size, Buffer *text)
{
    static const char *const oddities[] = {
        "\n>name and more\n",
        ">glued\r\n",
        "\n> spaced\r",
        "\n>\n",
        "\n; a comment > 1\n",
        " 60 ",
        "nnNN",
        "RYKM",
        "-",
        "\t",
        "acgu",
        "\r\n",
        "\n\n",
        "\n>\033[2J\n",
    };
    unsigned width = random_below(seed, 4) ? 1 + random_below(seed, 130) : 1000000;
    unsigned rarity = 8U << random_below(seed, 16);
    buffer_add(text, ">first\n");
    for (unsigned column = 1; text->used < size; column++) {
        buffer_add_char(text, "ACGT"[random_below(seed, 4)]);
        if (column % width == 0)
            buffer_add_char(text, '\n');
        if (!random_below(seed, rarity))
            buffer_add(text, oddities[random_below(seed, COUNT_OF(oddities))]);
    }
    /* Damage, but none that makes a header as long as a block. */
    for (unsigned damage = size > FASTA_BLOCK ? 0 : random_below(seed, 3);
         damage-- && text->used > 7;)
        text->data[7 + random_below(seed, (unsigned)text->used - 7)] = (char)random_next(seed);
    *buffer_open(text, 1) = '\0';
}

static bool check_file(uint64_t seed, size_t size)
{
    Buffer text = {0}, expected = {0};
    make_file(&seed, size, &text);
    bool valid = parse_slowly(text.data, text.data + text.used, &expected);
    int fd;
    char *path = memory_file(text.data, text.used, &fd), *paths[] = {path, path};
    Pool *pool = pool_new(1 + random_below(&seed, 4), NULL);
    const Kernels *kernels = random_kernels(&seed);
    Sequence sequences[2];
    Error error;
    assert_int_equal(fasta_read_pair(sequences, paths, &(Query){.kernels = kernels}, pool, &error),
                     valid);
    for (int i = 0; i < 2; i++) {
        Buffer actual = {0};
        if (valid) {
            spell_out(&sequences[i], &actual);
            assert_int_equal(actual.used, expected.used);
            assert_memory_equal(actual.data, expected.data, actual.used);
        }
        free(actual.data);
        sequence_free(&sequences[i]);
    }
    pool_free(pool);
    close(fd);
    free(path);
    free(text.data);
    free(expected.data);
    return valid;
}

UNIT_TEST(small_and_damaged_files)
{
    enum { FILES = 1500 };
    unsigned valid = 0;
    for (unsigned i = 0; i < FILES; i++)
        valid += check_file(i, i);
    assert_in_range(valid, FILES / 4, 3 * FILES / 4);
}

UNIT_TEST(files_of_several_blocks)
{
    for (unsigned i = 0; i < 12; i++)
        assert_true(check_file(i, 2 * FASTA_BLOCK + i * 10007));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_and_damaged_files),
        cmocka_unit_test(files_of_several_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/compare/harness.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/unit.h"

unsigned random_below(uint64_t *seed, unsigned limit)
{
    return limit ? (unsigned)(random_next(seed) % limit) : 0;
}

const Kernels *random_kernels(uint64_t *seed)
{
    const Kernels *sets[KERNEL_SETS];
    return sets[random_below(seed, kernels_usable(sets))];
}

char *random_bases(uint64_t *seed, size_t length)
{
    char *bases = must_calloc(length + 1, 1);
    for (size_t i = 0; i < length; i++)
        bases[i] = "ACGT"[random_below(seed, 4)];
    return bases;
}

char complement_of(char base)
{
    const char *found = strchr("ACGT", base);
    return found ? "TGCA"[strlen("ACGT") - strlen(found)] : 'N';
}

static void copy_mutated(uint64_t *seed, char *out, size_t size, const char *source)
{
    size_t length = strlen(source), from = random_below(seed, (unsigned)length);
    bool reverse = random_below(seed, 2);
    unsigned rarity = 4U << random_below(seed, 10);
    for (size_t i = 0; i < size && from + i < length; i++)
        if (random_below(seed, rarity))
            out[i] = reverse ? complement_of(source[length - 1 - from - i]) : source[from + i];
}

static char *random_record(uint64_t *seed, size_t length, const Genome *relative)
{
    static const char *const units[] = {"A", "T", "AT", "CAG", "TTAGGG", "N"};
    char *record = random_bases(seed, length);
    for (size_t at = 0, size; at < length; at += size) {
        size = smaller(length - at, 1 + random_below(seed, (unsigned)smaller(length, 5000)));
        unsigned kind = random_below(seed, 8);
        if (kind == 0) {
            const char *unit = units[random_below(seed, COUNT_OF(units))];
            for (size_t i = 0; i < size; i++)
                record[at + i] = unit[i % strlen(unit)];
        } else if (kind == 1) {
            for (size_t period = 1 + random_below(seed, 70), i = period; i < size; i++)
                record[at + i] = record[at + i - period];
        } else if (kind == 2) {
            record[at] = 'N';
        } else if (relative) {
            copy_mutated(seed, record + at, size,
                         relative->records[random_below(seed, (unsigned)relative->count)]);
        }
    }
    return record;
}

Genome genome_random(uint64_t *seed, size_t length, const Genome *relative)
{
    Genome genome = {.count = 1 + (int)random_below(seed, GENOME_RECORDS)};
    /* The last record is the long one. The others may be empty. */
    for (int i = 0; i < genome.count; i++) {
        size_t size =
            i + 1 == genome.count ? length : random_below(seed, 3) * random_below(seed, 40);
        genome.records[i] = random_record(seed, size, relative);
    }
    genome.records[genome.count - 1][length / 2] = 'C';
    return genome;
}

void genome_free(Genome *genome)
{
    for (int i = 0; i < genome->count; i++)
        free(genome->records[i]);
}

Setup setup_default(void)
{
    return (Setup){pipeline_default_query(), 1, STORE_MEMORY_MATCHES};
}

char *memory_file(const char *text, size_t size, int *fd)
{
    *fd = memfd_create("input", 0);
    assert_true(file_write_all(*fd, text, size));
    return must_format("/proc/self/fd/%d", *fd);
}

static char *save_genome(const Genome *genome, int *fd)
{
    Buffer text = {0};
    for (int i = 0; i < genome->count; i++) {
        buffer_add_number(&text, ">r", i);
        buffer_add(&text, "\n");
        buffer_add(&text, genome->records[i]);
        buffer_add(&text, "\n");
    }
    char *path = memory_file(text.data, text.used, fd);
    free(text.data);
    return path;
}

static char *read_rows(int fd)
{
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    char *text = must_calloc(size + 1, 1);
    assert_int_equal(pread(fd, text, size, 0), size);
    char *rows = must_strdup(text + strcspn(text, "\n") + 1);
    free(text);
    return rows;
}

char *run_compare(const Genome *a, const Genome *b, Setup setup)
{
    int fds[2];
    char *paths[2] = {save_genome(a, &fds[0]), save_genome(b, &fds[1])};
    Pool *pool = pool_new(setup.threads, NULL);
    Pipeline pipeline;
    pipeline_init(&pipeline, &setup.query, pool, setup.memory_matches);
    Error error;
    int result = memfd_create("result", 0);
    if (!pipeline_read(&pipeline, paths, &error) || !pipeline_index(&pipeline, &error) ||
        !pipeline_search(&pipeline, &error) || !pipeline_refine(&pipeline, &error) ||
        !pipeline_write(&pipeline, (Destination){result, "result", FORMAT_CSV, false}, &error))
        fail_msg("%s", error.message);
    char *rows = read_rows(result);
    close(result);
    pipeline_free(&pipeline);
    pool_free(pool);
    for (int i = 0; i < 2; i++) {
        free(paths[i]);
        close(fds[i]);
    }
    return rows;
}

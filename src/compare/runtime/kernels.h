/* The inner loops that use vectors. They are compiled once for each instruction set. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    KERNEL_SLACK = 64, /* bytes that copy_bases may read and write past the end */
    SWEEP_ROWS = 64,
    SWEEP_COLUMNS = 2048,
    SWEEP_WORDS = SWEEP_COLUMNS / 64,
    KEY_NIBBLES = 4,
};

/* For each nibble of a 16-bit key and each value of it: the columns whose key has that value. */
typedef struct {
    _Alignas(64) uint64_t words[KEY_NIBBLES][16][SWEEP_WORDS];
} Bitmaps;

/* Each window of up to ANCHOR_WINDOW_LIMIT positions has one anchor: a position that is chosen from
 * the window's bases and the next ANCHOR_CONTEXT alone. So equal stretches of two texts have their
 * anchors in the same places. Neighbouring windows mostly share theirs. */
enum {
    ANCHOR_WINDOW_LEAST = 8,
    ANCHOR_WINDOW_LIMIT = 56,
    ANCHOR_CONTEXT = 10,
    ANCHOR_BATCH = 8192,   /* windows in one call */
    ANCHOR_OVERREAD = 320, /* bytes of codes that may be read after the last window's start */
    ANCHOR_SLACK = 64,
};

/* Offsets from the first window's start, in rising order. */
typedef struct {
    uint16_t positions[ANCHOR_BATCH + ANCHOR_SLACK];
    uint16_t last_windows[ANCHOR_BATCH + ANCHOR_SLACK]; /* the last that chose each anchor */
} Anchors;

/* Lists the anchors of the windows that start in the first 64 * `words` bases of `codes`, and
 * returns how many there are. Fills `last_windows` only if asked to. */
typedef size_t FindAnchors(const uint8_t *codes, size_t words, unsigned window, bool with_last,
                           Anchors *anchors);

typedef struct {
    const uint8_t *in, *end;
    uint8_t *out;
    uint64_t lines; /* line feeds passed */
} Cursor;

typedef struct {
    const char *name;
    /* Copies A, C, G, T, U and N, in either case, and drops line ends. Stops at any other byte. */
    void (*copy_bases)(Cursor *cursor);
    /* Packs 4 * `size` such letters into `size` bytes of each stream. Returns how many are N. */
    uint64_t (*pack_bases)(const uint8_t *letters, size_t size, uint8_t *codes, uint8_t *unknown);
    /* Compares up to SWEEP_ROWS keys with every column. Sets a bit for each that some column has.
     */
    uint64_t (*sweep)(const Bitmaps *bitmaps, const uint16_t *keys, size_t count);
    /* Lists the columns that have a key, and returns how many there are. */
    size_t (*locate)(const Bitmaps *bitmaps, unsigned key, uint16_t *columns);
    FindAnchors *find_anchors;
} Kernels;

/* What every processor of the architecture has: VSX on ppc64le, NEON on arm64, SSE2 on x86-64. */
extern const Kernels kernels_baseline;
#ifdef __x86_64__
extern const Kernels kernels_avx2, kernels_avx512;

/* The compiler's test asks the processor again, which is slow in a virtual machine. */
#if __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#define CPU_HAS(libc_name, compiler_name) CPU_FEATURE_ACTIVE(libc_name)
#else
#define CPU_HAS(libc_name, compiler_name) __builtin_cpu_supports(compiler_name)
#endif
#endif

enum { KERNEL_SETS = 3 };

/* Lists the sets that this processor can run, the fastest last, and returns how many there are. */
static inline unsigned kernels_usable(const Kernels *sets[KERNEL_SETS])
{
    unsigned count = 0;
    sets[count++] = &kernels_baseline;
#ifdef __x86_64__
    if (CPU_HAS(AVX2, "avx2") && CPU_HAS(BMI2, "bmi2"))
        sets[count++] = &kernels_avx2;
    /* Processors with VBMI2 all have VL too, and barely lower their clock for AVX-512. */
    if (count > 1 && CPU_HAS(AVX512_VBMI2, "avx512vbmi2") && CPU_HAS(AVX512BW, "avx512bw"))
        sets[count++] = &kernels_avx512;
#endif
    return count;
}

static inline const Kernels *kernels_best(void)
{
    const Kernels *sets[KERNEL_SETS];
    return sets[kernels_usable(sets) - 1];
}

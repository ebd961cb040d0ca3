#include "analysis/overlap.h"

int mode_of_active_threads(int active)
{
    return (active > 1) + (active > 2) + (active > 4);
}

void overlap_advance(Overlap *overlap, int64_t now_ns)
{
    if (now_ns <= overlap->now_ns)
        return;
    int mode = mode_of_active_threads(__builtin_popcount(overlap->busy));
    for (int thread = 0; thread < overlap->threads; thread++)
        if (overlap->busy >> thread & 1)
            overlap->busy_ns[thread][mode] += now_ns - overlap->now_ns;
    overlap->now_ns = now_ns;
}

void overlap_set_busy(Overlap *overlap, int thread, bool busy)
{
    overlap->busy = (overlap->busy & ~(1U << thread)) | (unsigned)busy << thread;
}

void overlap_take(Overlap *overlap, int thread, double mode_seconds[SMT_MODES])
{
    for (int mode = 0; mode < SMT_MODES; mode++) {
        mode_seconds[mode] = (double)overlap->busy_ns[thread][mode] * 1e-9;
        overlap->busy_ns[thread][mode] = 0;
    }
}

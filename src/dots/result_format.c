#include "dots/result_format.h"

#include <inttypes.h>

Contig *result_contig(ResultInfo *info, int side, const char *name, const uint64_t *length,
                      Error *error)
{
    Contig *contig = contigs_find(&info->contigs[side], name);
    if (!contig && !info->contigs_known)
        return contigs_append(&info->contigs[side], name, length ? *length : 0, error);
    if (!contig)
        error_set(error, "%.80s is not among the records of %c", name, 'A' + side);
    else if (contig->ambiguous || (length && *length != contig->length))
        error_set(error, "two records are named %.80s; use the csv format", name);
    else
        return contig;
    return NULL;
}

bool result_place(const Contig *contig, uint64_t first, uint64_t last, ContigPart *part,
                  Error *error)
{
    uint64_t low = first < last ? first : last, high = first < last ? last : first;
    if (low == 0 || high > contig->length)
        return error_set(error, "the match does not lie within %.80s, positions 1 to %" PRIu64,
                         contig->name, contig->length);
    if (high - low >= UINT32_MAX)
        return error_set(error, "the match is longer than %" PRIu32, UINT32_MAX);
    *part = (ContigPart){low - 1, (uint32_t)(high - low + 1), contig->index};
    return true;
}

/* The nameless temporary file that takes the matches for which there is no room in memory. */
#pragma once

#include "base/error.h"
#include "compare/model/match.h"

/* The file is made when it is first written. Until then `fd` is -1. */
typedef struct {
    int fd;
    uint64_t count;
} SpillFile;

const char *spill_folder(void);
/* The bytes that are free there, or infinity if that is unknown. */
double spill_free_space(void);

bool spill_append(SpillFile *file, const Match *matches, size_t count, Error *error);
bool spill_read(const SpillFile *file, uint64_t first, size_t count, Match *matches, Error *error);
void spill_close(SpillFile *file);

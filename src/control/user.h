/* The user who ran sudo, and who should own the job and the recordings. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    bool known; /* false when smtmon was not started through sudo */
    uid_t uid;
    gid_t gid;
} Invoker;

Invoker invoker_find(void);
/* Becomes that user for good. False, with errno, on failure. */
bool invoker_become(const Invoker *invoker);

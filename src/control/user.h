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
/* Finds what sudo took from that user's environment, for the two functions below. Call it once. */
void invoker_recover_environment(const Invoker *invoker);
/* getenv, in the environment that the job will get. */
const char *invoker_getenv(const char *name);
/* Becomes that user for good, environment included. False, with errno, on failure. */
bool invoker_become(const Invoker *invoker);

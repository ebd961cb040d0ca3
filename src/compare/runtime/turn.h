/* A counter that threads wait on, to take turns in a fixed order. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
    _Atomic uint32_t now;
    _Atomic uint32_t sleepers;
} Turn;

/* Returns once the turn has been passed `ticket` times. */
void turn_wait(Turn *turn, uint32_t ticket);
void turn_pass(Turn *turn);

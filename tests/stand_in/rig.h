/* A sampler on the stand-in, for unit tests. */
#pragma once

#include <string.h>

#include "probe/sampler.h"
#include "tests/stand_in/stand_in.h"
#include "tests/unit.h"

extern Sampler *sampler;
extern const SamplerFacts *facts;
extern EventWishes wishes; /* for the next rig_open */

#define RIG_TEST(name) cmocka_unit_test_teardown(name, rig_close)
#define assert_note(metric, part) assert_non_null(strstr(facts->metrics.source[metric].note, part))

/* Boots the machine, in place of the last. Change stand_in->machine before rig_open. */
void rig_boot(const char *machine);
void rig_open(void);
int rig_close(void **state);
/* Begins a run. A job's events are a cgroup's if the permission allows, else its threads'. */
void rig_start(SubjectKind kind);
/* All three, with a job of so many threads. */
void rig_run(const char *machine, int threads);
/* Lets time pass, and serves the sampler as the event loop does. */
void rig_wait(double seconds);
/* Waits, and takes a sample. */
const Sample *rig_tick(double seconds);
const char *rig_missing(void);

/* What the checks behind comparable.c share. */
#pragma once

#include "analysis/gap.h"
#include "analysis/study.h"

/* A job that ends sooner has done little more than start. */
#define TRIVIAL_S 0.05
#define NO_OBJECTION ((Objection){.kind = OBJECTION_NONE})

double evidence_seconds(const Group *group);
/* How many CPUs a group's runs kept busy. NAN if their CPU time was not recorded. */
double evidence_load(const Group *group);
/* False for a server, or a job that is judged by its own figure: they do as much as they can. */
bool evidence_expects_equal_work(const Study *study);
/* By the test where there are repeats, and otherwise by a wide margin. */
bool evidence_times_differ(const Study *study, const Group *a, const Group *b, const Noise *noise);
bool evidence_any_times_differ(const Study *study);

/* A param may change the work, so such a check is given one family at a time: the groups that have
 * the same params, with the fewest threads first. */
typedef Objection FamilyCheck(const Study *study, const Group *const *family, size_t count);
/* Returns the first objection or, with `unanimous`, one only if every family has it. */
Objection evidence_check_families(const Study *study, FamilyCheck *check, bool unanimous);

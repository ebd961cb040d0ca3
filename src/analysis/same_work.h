/* Whether the runs did the same work. Each check's kind is OBJECTION_NONE if it found nothing. */
#pragma once

#include "analysis/study.h"

/* Whether only the first run had work to do, as in a build. */
Objection same_work_check_first_run(const Study *study);
/* Whether all runs but the first failed early, as when xz will not overwrite its output. */
Objection same_work_check_failures(const Study *study);
/* Whether one setting did less than another. */
Objection same_work_check_settings(const Study *study);
/* Whether smtmon timed runs that did little more than start, at every setting. */
bool same_work_is_trivial(const Study *study);

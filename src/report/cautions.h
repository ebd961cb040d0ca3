/* What limits a study's verdict, for the screen, the report and the JSON. */
#pragma once

#include "report/notes.h"

/* The weightiest first. `recordings` is NULL for the screen. `with_objection` adds why there is no
 * verdict, for a reader who is not given the verdict's sentence. */
void cautions_add(Notes *notes, const Recordings *recordings, const Study *study,
                  bool with_objection);

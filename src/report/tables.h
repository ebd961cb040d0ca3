/* The report's tables. */
#pragma once

#include "record/recordings.h"
#include "report/page.h"

void tables_print_study(Page *page, const Recordings *recordings, const Study *study);
void tables_print_side_by_side(Page *page, const Recordings *recordings, const StudyList *studies);

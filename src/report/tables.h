/* The report's tables. */
#pragma once

#include "record/recordings.h"
#include "report/page.h"

/* The first cells of a row: one for each of those dimensions. */
void tables_put_setting(PageTable *table, const Setting *setting, DimensionMask columns);
void tables_print_study(Page *page, const Recordings *recordings, const Study *study);
void tables_print_side_by_side(Page *page, const Recordings *recordings, const StudyList *studies);

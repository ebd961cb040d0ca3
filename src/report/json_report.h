/* The report as JSON. doc/report.md lists its members. */
#pragma once

#include <stdio.h>

#include "record/recordings.h"

void json_report_print(FILE *out, const Recordings *recordings, const StudyList *studies);

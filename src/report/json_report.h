/* The report as JSON. doc/report.md lists its members. */
#pragma once

#include <stdio.h>

#include "record/recordings.h"
#include "report/json.h"

void json_report_print(FILE *out, const Recordings *recordings, const StudyList *studies);
/* The members that make up a setting. */
void json_report_put_setting(Json *json, const Study *study, const Setting *setting);

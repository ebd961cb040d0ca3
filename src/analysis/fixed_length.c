#include "analysis/fixed_length.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/evidence.h"

/* How many times the lowest of the groups' means the highest is. NAN if it was not measured. */
static double range_of(const Study *study, Quantity quantity)
{
    double least = NAN, most = NAN;
    study_for_each (group, study) {
        if (group->of[quantity].count) {
            least = fmin(least, group->of[quantity].mean);
            most = fmax(most, group->of[quantity].mean);
        }
    }
    return most / least;
}

double fixed_length_seconds(const Study *study)
{
    double least = NAN, most = 0;
    study_for_each (group, study) {
        least = fmin(least, group->of[QUANTITY_TIME].min);
        most = fmax(most, evidence_seconds(group));
    }
    for (Quantity each = QUANTITY_FIRST_JOB_METRIC; each < quantity_count(); each++)
        if (quantity_info(each).is_rate && range_of(study, each) > 1.3 && least > 10 * TRIVIAL_S &&
            range_of(study, QUANTITY_TIME) < 1.1)
            return round(10 * least) / 10;
    double seconds = floor(least * 1.001);
    return seconds >= 1 && most < seconds * 1.02 + fmin(0.08 * seconds, 0.5) ? seconds : 0;
}

static bool command_names(const char *command, double number)
{
    for (const char *next = command; *(next += strcspn(next, "0123456789"));) {
        char *end;
        if (strtod(next, &end) == number)
            return true;
        next = end;
    }
    return false;
}

/* Equal times alone may be just that. It takes a sign that the work done in them differed. */
bool fixed_length_is_evident(const Study *study)
{
    double seconds = fixed_length_seconds(study), least_s = NAN, most_s = NAN;
    const Run *run = study->first;
    if (!seconds)
        return false;
    study_for_each (group, study) {
        least_s = fmin(least_s, group->cpu_s);
        most_s = fmax(most_s, group->cpu_s);
    }
    bool only_waits = most_s < 0.02 * seconds;
    /* Threads that gain nothing cost CPU time too, so that sign needs a time very near the mark. */
    bool is_exact =
        evidence_seconds(study_lowest(study, QUANTITY_TIME, ANY_SMT)) < 1.01 * seconds + 0.05;
    return *run->context->client || study_first_figure(study) != QUANTITY_TIME ||
           (!only_waits && ((is_exact && most_s > 1.3 * least_s) ||
                            command_names(run->context->command, seconds)));
}

#include "analysis/mode_check.h"

#include "analysis/overlap.h"

static const double least_evidence_s = 0.15;

static double sum_of(const double weights[SMT_MODES])
{
    double sum = 0;
    for (int mode = 0; mode < SMT_MODES; mode++)
        sum += weights[mode];
    return sum;
}

int mode_from_busy_shares(const double *busy, int threads)
{
    int active = 0;
    double unsure = 0; /* the most of the tick in which another number can have been active */
    for (int i = 0; i < threads; i++) {
        active += busy[i] > 0.5;
        unsure += fmax(0, fmin(busy[i], 1 - busy[i]));
    }
    return active && unsure <= 0.3 ? mode_of_active_threads(active) : NO_MODE;
}

void mode_check_add(ModeCheck *check, int known_mode, const double weights[SMT_MODES], double job_s)
{
    double sum = sum_of(weights);
    for (int mode = 0; sum > 0 && mode < SMT_MODES; mode++)
        check->seconds[known_mode][mode] += job_s * weights[mode] / sum;
}

double mode_check_share(const ModeCheck *check, int known_mode, int events_mode)
{
    double sum = sum_of(check->seconds[known_mode]);
    return sum < least_evidence_s ? NAN : check->seconds[known_mode][events_mode] / sum;
}

int mode_check_usual(const ModeCheck *check, int known_mode)
{
    int usual = 0;
    for (int mode = 1; mode < SMT_MODES; mode++)
        if (check->seconds[known_mode][mode] > check->seconds[known_mode][usual])
            usual = mode;
    return usual;
}

int mode_check_contradicted(const ModeCheck *check)
{
    int mode = SMT_MODES - 1;
    while (mode > NO_MODE && !(mode_check_share(check, mode, mode) < 0.5))
        mode--;
    return mode;
}

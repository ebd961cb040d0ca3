#include "control/frequency.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "probe/topology_probe.h"

enum { SETTLE_POLLS = 2000, SETTLE_POLL_US = 1000, LIFT_POLLS = 50 };

/* The kernel's own value for a request that limits nothing. */
static const char UNLIMITED[] = "2147483647";

/* Each policy's scaling_max_freq. End with globfree. */
static void find_caps(glob_t *caps, const char *root)
{
    char pattern[PATH_MAX];
    *caps = (glob_t){0};
    text_format(pattern, sizeof pattern, "%s" SYS_CPU "/cpufreq/policy*/scaling_max_freq", root);
    glob(pattern, 0, NULL, caps);
}

/* A policy whose CPUs are all offline cannot be read or written. */
static bool is_active(const char *cap)
{
    long long khz;
    return file_read_number(&khz, "%s", cap) || errno != EBUSY;
}

/* Another file of the same policy. Valid until the next call. */
static const char *policy_file(const char *cap, const char *name)
{
    static char path[PATH_MAX];
    return text_format(path, sizeof path, "%.*s/%s", (int)(strrchr(cap, '/') - cap), cap, name);
}

static bool read_policy_khz(long long *khz, const char *cap, const char *name)
{
    return file_read_number(khz, "%s", policy_file(cap, name));
}

static bool write_setting(const char *value, const char *path, Error *error)
{
    return file_write(value, "%s", path) || error_errno(error, "cannot write %s", path);
}

bool frequency_check(const char *root, int cap_khz, Error *error)
{
    glob_t caps;
    find_caps(&caps, root);
    long long lowest = 0, highest = 0, khz;
    bool writable = true;
    for (size_t i = 0; i < caps.gl_pathc; i++) {
        if (read_policy_khz(&khz, caps.gl_pathv[i], "cpuinfo_min_freq") && khz > lowest)
            lowest = khz;
        if (read_policy_khz(&khz, caps.gl_pathv[i], "cpuinfo_max_freq") && khz > highest)
            highest = khz;
        writable &= eaccess(caps.gl_pathv[i], W_OK) == 0;
    }
    globfree(&caps);
    if (highest == 0)
        return error_set(error, "cannot cap the frequency: this machine has no cpufreq driver");
    if (cap_khz < lowest || cap_khz > highest)
        return error_set(error, "cannot cap at %g GHz: this machine runs at %g to %g GHz",
                         cap_khz / 1e6, (double)lowest / 1e6, (double)highest / 1e6);
    return writable || error_set(error, "capping the frequency needs root: run smtmon under sudo");
}

/* The policy's highest step at or below `khz`, or 0 if its driver lists no steps. */
static long step_below(const char *cap, long khz)
{
    static const char *const lists[] = {"scaling_available_frequencies",
                                        "scaling_boost_frequencies"};
    long best = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        char list[4096], *rest = list;
        file_read(list, sizeof list, "%s", policy_file(cap, lists[i]));
        for (long step; (step = strtol(rest, &rest, 10)) > 0;)
            best = step <= khz && step > best ? step : best;
    }
    return best;
}

int frequency_step(const char *root, int cap_khz)
{
    glob_t caps;
    find_caps(&caps, root);
    long long highest = 0, top;
    for (size_t i = 0; i < caps.gl_pathc; i++) {
        long step = step_below(caps.gl_pathv[i], cap_khz);
        if (!step ||
            (read_policy_khz(&top, caps.gl_pathv[i], "cpuinfo_max_freq") && cap_khz >= top))
            step = cap_khz;
        highest = step > highest ? step : highest;
    }
    globfree(&caps);
    return highest ? (int)highest : cap_khz;
}

/* Under acpi-cpufreq the top step means "base clock or boost", so a cap there limits nothing. */
static bool needs_boost_off(const char *cap, int cap_khz)
{
    char driver[32];
    long long top;
    return file_read(driver, sizeof driver, "%s", policy_file(cap, "scaling_driver")) &&
           strcmp(driver, "acpi-cpufreq") == 0 && cap_khz >= step_below(cap, LONG_MAX) &&
           read_policy_khz(&top, cap, "cpuinfo_max_freq") && cap_khz < top;
}

static bool turn_boost_off(Journal *journal, const char *root, Error *error)
{
    char path[PATH_MAX];
    text_format(path, sizeof path, "%s" SYS_CPU "/cpufreq/boost", root);
    if (access(path, W_OK) != 0)
        return error_set(error,
                         "cannot cap at or above the base clock: boost cannot be turned off");
    return journal_save(journal, SAVED_BOOST, path, error) && write_setting("0", path, error);
}

/* The kernel applies a request later, from a work queue, or at once when the governor is set. */
static bool lift_cap(const char *cap, Error *error)
{
    char governor[32];
    if (!write_setting(UNLIMITED, cap, error))
        return false;
    if (file_read(governor, sizeof governor, "%s", policy_file(cap, "scaling_governor")))
        file_write(governor, "%s", policy_file(cap, "scaling_governor"));
    return true;
}

/* Whether the cap goes up now that its request is lifted. `polls` is how many more times it may
 * wait, over all policies. */
static bool cap_rises(const Saved *saved, int *polls)
{
    long long before = strtoll(saved->value, NULL, 10), now = 0, top = LLONG_MAX;
    read_policy_khz(&top, saved->path, "cpuinfo_max_freq");
    while (file_read_number(&now, "%s", saved->path) && now <= before && now < top &&
           (*polls)-- > 0)
        usleep(SETTLE_POLL_US);
    return now > before;
}

/* A read of scaling_max_freq gives the lowest of all limits, such as one for heat, but a write sets
 * a request that lasts. So the value is put back only if it was that request, which shows when the
 * request is lifted. Otherwise a second entry makes the restore end with "unlimited". */
static bool save_request(Journal *journal, const char *cap, int *polls, Error *error)
{
    return journal_has(journal, cap) ||
           (journal_save(journal, SAVED_CAP, cap, error) && lift_cap(cap, error) &&
            (cap_rises(&journal->entries[journal->count - 1], polls) ||
             journal_add(journal, SAVED_CAP, cap, UNLIMITED, error)));
}

/* The kernel applies a cap a moment later, rounded down to a step that the processor has. */
static bool await_cap(const char *cap, int cap_khz, Error *error)
{
    long long khz = 0;
    for (int poll = 0; poll < SETTLE_POLLS; poll++) {
        if (file_read_number(&khz, "%s", cap) && khz <= cap_khz)
            return true;
        usleep(SETTLE_POLL_US);
    }
    return error_set(error, "%s stays at %lld kHz, above the cap of %d", cap, khz, cap_khz);
}

bool frequency_cap(Journal *journal, const char *root, int cap_khz, Error *error)
{
    glob_t caps;
    find_caps(&caps, root);
    char value[NUMBER_TEXT_MAX];
    text_format(value, sizeof value, "%d", cap_khz);
    bool ok = true, boosts = false;
    int polls = LIFT_POLLS;
    for (size_t i = 0; ok && i < caps.gl_pathc; i++) {
        const char *cap = caps.gl_pathv[i];
        if (!is_active(cap))
            continue;
        ok = save_request(journal, cap, &polls, error) && write_setting(value, cap, error);
        boosts |= needs_boost_off(cap, cap_khz);
    }
    ok = ok && (!boosts || turn_boost_off(journal, root, error));
    for (size_t i = 0; ok && i < caps.gl_pathc; i++)
        ok = !is_active(caps.gl_pathv[i]) || await_cap(caps.gl_pathv[i], cap_khz, error);
    globfree(&caps);
    return ok;
}

bool frequency_restore(const Journal *journal, Error *error)
{
    bool ok = true;
    for (int i = 0; i < journal->count; i++) {
        const Saved *saved = &journal->entries[i];
        if ((saved->kind == SAVED_CAP || saved->kind == SAVED_BOOST) && is_active(saved->path) &&
            !file_write(saved->value, "%s", saved->path))
            ok = error_errno(error, "cannot put %s back to %s", saved->path, saved->value);
    }
    return ok;
}

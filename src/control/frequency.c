#include "control/frequency.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "probe/topology_probe.h"

enum { SETTLE_POLLS = 2000, SETTLE_POLL_US = 1000 };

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

static bool read_beside(long long *khz, const char *cap, const char *name)
{
    return file_read_number(khz, "%.*s/%s", (int)(strrchr(cap, '/') - cap), cap, name);
}

bool frequency_check(const char *root, int cap_khz, Error *error)
{
    glob_t caps;
    find_caps(&caps, root);
    long long lowest = 0, highest = 0, khz;
    bool writable = true;
    for (size_t i = 0; i < caps.gl_pathc; i++) {
        if (read_beside(&khz, caps.gl_pathv[i], "cpuinfo_min_freq") && khz > lowest)
            lowest = khz;
        if (read_beside(&khz, caps.gl_pathv[i], "cpuinfo_max_freq") && khz > highest)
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

/* The kernel applies a cap a moment later, rounded down to a step that the processor has. */
static bool settles(const char *cap, int cap_khz, Error *error)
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
    bool ok = true;
    for (size_t i = 0; ok && i < caps.gl_pathc; i++) {
        const char *cap = caps.gl_pathv[i];
        if (is_active(cap))
            ok = journal_save(journal, SAVED_CAP, cap, error) &&
                 (file_write(value, "%s", cap) || error_errno(error, "cannot write %s", cap));
    }
    for (size_t i = 0; ok && i < caps.gl_pathc; i++)
        ok = !is_active(caps.gl_pathv[i]) || settles(caps.gl_pathv[i], cap_khz, error);
    globfree(&caps);
    return ok;
}

bool frequency_restore(const Journal *journal, Error *error)
{
    bool ok = true;
    for (int i = 0; i < journal->count; i++) {
        const Saved *saved = &journal->entries[i];
        if (saved->kind == SAVED_CAP && is_active(saved->path) &&
            !file_write(saved->value, "%s", saved->path))
            ok = error_errno(error, "cannot put %s back to %s", saved->path, saved->value);
    }
    return ok;
}

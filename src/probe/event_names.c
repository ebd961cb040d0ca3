#include "probe/event_names.h"

#include <ctype.h>
#include <dlfcn.h>
#include <perfmon/pfmlib_perf_event.h>
#include <string.h>

#include "base/text.h"

/* libpfm4 is loaded only while names are looked up: relocating its tables for every x86 processor
 * almost doubles the time and memory of smtmon's start. */
#define PFM_LIBRARY "libpfm.so.4"
#define PFM_FUNCTIONS(X)                                                                           \
    X(initialize)                                                                                  \
    X(terminate)                                                                                   \
    X(strerror) X(get_pmu_info) X(get_event_info) X(get_event_next) X(get_os_event_encoding)
#define DECLARE(name) __typeof__(pfm_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define RESOLVE(name) pfm.name = dlsym(pfm.library, "pfm_" #name);

static struct {
    void *library;
    PFM_FUNCTIONS(DECLARE)
} pfm;

enum { SUGGESTIONS = 4, NAME_COMPARED = 64 };

static bool load(void)
{
    if (pfm.library)
        return true;
    pfm.library = dlopen(PFM_LIBRARY, RTLD_LAZY);
    if (!pfm.library)
        return false;
    PFM_FUNCTIONS(RESOLVE)
    pfm.initialize(); /* a failure shows in the calls that follow */
    return true;
}

void event_names_release(void)
{
    if (!pfm.library)
        return;
    pfm.terminate();
    dlclose(pfm.library);
    pfm.library = NULL;
}

static bool present_pmu(int pmu, pfm_pmu_info_t *info)
{
    *info = (pfm_pmu_info_t){.size = sizeof *info};
    return pfm.get_pmu_info((pfm_pmu_t)pmu, info) == PFM_SUCCESS && info->is_present;
}

bool event_names_have_pmu(const char *pmu)
{
    pfm_pmu_info_t info;
    for (int i = 0; i < PFM_PMU_MAX && load(); i++)
        if (present_pmu(i, &info) && strcmp(info.name, pmu) == 0)
            return true;
    return false;
}

bool event_names_encode(const char *name, EventCode *code, Error *error)
{
    if (!load())
        return error_set(error, "%s: install libpfm4", dlerror());
    struct perf_event_attr attr = {0};
    pfm_perf_encode_arg_t argument = {.attr = &attr, .size = sizeof argument};
    int status = pfm.get_os_event_encoding(name, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &argument);
    if (status == PFM_ERR_NOTFOUND)
        return error_set(error, "no such event: %s", name);
    if (status != PFM_SUCCESS)
        return error_set(error, "event %s: %s", name, pfm.strerror(status));
    *code = (EventCode){attr.type,    attr.config,         attr.config1,
                        attr.config2, attr.exclude_kernel, attr.exclude_user};
    return true;
}

/* Edits that make `typed` a part of `known`; a tie goes to the shorter name. */
static size_t edit_distance(const char *typed, const char *known)
{
    size_t length = strnlen(typed, NAME_COMPARED), edits[NAME_COMPARED + 1], least = length;
    for (size_t i = 0; i <= length; i++)
        edits[i] = i;
    for (const char *letter = known; *letter; letter++) {
        size_t diagonal = 0;
        for (size_t i = 1; i <= length; i++) {
            size_t best = diagonal + (tolower((unsigned char)typed[i - 1]) != tolower(*letter));
            diagonal = edits[i];
            if (edits[i] + 1 < best)
                best = edits[i] + 1;
            edits[i] = edits[i - 1] + 1 < best ? edits[i - 1] + 1 : best;
        }
        if (edits[length] < least)
            least = edits[length];
    }
    return 3 * least > length ? SIZE_MAX : least * 256 + strlen(known);
}

typedef struct {
    const char *name;
    size_t edit_distance;
} Suggestion;

static void rank(Suggestion *best, Suggestion candidate)
{
    for (int i = 0; i < SUGGESTIONS && candidate.name; i++) {
        if (!best[i].name || candidate.edit_distance < best[i].edit_distance) {
            Suggestion displaced = best[i];
            best[i] = candidate;
            candidate = displaced;
        }
    }
}

void event_names_suggest(const char *name, Error *error)
{
    Suggestion best[SUGGESTIONS] = {0};
    pfm_pmu_info_t pmu;
    for (int i = 0; i < PFM_PMU_MAX && load(); i++) {
        if (!present_pmu(i, &pmu))
            continue;
        for (int event = pmu.first_event; event >= 0; event = pfm.get_event_next(event)) {
            pfm_event_info_t info = {.size = sizeof info};
            if (pfm.get_event_info(event, PFM_OS_NONE, &info) != PFM_SUCCESS)
                continue;
            size_t score = edit_distance(name, info.name);
            if (score != SIZE_MAX)
                rank(best, (Suggestion){info.name, score});
        }
    }
    for (int i = 0; i < SUGGESTIONS && best[i].name; i++)
        text_append(error->message, sizeof error->message, "%s%s",
                    i ? ", " : "; near it: ", best[i].name);
}

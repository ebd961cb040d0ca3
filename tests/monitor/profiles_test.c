/* The profiles against libpfm4's own tables, and those against the codes in Linux's drivers.
 * libpfm4 has only the tables of the architecture that it was built for. */
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "probe/profiles.h"
#include "tests/unit.h"

enum { GENERIC = 1, CODES_MAX = 8 };

static const struct {
    const char *pmu, *kernel_pmu, *profile;
    uint64_t codes[CODES_MAX];
} expected[] = {
#if defined(__powerpc64__)
    {"power8",
     "",
     "POWER8",
     {0x600f4, 0x500fa, 0x1006c, 0x3006c, 0x2006c, 0x4006c, 0x408e, 0xd8b8}},
    {"power9", "", "POWER9", {0x600f4, 0x500fa, 0x1006c, 0x3006c, 0x2006c, 0x20054, 0x488c}},
    {"power10", "", "POWER10", {0x600f4, 0x500fa, 0x1006c, 0x3006c, 0x2006c, 0x1002c, 0x40a0}},
    {"power7", "", "generic", {GENERIC, GENERIC, GENERIC, GENERIC}},
#elif defined(__x86_64__)
    {"snb", "sandybridge", "Intel Sandy", {GENERIC, GENERIC, 0x13c, 0x23c, 0xc024}},
    {"ivb_ep", "ivybridge", "Intel Sandy", {GENERIC, GENERIC, 0x13c, 0x23c, 0xc024}},
    {"hsw", "haswell", "Intel Haswell", {GENERIC, GENERIC, 0x13c, 0x23c, 0xf824}},
    {"bdw_ep", "broadwell", "Intel Haswell", {GENERIC, GENERIC, 0x13c, 0x23c, 0xf824}},
    {"clx", "skylake", "Intel Haswell", {GENERIC, GENERIC, 0x13c, 0x23c, 0xf824}},
    {"icl", "icelake", "Intel Ice", {GENERIC, GENERIC, 0x13c, 0x23c}},
    {"icx", "icelake", "Intel Ice", {GENERIC, GENERIC, 0x13c, 0x23c}},
    {"spr", "sapphire_rapids", "Intel Sapphire", {GENERIC, GENERIC, 0x83c, 0x23c, 0x2051}},
    {"ix86arch", "alderlake_hybrid", "Intel Sapphire", {GENERIC, GENERIC, 0x83c, 0x23c, 0x2051}},
    {"amd64_fam19h_zen3", "zen", "AMD Zen", {GENERIC, GENERIC, GENERIC}},
    {"ix86arch", "", "generic", {GENERIC, GENERIC, GENERIC, GENERIC}},
#endif
    {"perf", "arm", "Arm", {GENERIC, GENERIC, GENERIC, GENERIC}},
};

/* What the installed libpfm4 cannot confirm. */
static bool lacking(const char *pmu, const char *event)
{
    return strcmp(pmu, "ix86arch") == 0 || !event_names_have_pmu(pmu) ||
           strstr("L1D.HWPF_MISS PM_IC_PREF_REQ PM_LSU_L1_PREF PM_LD_PREFETCH_CACHE_LINE_MISS",
                  event);
}

UNIT_TEST(each_processor_gets_its_events)
{
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        setenv("LIBPFM_FORCE_PMU", expected[i].pmu, true);
        const Profile *profile = profiles;
        while (!profile_suits(profile, expected[i].kernel_pmu))
            profile++;
        if (strncmp(profile->name, expected[i].profile, strlen(expected[i].profile)) != 0)
            fail_msg("%s gets the profile %s", expected[i].pmu, profile->name);
        int count = 0;
        for (const ProfileEvent *event = profile->events; count < profile->event_count; event++) {
            EventCode code, by_name;
            Error error;
            if (!profile_encode(event, &code, &error))
                fail_msg("%s: %s", expected[i].pmu, error.message);
            assert_int_equal(code.type == PERF_TYPE_RAW ? code.config : GENERIC,
                             expected[i].codes[count++]);
            /* A raw code may name another counter than libpfm4 does, but no other event. */
            if (event->raw && event_names_encode(event->name, &by_name, &error))
                assert_int_equal(by_name.config & 0xffff, event->raw & 0xffff);
            else if (event->raw && !lacking(expected[i].pmu, event->name))
                fail_msg("%s: %s", expected[i].pmu, error.message);
        }
        assert_true(count == CODES_MAX || !expected[i].codes[count]);
        event_names_release();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_processor_gets_its_events)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

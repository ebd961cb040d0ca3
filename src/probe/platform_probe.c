#include "probe/platform_probe.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

/* The first number after `key`, or 0. */
static int number_after(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    return found ? (int)strtol(found + strcspn(found, "0123456789"), NULL, 10) : 0;
}

static Hosting power_hosting(const char *root)
{
    char text[PATH_MAX];
    if (access(text_format(text, sizeof text, "%s/sys/firmware/opal", root), F_OK) == 0)
        return HOSTING_BARE_METAL;
    /* A container hides the firmware's files. lparcfg has the model too, under any hypervisor. */
    if (!file_read(text, sizeof text, "%s/proc/device-tree/model", root) &&
        !file_read(text, sizeof text, "%s/proc/powerpc/lparcfg", root))
        return HOSTING_BARE_METAL;
    return strstr(text, "qemu") ? HOSTING_GUEST : HOSTING_PARTITION;
}

/* Arm's cpuinfo has no hypervisor flag, so this goes by the firmware's name for the machine. */
static Hosting arm_hosting(const char *root)
{
    char name[256];
    file_read(name, sizeof name, "%s/sys/class/dmi/id/product_name", root);
    bool virtual = fnmatch("@(*Virtual*|Google Compute "
                           "Engine|[a-z]*.@(*large|medium|small|micro|nano))",
                           name, FNM_EXTMATCH) == 0;
    return virtual ? HOSTING_GUEST : HOSTING_BARE_METAL;
}

static void describe_partition(char *text, size_t size, const char *root)
{
    char config[4096];
    file_read(config, sizeof config, "%s/proc/powerpc/lparcfg", root);
    if (!number_after(config, "\nshared_processor_mode=")) {
        text_format(text, size, "%spartition", *config ? "dedicated-processor " : "");
        return;
    }
    text_format(text, size, "%s shared-processor partition, entitled to %.2f cores",
                number_after(config, "\ncapped=") ? "capped" : "uncapped",
                number_after(config, "\npartition_entitled_capacity=") / 100.0);
}

Platform platform_read(const char *root, const char *cpuinfo)
{
    Platform platform = {.family = number_after(cpuinfo, "\ncpu family\t"),
                         .model = number_after(cpuinfo, "\nmodel\t\t")};
    platform.vendor = strstr(cpuinfo, "GenuineIntel")           ? VENDOR_INTEL
                      : strstr(cpuinfo, "AuthenticAMD")         ? VENDOR_AMD
                      : strcasestr(cpuinfo, "\ncpu\t\t: POWER") ? VENDOR_IBM
                                                                : VENDOR_OTHER;
    if (platform.vendor == VENDOR_IBM)
        platform.hosting = power_hosting(root);
    else if (strstr(cpuinfo, "\nCPU implementer"))
        platform.hosting = arm_hosting(root);
    else if (strstr(cpuinfo, " hypervisor"))
        platform.hosting = HOSTING_GUEST;

    if (platform.hosting == HOSTING_PARTITION)
        describe_partition(platform.hypervisor, sizeof platform.hypervisor, root);
    else if (platform.hosting == HOSTING_GUEST)
        text_format(platform.hypervisor, sizeof platform.hypervisor, PLATFORM_GUEST);
    return platform;
}

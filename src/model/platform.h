/* Who made the processor, and what stands between it and the kernel. */
#pragma once

typedef enum {
    HOSTING_BARE_METAL,
    HOSTING_PARTITION, /* PowerVM hands out whole cores, so siblings are real */
    HOSTING_GUEST,     /* each CPU is a thread of the host, so siblings may not be */
} Hosting;

typedef enum { VENDOR_OTHER, VENDOR_IBM, VENDOR_INTEL, VENDOR_AMD } Vendor;

#define PLATFORM_GUEST "virtual machine"

typedef struct {
    Vendor vendor;
    int family, model; /* on x86 */
    Hosting hosting;
    char hypervisor[96]; /* in words, with a partition's entitlement; "" on bare metal */
} Platform;

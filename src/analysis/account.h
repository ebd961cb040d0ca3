/* Splits each setting's threads x elapsed time into what it was spent on, and names the part that
 * limits it. doc/time.md explains the method. */
#pragma once

#include "analysis/study.h"

typedef enum {
    PART_WORK, /* as a limit: none */
    PART_EXTRA_CPU,
    PART_WAITING,
    PART_BLOCKED,
    PART_IDLE,
    PART_UNKNOWN, /* off the CPU, in runs without readings of their tasks; as a limit: not known */
    PARTS
} TimePart;

typedef struct {
    const char *json_key;
    const char *limit;       /* in JSON and tables; NULL if it cannot be told */
    const char *title;       /* over a column of a table */
    const char *label;       /* in a legend */
    const char *explanation; /* completes "the limit is" */
    bool estimated;
} TimePartInfo;

extern const TimePartInfo time_parts[PARTS];

typedef enum { EXTRA_INSTRUCTIONS, EXTRA_IPC, EXTRA_CLOCK, EXTRA_CAUSES } ExtraCause;

typedef struct {
    const char *json_key, *title, *label;
} ExtraCauseInfo;

extern const ExtraCauseInfo extra_causes[EXTRA_CAUSES];

/* Means over a setting's runs. What they do not give is NAN. Seconds and counts are for one run, or
 * for one operation if the list has a `rate`. */
typedef struct Account {
    const Group *group;
    const struct Account *baseline; /* the smallest setting with the same params; may be itself */
    double total_s;                 /* threads x elapsed time */
    double part_s[PARTS];           /* those that are not NAN add up to total_s */
    double extra_s[EXTRA_CAUSES];   /* add up to the extra CPU time; one may be negative */
    double cpu_s, system_s, instructions, cycles, switches;
    double cpus_used, peak_memory_bytes;
    unsigned flags; /* of any of the runs */
    TimePart limit;
} Account;

typedef struct {
    const Study *study;
    Account *items; /* one for each of the study's groups, in their order */
    Quantity rate;  /* the job's operations per second, or NO_RATE */
} AccountList;

enum { NO_RATE = -1 };

void account_list_build(AccountList *accounts, const Study *study);
void account_list_free(AccountList *accounts);
/* For a setting whose only run was stopped for having lost: the account of that part of the job.
 * False for any other setting, and if its params are not the baseline's. */
bool account_of_stopped(const Group *group, const Account *baseline, Account *account);
/* Whether any setting has enough of this part to show. Every one that could be split has work. */
bool account_list_has(const AccountList *accounts, TimePart part);

static inline const Account *account_of(const AccountList *accounts, const Group *group)
{
    return &accounts->items[group - accounts->study->groups];
}

static inline double account_pct(const Account *account, TimePart part)
{
    return 100 * account->part_s[part] / account->total_s;
}

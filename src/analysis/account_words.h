/* The words on where the time goes, which the screen, the report and the chart share. */
#pragma once

#include "analysis/account.h"

enum { LIMIT_SENTENCE_MAX = 640, ACCOUNT_NOTE_MAX = 512 };

typedef struct {
    const char *name;
    double seconds;
} TimeUnit;

/* What limits the job beyond its best setting. "" without a verdict or a thread count. */
char *limit_sentence(const AccountList *accounts, char text[LIMIT_SENTENCE_MAX]);
/* By its threads, and whatever else varies. */
char *account_name(const AccountList *accounts, const Account *account,
                   char name[SETTING_TEXT_MAX]);
/* One in which the smallest total is not a tiny number. */
TimeUnit account_list_unit(const AccountList *accounts);
/* What the parts mean, and which are estimates. */
char *account_list_note(const AccountList *accounts, char text[ACCOUNT_NOTE_MAX]);

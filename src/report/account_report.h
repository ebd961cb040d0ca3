/* Where each setting's time went, for the report. */
#pragma once

#include "analysis/account.h"
#include "report/json.h"
#include "report/page.h"

void account_print_sentence(Page *page, const Study *study);
void account_print_tables(Page *page, const Study *study);
/* Adds `limit` and `account` to the object of a setting. */
void account_print_json(Json *json, const AccountList *accounts, const Group *group);

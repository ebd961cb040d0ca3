#include "report/account_report.h"

#include "analysis/account_words.h"
#include "base/text.h"
#include "report/tables.h"

void account_print_sentence(Page *page, const Study *study)
{
    AccountList accounts;
    char text[LIMIT_SENTENCE_MAX];
    account_list_build(&accounts, study);
    if (*limit_sentence(&accounts, text))
        page_paragraph(page, "", text);
    account_list_free(&accounts);
}

static void add_parts(PageTable *table, const AccountList *accounts, const Account *account)
{
    TimeUnit unit = account_list_unit(accounts);
    char title[32];
    text_format(title, sizeof title, "THREAD-%s%s", unit.name,
                accounts->rate == NO_RATE ? "" : "/OP");
    page_table_number(table, title, account->total_s / unit.seconds, 2, "");
    for (TimePart part = 0; part < PARTS; part++) {
        text_format(title, sizeof title, "%s%s", time_parts[part].title,
                    time_parts[part].estimated ? "~" : "");
        page_table_number(table, title, account_pct(account, part), 0, "%");
    }
    const char *limit = time_parts[account->limit].limit;
    page_table_text(table, "LIMIT", limit ? limit : "unknown");
}

static void add_resources(PageTable *table, const AccountList *accounts, const Account *account)
{
    bool per_run = accounts->rate == NO_RATE;
    page_table_number(table, "CPUS USED", account->cpus_used, 2, "");
    page_table_number(table, "EFFICIENCY", account_pct(account, PART_WORK), 0, "%");
    page_table_number(table, "SYSTEM", 100 * account->system_s / account->cpu_s, 0, "%");
    page_table_number(table, per_run ? "SWITCHES" : "SWITCHES/OP", account->switches,
                      per_run ? 0 : 3, "");
    page_table_number(table, "PEAK MEMORY~", account->peak_memory_bytes / (1 << 20), 1, " MiB");
}

static void add_extra_causes(PageTable *table, const AccountList *accounts, const Account *account)
{
    (void)accounts;
    for (ExtraCause cause = 0; cause < EXTRA_CAUSES; cause++)
        page_table_number(table, extra_causes[cause].title,
                          100 * account->extra_s[cause] / account->total_s, 0, "%");
}

static void print_table(Page *page, const AccountList *accounts, const char *heading,
                        void add_cells(PageTable *, const AccountList *, const Account *))
{
    PageTable table = {0};
    for (size_t i = 0; i < accounts->study->group_count; i++) {
        tables_put_setting(&table, &accounts->items[i].group->setting, accounts->study->notable);
        add_cells(&table, accounts, &accounts->items[i]);
        page_table_end_row(&table);
    }
    page_table(page, heading, &table);
}

static bool has_extra_causes(const AccountList *accounts)
{
    for (size_t i = 0; i < accounts->study->group_count; i++)
        if (fabs(accounts->items[i].extra_s[EXTRA_IPC]) > 0)
            return true;
    return false;
}

static void print_tables(Page *page, const AccountList *accounts)
{
    char note[ACCOUNT_NOTE_MAX];
    print_table(page, accounts, "Where the time goes", add_parts);
    page_paragraph(page, "", account_list_note(accounts, note));
    if (has_extra_causes(accounts))
        print_table(page, accounts, "Extra CPU time by cause, as shares of all the time",
                    add_extra_causes);
    print_table(page, accounts, "Use of the machine", add_resources);
}

void account_print_tables(Page *page, const Study *study)
{
    AccountList accounts;
    account_list_build(&accounts, study);
    if (account_list_has(&accounts, PART_WORK) && study->objection.kind != OBJECTION_FIRST_RUN &&
        study->objection.kind != OBJECTION_LESS_WORK)
        print_tables(page, &accounts);
    account_list_free(&accounts);
}

void account_print_json(Json *json, const AccountList *accounts, const Group *group)
{
    const Account *account = account_of(accounts, group);
    const char *limit = time_parts[account->limit].limit;
    json_text(json, "limit", limit ? limit : "");
    json_open(json, "account", '{');
    json_text(json, "per", accounts->rate == NO_RATE ? "run" : "operation");
    json_number(json, "total_s", account->total_s);
    for (TimePart part = 0; part < PARTS; part++)
        json_number(json, time_parts[part].json_key, account->part_s[part]);
    for (ExtraCause cause = 0; cause < EXTRA_CAUSES; cause++)
        json_number(json, extra_causes[cause].json_key, account->extra_s[cause]);
    json_number(json, "cpus_used", account->cpus_used);
    json_number(json, "efficiency_pct", account_pct(account, PART_WORK));
    json_number(json, "system_pct", 100 * account->system_s / account->cpu_s);
    json_number(json, "switches", account->switches);
    json_number(json, "peak_memory_bytes", account->peak_memory_bytes);
    json_open_flat(json, "estimated", '[');
    for (TimePart part = 0; part < PARTS; part++)
        if (time_parts[part].estimated)
            json_text(json, NULL, time_parts[part].json_key);
    json_text(json, NULL, "peak_memory_bytes");
    json_close(json, ']');
    json_close(json, '}');
}

#include "report/report.h"

#include "base/text.h"
#include "report/account_report.h"
#include "report/json_report.h"
#include "report/notes.h"
#include "report/opening.h"
#include "report/tables.h"

static void print_study(Page *page, const Recordings *recordings, const Study *study, size_t number,
                        const ReportCharts *charts)
{
    char name[STUDY_NAME_MAX], title[STUDY_NAME_MAX + 32] = "";
    if (number)
        text_format(title, sizeof title, "Study %zu: ", number);
    text_append(title, sizeof title, "%s", study_name(recordings, study, name));
    page_heading(page, 1, title);
    if (study->flags & FLAG_SYNTHETIC)
        page_paragraph(page, "SYNTHETIC:", "these figures are made up, not measured.");
    opening_print(page, recordings, study);
    tables_print_study(page, recordings, study);
    account_print_tables(page, study);
    page_pictures(page, charts->items, number ? 0 : charts->count);

    Notes notes = {0};
    notes_add_details(&notes, recordings, study);
    if (notes.count)
        page_heading(page, 2, "Notes");
    for (size_t i = 0; i < notes.count; i++)
        page_item(page, notes.items[i]);
    notes_free(&notes);
}

bool report_print_studies(FILE *out, const Recordings *recordings, const StudyList *studies,
                          const ReportCharts *charts, ReportFormat format, Error *error)
{
    char title[STUDY_NAME_MAX] = "smtmon report";
    if (studies->count == 1)
        study_name(recordings, studies->items, title);
    Page page = page_begin(out, format == REPORT_JSON ? PAGE_TEXT : (PageFormat)format, title);
    if (format == REPORT_JSON) {
        json_report_print(out, recordings, studies);
        return page_end(&page, error);
    }
    if (studies->count > 1) {
        tables_print_side_by_side(&page, recordings, studies);
        page_pictures(&page, charts->items, charts->count);
    }
    for (size_t i = 0; i < studies->count; i++)
        print_study(&page, recordings, &studies->items[i], studies->count > 1 ? i + 1 : 0, charts);
    return page_end(&page, error);
}

bool report_print(FILE *out, const Recordings *recordings, ReportFormat format, Error *error)
{
    StudyList studies;
    study_list_build(&studies, &recordings->runs);
    bool ok = report_print_studies(out, recordings, &studies, &(ReportCharts){0}, format, error);
    study_list_free(&studies);
    return ok;
}

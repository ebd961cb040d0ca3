#include "plot/captions.h"

#include <string.h>

#include "base/text.h"

enum { BY_HOST, BY_COMMAND, BY_MODEL, BY_KERNEL, BY_SENSOR, BY_PATH, STUDY_TEXTS };
enum { SHORT_ENOUGH = 24 };

static void add(char text[CAPTION_MAX], const char *separator, const char *part)
{
    if (*part)
        text_append(text, CAPTION_MAX, "%s%.250s", *text ? separator : "", part);
}

void caption_setting(char text[CAPTION_MAX], const Setting *setting, DimensionMask parts,
                     bool contrast)
{
    DimensionMask set = setting_differences(setting, &(Setting){0});
    DimensionMask named = contrast ? set | ~DIMENSION_BIT(DIMENSION_THREADS) : set;
    setting_append_name(setting, parts & named, text, CAPTION_MAX);
}

static const char *study_text(const Study *study, const Recordings *recordings, int which)
{
    const Run *run = study->first;
    const char *texts[STUDY_TEXTS] = {
        run->context->host,         run->context->command,
        run->context->cpu_model,    run->context->kernel,
        run->context->power_source, recordings->items[run->context->recording].path};
    return texts[which];
}

/* The length of the whole words and folders with which both texts start. */
static size_t shared_start(const char *a, const char *b)
{
    size_t shared = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == ' ' || a[i] == '/')
            shared = i + 1;
    return shared;
}

/* Against each other study, the first text in which the two differ. A long one loses the start that
 * they share, so that the difference survives in a narrow legend. */
void caption_study(char text[CAPTION_MAX], const Study *study, const StudyList *studies,
                   const Recordings *recordings)
{
    const char *shown[STUDY_TEXTS] = {0};
    for (const Study *other = studies->items; other < studies->items + studies->count; other++) {
        for (int which = 0; which < STUDY_TEXTS; which++) {
            const char *own = study_text(study, recordings, which);
            const char *others = study_text(other, recordings, which);
            if (!*own || strcmp(own, others) == 0)
                continue;
            own += strlen(own) > SHORT_ENOUGH ? shared_start(own, others) : 0;
            if (!shown[which] || own < shown[which])
                shown[which] = own;
            break;
        }
    }
    for (int which = 0; which < STUDY_TEXTS; which++)
        add(text, ", ", shown[which] ? shown[which] : "");
}

void caption_run(char text[CAPTION_MAX], const RunContext *run, DimensionMask parts)
{
    static const char dot[] = " \u00b7 ";
    char setting[CAPTION_MAX] = "";
    caption_setting(setting, &run->setting, parts, false);
    add(text, dot, run->command);
    add(text, dot, run->host);
    add(text, dot, run->cpu_model);
    add(text, dot, setting);
}

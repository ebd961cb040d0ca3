#include "model/setting.h"

#include "base/text.h"

const char *const smt_method_names[] = {"affinity", "hotplug"};
const char *const pin_names[] = {"none", "spread", "compact"};

bool setting_equal(const Setting *a, const Setting *b)
{
    return a->smt == b->smt && a->method == b->method && a->threads == b->threads &&
           a->pin == b->pin && a->max_freq_khz == b->max_freq_khz;
}

char *setting_describe(const Setting *setting, char *text, size_t size)
{
    if (setting->smt)
        text_format(text, size, "SMT%d", setting->smt);
    else
        text_format(text, size, "mixed SMT");
    if (setting->threads)
        text_append(text, size, ", %d thread%s", setting->threads, setting->threads > 1 ? "s" : "");
    if (setting->pin != PIN_NONE)
        text_append(text, size, ", %s", pin_names[setting->pin]);
    if (setting->max_freq_khz)
        text_append(text, size, ", %g GHz cap", setting->max_freq_khz * 1e-6);
    return text;
}

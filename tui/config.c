#include "tui/config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/choice.h"
#include "base/file.h"
#include "base/memory.h"
#include "tui/views.h"

enum { CONFIG_SIZE_LIMIT = 16384 };

static const char separators[] = " \t,=\"'";

static bool choose_metric(const char *word, int *metric, Error *error)
{
    const char *names[METRIC_FIRST_EXTRA];
    for (int i = 0; i < METRIC_FIRST_EXTRA; i++) {
        MetricInfo info = metric_info(NULL, i);
        names[i] = info.machine_wide || i == METRIC_JOB_S ? NULL : info.column;
    }
    return choice_among(word, names, METRIC_FIRST_EXTRA, metric, error);
}

static bool choose_view(const char *word, int *view, Error *error)
{
    const char *names[VIEW_HELP];
    for (int i = 0; i < VIEW_HELP; i++)
        names[i] = views[i].name;
    return choice_among(word, names, VIEW_HELP, view, error);
}

enum { KEY_VIEW, KEY_HIDE, KEY_SORT, KEY_MAP, KEY_GLYPHS, KEY_COLOR, KEY_MOUSE, KEYS };

static bool choose_value(int key, const char *word, int *choice, Error *error)
{
    static const char *const glyph_names[GLYPH_SETS] = {"ascii", "console", "unicode"};
    static const char *const answers[] = {"no", "yes"};
    if (key == KEY_VIEW)
        return choose_view(word, choice, error);
    if (key == KEY_HIDE || key == KEY_SORT || key == KEY_MAP)
        return choose_metric(word, choice, error);
    if (key == KEY_GLYPHS)
        return choice_among(word, glyph_names, GLYPH_SETS, choice, error);
    return choice_among(word, answers, COUNT_OF(answers), choice, error);
}

static bool set(ScreenOptions *options, int key, const char *word, Error *error)
{
    int choice;
    if (!choose_value(key, word, &choice, error))
        return false;
    if (key == KEY_VIEW)
        options->view = choice;
    else if (key == KEY_HIDE)
        options->hidden |= METRIC_BIT(choice);
    else if (key == KEY_SORT)
        options->sort = choice;
    else if (key == KEY_MAP)
        options->map = choice;
    else if (key == KEY_GLYPHS)
        options->glyphs = MB_CUR_MAX > 1 ? choice : GLYPHS_ASCII;
    else
        *(key == KEY_COLOR ? &options->color : &options->mouse) = choice;
    return true;
}

static bool parse_line(ScreenOptions *options, char *line, Error *error)
{
    static const char *const keys[KEYS] = {"view",   "hide",  "sort", "map",
                                           "glyphs", "color", "mouse"};
    line[strcspn(line, "#")] = '\0';
    char *rest, *word = strtok_r(line, separators, &rest);
    int key, values = 0;
    if (!word)
        return true;
    if (!choice_among(word, keys, KEYS, &key, error))
        return false;
    for (; (word = strtok_r(NULL, separators, &rest)); values++)
        if (!set(options, key, word, error))
            return false;
    return key == KEY_HIDE || values == 1 || error_set(error, "%s takes one value", keys[key]);
}

static bool parse(ScreenOptions *options, char *text, const char *path, Error *error)
{
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3;
    char *lines = must_replace(text, "\r\n", "\n"), *rest = lines, *line;
    bool ok = true;
    for (int number = 1; ok && (line = strsep(&rest, "\r\n")); number++)
        ok = parse_line(options, line, error) ||
             error_set(error, "%s, line %d: %s", path, number, error->message);
    free(lines);
    return ok;
}

bool config_load(ScreenOptions *options, Error *error)
{
    const char *no_color = getenv("NO_COLOR"), *base = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    *options = (ScreenOptions){.sort = BY_CORE,
                               .map = METRIC_JOB_PCT,
                               .glyphs = glyphs_detect(),
                               .color = !no_color || !*no_color,
                               .mouse = true};
    char *path = base && *base ? must_format("%s/smtmon/config", base)
                               : must_format("%s/.config/smtmon/config", home ? home : "");
    char text[CONFIG_SIZE_LIMIT + 2];
    bool ok;
    if (!file_read(text, sizeof text, "%s", path)) /* after su, HOME may be someone else's */
        ok = errno == ENOENT || errno == ENOTDIR || errno == EACCES ||
             error_errno(error, "cannot read %s", path);
    else if (strlen(text) > CONFIG_SIZE_LIMIT)
        ok = error_set(error, "%s is larger than %d bytes", path, CONFIG_SIZE_LIMIT);
    else
        ok = parse(options, text, path, error);
    free(path);
    return ok;
}

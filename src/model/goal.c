#include "model/goal.h"

#include <stdlib.h>
#include <string.h>

#include "base/choice.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

const GoalInfo goals[GOALS] = {
    [GOAL_FASTEST] = {"time", "fastest", "Fastest", "fastest", .quantity = QUANTITY_TIME},
    [GOAL_LEAST_ENERGY] = {"energy", "least_energy", "Least energy", "least", METRIC_JOULES,
                           .needs = "power"},
    [GOAL_BALANCED] = {"balance", "balanced", "Best balance", "balance", QUANTITY_DISTANCE,
                       .needs = "power", .stated_as = {QUANTITY_TIME, METRIC_JOULES}},
    [GOAL_HIGHEST] = {"max", NULL, "Highest", "highest", NAMED_BY_USER, .maximise = true},
    [GOAL_LOWEST] = {"min", NULL, "Lowest", "lowest", .quantity = NAMED_BY_USER},
};

static char *trim(char *text)
{
    text += strspn(text, " ");
    for (char *end = text + strlen(text); end > text && end[-1] == ' ';)
        *--end = '\0';
    return text;
}

static bool parse_goal(Aim *aim, char *text, Error *error)
{
    const char *name = strsep(&text, ":");
    int goal;
    if (!choice_in_table(name, goals, GOALS, &goal, error))
        return false;
    aim->goal = goal;
    aim->goal_given = true;
    if (goals[goal].quantity != NAMED_BY_USER)
        return !text || error_set(error, "the goal %s takes no name", name);
    if (!text)
        return error_set(error, "give a metric's name, as in %s:NAME", name);
    return quantity_find(text, &aim->named, error);
}

static bool parse_requirement(Requirement *requirement, char *text, Error *error)
{
    char *sign = strpbrk(text, "<>");
    requirement->or_equal = sign && sign[1] == '=';
    if (!sign || !number_parse_real(trim(sign + 1 + requirement->or_equal), &requirement->bound))
        return error_set(error, "\"%s\" is not a name, then <, <=, > or >=, then a number", text);
    requirement->above = *sign == '>';
    *sign = '\0';
    return quantity_find(trim(text), &requirement->quantity, error);
}

static bool parse_requirements(Aim *aim, char *list, Error *error)
{
    for (char *item; (item = strsep(&list, ","));) {
        if (aim->requirement_count == REQUIREMENTS_LIMIT)
            return error_set(error, "the limit is %d requirements", REQUIREMENTS_LIMIT);
        if (!parse_requirement(&aim->requirements[aim->requirement_count++], item, error))
            return false;
    }
    return true;
}

static bool parse_option(Aim *aim, const char *option, const char *text,
                         bool (*parse)(Aim *, char *, Error *), Error *error)
{
    char *copy = must_strdup(text);
    bool ok =
        !*text || parse(aim, copy, error) || error_set(error, "%s: %s", option, error->message);
    free(copy);
    return ok;
}

bool aim_parse(Aim *aim, const char *goal, const char *requirements, Error *error)
{
    *aim = (Aim){0};
    bool ok = parse_option(aim, "--goal", goal, parse_goal, error) &&
              parse_option(aim, "--require", requirements, parse_requirements, error);
    if (!ok)
        *aim = (Aim){0};
    return ok;
}

bool aim_includes(const Aim *aim, Goal goal)
{
    return goals[goal].quantity != NAMED_BY_USER || goal == aim->goal;
}

Quantity aim_quantity(const Aim *aim, Goal goal)
{
    return goals[goal].quantity == NAMED_BY_USER ? aim->named : goals[goal].quantity;
}

Quantity aim_main_quantity(const Aim *aim)
{
    return goals[aim->goal].quantity == NAMED_BY_USER ? aim->named : QUANTITY_TIME;
}

static char *with_name(const Aim *aim, Goal goal, const char *start, char separator,
                       char text[GOAL_TEXT_MAX])
{
    if (goals[goal].quantity != NAMED_BY_USER)
        return text_format(text, GOAL_TEXT_MAX, "%s", start);
    return text_format(text, GOAL_TEXT_MAX, "%s%c%s", start, separator,
                       quantity_info(aim->named).name);
}

char *goal_option(const Aim *aim, Goal goal, char text[GOAL_TEXT_MAX])
{
    return with_name(aim, goal, goals[goal].name, ':', text);
}

char *aim_title(const Aim *aim, Goal goal, char text[GOAL_TEXT_MAX])
{
    return with_name(aim, goal, goals[goal].title, ' ', text);
}

bool requirement_met(const Requirement *requirement, double value)
{
    if (value == requirement->bound)
        return requirement->or_equal;
    return requirement->above ? value > requirement->bound : value < requirement->bound;
}

char *requirement_describe(const Requirement *requirement, char text[GOAL_TEXT_MAX])
{
    return text_format(text, GOAL_TEXT_MAX, "%s%c%s%.10g",
                       quantity_info(requirement->quantity).name, requirement->above ? '>' : '<',
                       requirement->or_equal ? "=" : "", requirement->bound);
}

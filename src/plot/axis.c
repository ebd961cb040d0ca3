#include "plot/axis.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

enum { TICKS_MAX = 64, TICK_LENGTH = 5 };

typedef struct {
    double values[TICKS_MAX];
    char labels[TICKS_MAX][AXIS_NUMBER_MAX];
    int count;
} Ticks;

/* As number_scale, but numbers below 10,000 need no prefix. */
static const char *scale(double *value)
{
    return fabs(*value) < 1e4 ? "" : number_scale(value);
}

char *axis_format_whole(char text[AXIS_NUMBER_MAX], double value)
{
    char digits[AXIS_NUMBER_MAX];
    size_t count = strlen(text_format(digits, sizeof digits, "%.0f", value));
    *text = '\0';
    for (size_t i = 0; i < count; i++)
        text_append(text, AXIS_NUMBER_MAX, "%s%c", i && (count - i) % 3 == 0 ? "," : "", digits[i]);
    return text;
}

char *axis_format_value(char text[AXIS_NUMBER_MAX], double value)
{
    const char *prefix = scale(&value);
    return text_format(text, AXIS_NUMBER_MAX, "%.*f%s", number_decimals(value, 3), value, prefix);
}

/* The round step that puts ticks a comfortable way apart. */
static double tick_step(const Axis *axis, double span)
{
    bool upright = axis->end < axis->start;
    double gap = axis->kind == AXIS_WHOLE ? 85 : upright ? 34 : 60;
    double least = span / fmax(2, fabs(axis->end - axis->start) / gap);
    if (axis->kind != AXIS_REAL)
        least = fmax(least, 1);
    if (axis->kind == AXIS_BINARY)
        return exp2(ceil(log2(least)));
    double decade = pow(10, floor(log10(least))), factor = least / decade;
    return decade * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

/* The round values of a logarithmic axis, by rank: 1, 2, 5, 10... or 1, 2, 4, 8... */
static double log_tick(const Axis *axis, int rank)
{
    if (axis->kind == AXIS_BINARY)
        return exp2(rank);
    int decade = (int)floor(rank / 3.0);
    return (const double[]){1, 2, 5}[rank - 3 * decade] * pow(10, decade);
}

static int log_rank_at_most(const Axis *axis, double value)
{
    int rank = (int)floor(axis->kind == AXIS_BINARY ? log2(value) : 3 * log10(value)) + 1;
    while (log_tick(axis, rank) > value)
        rank--;
    return rank;
}

void axis_enclose(Axis *axis, double least, double most)
{
    if (axis->log) {
        axis->low = log_tick(axis, log_rank_at_most(axis, least));
        axis->high = most * 1.15;
        return;
    }
    if (most <= least)
        most = least + (least > 0 ? least / 10 : 1);
    double step = tick_step(axis, most - least);
    axis->low = floor(least / step) * step;
    axis->high = ceil(most / step - 1e-9) * step;
}

double axis_place(const Axis *axis, double value)
{
    value = fmax(axis->low, fmin(value, axis->high));
    double share = axis->log ? log(value / axis->low) / log(axis->high / axis->low)
                             : (value - axis->low) / (axis->high - axis->low);
    return axis->start + share * (axis->end - axis->start);
}

static void list_log_ticks(const Axis *axis, Ticks *ticks)
{
    int first = log_rank_at_most(axis, axis->low * (1 - 1e-9)) + 1;
    int last = log_rank_at_most(axis, axis->high);
    int stride = last - first > 12 ? 3 * (1 + (last - first) / 36) : 1;
    for (int rank = first; rank <= last && ticks->count < TICKS_MAX; rank++) {
        if (rank % stride)
            continue;
        double value = ticks->values[ticks->count] = log_tick(axis, rank);
        const char *prefix = axis->kind == AXIS_BINARY ? "" : scale(&value);
        text_format(ticks->labels[ticks->count++], AXIS_NUMBER_MAX, "%g%s", value, prefix);
    }
}

static void list_ticks(const Axis *axis, Ticks *ticks)
{
    ticks->count = 0;
    if (axis->log) {
        list_log_ticks(axis, ticks);
        return;
    }
    double step = tick_step(axis, axis->high - axis->low), first = ceil(axis->low / step - 1e-9);
    /* The prefix of the top, or a smaller one where that would need over two decimals. */
    double top = axis->kind == AXIS_BINARY || axis->high < 1e4 ? 1 : fmin(axis->high, 100 * step),
           scaled = top;
    const char *prefix = number_scale(&scaled);
    double unit = top / scaled;
    int decimals = (int)fmax(0, ceil(-log10(step / unit) - 1e-9));
    for (; ticks->count < TICKS_MAX; ticks->count++) {
        double value = ticks->values[ticks->count] = (first + ticks->count) * step;
        char *label = ticks->labels[ticks->count];
        if (value > axis->high + step * 1e-6)
            break;
        if (value == 0)
            text_format(label, AXIS_NUMBER_MAX, "0");
        else if (decimals)
            text_format(label, AXIS_NUMBER_MAX, "%.*f%s", decimals, value / unit, prefix);
        else
            text_append(axis_format_whole(label, value / unit), AXIS_NUMBER_MAX, "%s", prefix);
    }
}

double axis_label_width(const Canvas *canvas, const Axis *axis)
{
    Ticks ticks;
    list_ticks(axis, &ticks);
    double width = 0;
    for (int i = 0; i < ticks.count; i++)
        width =
            fmax(width, canvas_measure(canvas, ticks.labels[i], (TextStyle){.size = SMALL_TEXT}));
    return width;
}

void axis_draw_bottom(Canvas *canvas, const Axis *axis, const Axis *across, bool grid)
{
    Ticks ticks;
    list_ticks(axis, &ticks);
    double y = across->start, free_from = -INFINITY, width = axis_label_width(canvas, axis);
    for (int i = 0; i < ticks.count; i++) {
        double x = axis_place(axis, ticks.values[i]);
        if (grid)
            canvas_line(canvas, x, y, x, across->end, FAINT, 1);
        canvas_line(canvas, x, y, x, y + TICK_LENGTH, GREY, 1);
        if (axis->title && x >= free_from) {
            canvas_text(canvas, x, y + 15, ticks.labels[i], (TextStyle){SMALL_TEXT, .anchor = 0.5});
            free_from = x + width + 6;
        }
    }
    canvas_line(canvas, axis->start, y, axis->end, y, GREY, 1);
    if (axis->title)
        canvas_text(canvas, (axis->start + axis->end) / 2, y + 36, axis->title,
                    (TextStyle){PLAIN_TEXT, .anchor = 0.5, .room = axis->end - axis->start + 20});
}

void axis_draw_left(Canvas *canvas, const Axis *axis, const Axis *across, bool grid)
{
    Ticks ticks;
    list_ticks(axis, &ticks);
    double x = across->start;
    for (int i = 0; i < ticks.count; i++) {
        double y = axis_place(axis, ticks.values[i]);
        if (grid)
            canvas_line(canvas, x, y, across->end, y, FAINT, 1);
        canvas_line(canvas, x, y, x - TICK_LENGTH, y, GREY, 1);
        canvas_text(canvas, x - 8, y, ticks.labels[i], (TextStyle){SMALL_TEXT, .anchor = 1});
    }
    canvas_line(canvas, x, axis->start, x, axis->end, GREY, 1);
    canvas_text(canvas, MARGIN + 4, (axis->start + axis->end) / 2, axis->title,
                (TextStyle){PLAIN_TEXT, .anchor = 0.5, .room = axis->start - axis->end + 20,
                            .upward = true});
}

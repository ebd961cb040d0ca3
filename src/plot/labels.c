#include "plot/labels.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { LINE_WORTH = 3, POINT_WORTH = 12, LABEL_WORTH = 100000, HEIGHT = SMALL_TEXT + 2 };
enum { DIRECTIONS = 16, DISTANCES = 6, NEAREST = 7, FURTHER = 12 };

static void take(Labels *labels, Box box)
{
    if (labels->count == labels->capacity) {
        labels->capacity = 2 * labels->capacity + 64;
        labels->taken = must_realloc(labels->taken, labels->capacity, sizeof box);
    }
    labels->taken[labels->count++] = box;
}

void labels_avoid(Labels *labels, const Point *points, size_t count, bool joined)
{
    for (size_t i = 0; i < count; i++) {
        if (isnan(points[i].y))
            continue;
        double x = axis_place(labels->x, points[i].x), y = axis_place(labels->y, points[i].y);
        take(labels, (Box){x - 4, y - 4, x + 4, y + 4, POINT_WORTH});
        double wide = axis_place(labels->x, points[i].x + fmax(points[i].x_margin, 0)) - x;
        double high = y - axis_place(labels->y, points[i].y + fmax(points[i].y_margin, 0));
        take(labels, (Box){x - wide, y - high, x + wide, y + high, LINE_WORTH});
        if (!joined || i == 0 || isnan(points[i - 1].y))
            continue;
        double dx = axis_place(labels->x, points[i - 1].x) - x;
        double dy = axis_place(labels->y, points[i - 1].y) - y;
        for (int steps = (int)(hypot(dx, dy) / 8), step = 1; step < steps; step++) {
            double between_x = x + dx * step / steps, between_y = y + dy * step / steps;
            take(labels, (Box){between_x, between_y, between_x, between_y, LINE_WORTH});
        }
    }
}

static double cost_of(const Labels *labels, Box box)
{
    if (box.left < labels->x->start + 2 || box.right > labels->x->end + MARGIN / 2.0 ||
        box.top < labels->y->end - 8 || box.bottom > labels->y->start)
        return LABEL_WORTH;
    double cost = 0;
    for (const Box *other = labels->taken; other < labels->taken + labels->count; other++)
        if (other->left < box.right && box.left < other->right && other->top < box.bottom &&
            box.top < other->bottom)
            cost += other->worth;
    return cost;
}

void labels_put(Labels *labels, Canvas *canvas, Point point, const char *text)
{
    static const TextStyle style = {SMALL_TEXT, .room = 340, .halo = true};
    double x = axis_place(labels->x, point.x), y = axis_place(labels->y, point.y);
    double width = canvas_measure(canvas, text, style) + 4, least = LABEL_WORTH;
    Box best = {0};
    for (int ring = 0; ring < DISTANCES; ring++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            double angle = 2 * M_PI * direction / DIRECTIONS, reach = NEAREST + ring * FURTHER;
            /* The side or corner that faces the point lies on the ring. */
            double left =
                x + reach * cos(angle) + width * (fmax(-1, fmin(3 * cos(angle), 1)) - 1) / 2;
            double top =
                y + reach * sin(angle) + HEIGHT * (fmax(-1, fmin(3 * sin(angle), 1)) - 1) / 2;
            Box box = {left, top, left + width, top + HEIGHT, LABEL_WORTH};
            double cost = cost_of(labels, box) + 2 * ring;
            if (cost < least) {
                least = cost;
                best = box;
            }
        }
    }
    if (least >= LABEL_WORTH)
        return;
    take(labels, best);
    canvas_line(canvas, x, y, fmax(best.left, fmin(x, best.right)),
                fmax(best.top, fmin(y, best.bottom)), BLACK, 0.7);
    canvas_text(canvas, best.left + 2, best.top + HEIGHT / 2.0, text, style);
}

void labels_free(Labels *labels)
{
    free(labels->taken);
}

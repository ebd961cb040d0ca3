#include "plot/picture.h"

#include <cairo-svg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/staged_file.h"
#include "plot/jpeg.h"

PictureFormat picture_format(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (dot && (strcasecmp(dot, ".jpg") == 0 || strcasecmp(dot, ".jpeg") == 0))
        return PICTURE_JPEG;
    return dot && strcasecmp(dot, ".svg") == 0 ? PICTURE_SVG : PICTURE_UNKNOWN;
}

static bool check(cairo_status_t status, Error *error)
{
    return !status || error_set(error, "cannot draw: %s", cairo_status_to_string(status));
}

static cairo_status_t append(void *out, const unsigned char *bytes, unsigned size)
{
    return fwrite(bytes, 1, size, out) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

/* cairo writes text as outlines. The words go in too, for searches and screen readers. */
static void describe(const Canvas *canvas, FILE *out)
{
    static const char end_tag[] = "</svg>\n";
    fseek(out, -(long)strlen(end_tag), SEEK_CUR);
    fputs("<desc>\n", out);
    for (const char *next = canvas->words; next && *next; next++) {
        if (strchr("<>&", *next))
            fprintf(out, "&#%d;", *next);
        else
            fputc(*next, out);
    }
    fprintf(out, "</desc>\n%s", end_tag);
}

/* A surface needs its size from the start, so a first painting on no pixels finds that out. */
static cairo_surface_t *make_surface(bool svg, Painter *paint, const void *subject, FILE *out)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 0, 0);
    Canvas canvas;
    canvas_open(&canvas, surface, 1);
    paint(&canvas, subject);
    int width = (int)ceil(canvas.width), height = (int)ceil(canvas.height);
    canvas_close(&canvas);
    cairo_surface_destroy(surface);
    if (!svg)
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24, width * PICTURE_SCALE,
                                          height * PICTURE_SCALE);
    surface = cairo_svg_surface_create_for_stream(append, out, width, height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    return surface;
}

static bool encode(bool svg, Painter *paint, const void *subject, FILE *out, Error *error)
{
    cairo_surface_t *surface = make_surface(svg, paint, subject, out);
    Canvas canvas;
    canvas_open(&canvas, surface, svg ? 1 : PICTURE_SCALE);
    paint(&canvas, subject);
    bool done = check(cairo_status(canvas.cr), error);
    (svg ? cairo_surface_finish : cairo_surface_flush)(surface);
    done = done && check(cairo_surface_status(surface), error) &&
           (svg || jpeg_write(out, surface, error));
    if (done && svg)
        describe(&canvas, out);
    canvas_close(&canvas);
    cairo_surface_destroy(surface);
    return done;
}

bool picture_save(const char *path, const char *bytes, size_t size, Error *error)
{
    StagedFile file;
    if (!staged_file_open(&file, path, error))
        return false;
    if (file_write_all(file.fd, bytes, size))
        return staged_file_commit(&file, error);
    error_errno(error, "cannot write %s", path);
    staged_file_discard(&file);
    return false;
}

/* The caller frees the bytes. NULL on failure. */
static char *render(bool svg, Painter *paint, const void *subject, size_t *size, Error *error)
{
    char *bytes = NULL;
    FILE *out = open_memstream(&bytes, size);
    bool done = out ? encode(svg, paint, subject, out, error) : error_errno(error, "cannot draw");
    if (out && fclose(out) != 0 && done)
        done = error_errno(error, "cannot draw");
    if (!done)
        free(bytes);
    return done ? bytes : NULL;
}

char *picture_svg(Painter *paint, const void *subject, Error *error)
{
    return render(true, paint, subject, &(size_t){0}, error);
}

bool picture_write(const char *path, Painter *paint, const void *subject, Error *error)
{
    size_t size;
    char *bytes = render(picture_format(path) == PICTURE_SVG, paint, subject, &size, error);
    bool done = bytes && picture_save(path, bytes, size, error);
    free(bytes);
    return done;
}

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

static bool replay(const Canvas *canvas, cairo_surface_t *surface, double scale, Error *error)
{
    cairo_t *cr = cairo_create(surface);
    /* With any other operator, cairo would draw on a second image of the same size first. */
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, cairo_get_target(canvas->cr), 0, 0);
    cairo_paint(cr);
    cairo_status_t status = cairo_status(canvas->cr) ? cairo_status(canvas->cr) : cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    return !status || error_set(error, "cannot draw: %s", cairo_status_to_string(status));
}

static bool encode_jpeg(const Canvas *canvas, FILE *out, Error *error)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(canvas->width) * PICTURE_SCALE,
                                   (int)ceil(canvas->height) * PICTURE_SCALE);
    bool done = replay(canvas, image, PICTURE_SCALE, error) && jpeg_write(out, image, error);
    cairo_surface_destroy(image);
    return done;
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

static bool encode_svg(const Canvas *canvas, FILE *out, Error *error)
{
    cairo_surface_t *svg =
        cairo_svg_surface_create_for_stream(append, out, ceil(canvas->width), ceil(canvas->height));
    cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PX);
    bool done = replay(canvas, svg, 1, error);
    cairo_surface_finish(svg);
    if (done && cairo_surface_status(svg))
        done =
            error_set(error, "cannot draw: %s", cairo_status_to_string(cairo_surface_status(svg)));
    cairo_surface_destroy(svg);
    if (done)
        describe(canvas, out);
    return done;
}

static bool save(const char *path, const char *bytes, size_t size, Error *error)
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

bool picture_write(const Canvas *canvas, const char *path, Error *error)
{
    char *bytes;
    size_t size;
    FILE *out = open_memstream(&bytes, &size);
    if (!out)
        return error_errno(error, "cannot draw");
    bool done =
        (picture_format(path) == PICTURE_SVG ? encode_svg : encode_jpeg)(canvas, out, error);
    if (fclose(out) != 0 && done)
        done = error_errno(error, "cannot draw");
    done = done && save(path, bytes, size, error);
    free(bytes);
    return done;
}

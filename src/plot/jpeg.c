#include "plot/jpeg.h"

#include <jpeglib.h>
#include <setjmp.h>

enum { QUALITY = 92 };

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf back;
} JpegErrorHandler;

/* libjpeg's own handler would print and exit. */
static void jump_back(j_common_ptr codec)
{
    longjmp(((JpegErrorHandler *)codec->err)->back, 1);
}

static void compress(struct jpeg_compress_struct *codec, FILE *file, cairo_surface_t *image)
{
    jpeg_create_compress(codec);
    jpeg_stdio_dest(codec, file);
    codec->image_width = (JDIMENSION)cairo_image_surface_get_width(image);
    codec->image_height = (JDIMENSION)cairo_image_surface_get_height(image);
    codec->input_components = 4;
    codec->in_color_space = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? JCS_EXT_BGRX : JCS_EXT_XRGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, QUALITY, TRUE);
    /* Colour at full resolution, or thin lines and single dots lose theirs. */
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(codec, TRUE);
    size_t stride = (size_t)cairo_image_surface_get_stride(image);
    while (codec->next_scanline < codec->image_height) {
        JSAMPROW row = cairo_image_surface_get_data(image) + codec->next_scanline * stride;
        jpeg_write_scanlines(codec, &row, 1);
    }
    jpeg_finish_compress(codec);
}

bool jpeg_write(FILE *file, cairo_surface_t *image, Error *error)
{
    JpegErrorHandler handler;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&handler.manager)};
    handler.manager.error_exit = jump_back;
    if (setjmp(handler.back)) {
        char message[JMSG_LENGTH_MAX];
        handler.manager.format_message((j_common_ptr)&codec, message);
        jpeg_destroy_compress(&codec);
        return error_set(error, "cannot make a JPEG: %s", message);
    }
    compress(&codec, file, image);
    jpeg_destroy_compress(&codec);
    return true;
}

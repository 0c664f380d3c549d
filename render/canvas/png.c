#include "render/canvas/png.h"

#include <math.h>
#include <png.h>

#define METRES_PER_INCH 0.0254

static void on_error(png_structp png, png_const_charp message)
{
	(void)message;
	png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
	(void)png;
	(void)message;
}

static void on_write(png_structp png, png_bytep bytes, size_t size)
{
	prof_put_span(png_get_io_ptr(png), (struct prof_span){(const char *)bytes, size});
}

static void on_flush(png_structp png)
{
	(void)png;
}

static bool is_ascii(const char *text)
{
	while (*text && !(*text & 0x80))
		text++;
	return !*text;
}

static void describe(png_structp png, png_infop info, cairo_surface_t *image, const char *title,
		     double dpi)
{
	png_uint_32 per_metre = (png_uint_32)lround(dpi / METRES_PER_INCH);
	png_text text = {
		/* More programs read tEXt, but that is Latin-1. */
		.compression =
			is_ascii(title) ? PNG_TEXT_COMPRESSION_NONE : PNG_ITXT_COMPRESSION_NONE,
		.key = (png_charp) "Title",
		.text = (png_charp)title,
	};

	png_set_IHDR(png, info, (png_uint_32)cairo_image_surface_get_width(image),
		     (png_uint_32)cairo_image_surface_get_height(image), 8, PNG_COLOR_TYPE_RGB,
		     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
	png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
	png_set_text(png, info, &text, 1);
	png_write_info(png, info);
}

static void write_pixels(png_structp png, cairo_surface_t *image)
{
	const unsigned char *row = cairo_image_surface_get_data(image);

	/* cairo keeps a pixel as 0x00RRGGBB, in the machine's byte order. */
	if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
		png_set_filler(png, 0, PNG_FILLER_AFTER);
		png_set_bgr(png);
	} else {
		png_set_filler(png, 0, PNG_FILLER_BEFORE);
	}
	for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
		png_write_row(png, row);
		row += cairo_image_surface_get_stride(image);
	}
}

/* With sound arguments and a sink that keeps its own failures, only memory can fail libpng. */
static bool write_image(png_structp png, png_infop info, cairo_surface_t *image, const char *title,
			double dpi)
{
	if (setjmp(png_jmpbuf(png)))
		return false;
	describe(png, info, image, title, dpi);
	write_pixels(png, image);
	png_write_end(png, NULL);
	return true;
}

prof_error *prof_put_png(struct prof_sink *sink, cairo_surface_t *image, const char *title,
			 double dpi)
{
	png_structp png =
		png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
	png_infop info = png ? png_create_info_struct(png) : NULL;
	bool written = false;

	if (info) {
		cairo_surface_flush(image);
		png_set_write_fn(png, sink, on_write, on_flush);
		png_set_filter(png, 0, PNG_FILTER_UP); /* as small for flat colours, and faster */
		written = write_image(png, info, image, title, dpi);
	}
	png_destroy_write_struct(&png, &info);
	return written ? NULL : prof_no_memory();
}

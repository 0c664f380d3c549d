#include "render/report/packing.h"

#include "libprof/base/array.h"

#include <zlib.h>

/* HTML takes base 64 without its padding. */
static void put_base64(struct prof_sink *sink, const unsigned char *bytes, size_t size)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	for (size_t at = 0; at < size; at += 3) {
		size_t count = PROF_MIN(size - at, 3);
		uint32_t bits = 0;
		char text[4];

		for (size_t i = 0; i < count; i++)
			bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
		for (size_t i = 0; i < sizeof text; i++)
			text[i] = digits[bits >> (18 - 6 * i) & 63];
		prof_put_span(sink, (struct prof_span){text, count + 1});
	}
}

static prof_error *put_packed(struct prof_sink *page, struct prof_span json)
{
	uLongf size = compressBound(json.size);
	unsigned char *bytes;

	PROF_TRY(PROF_NEW(&bytes, size));

	int status = compress2(bytes, &size, (const Bytef *)json.at, json.size, Z_BEST_SPEED);

	if (status == Z_OK)
		put_base64(page, bytes, size);
	free(bytes);
	return status == Z_OK ? NULL : prof_no_memory();
}

prof_error *prof_put_data_element(struct prof_sink *page, const char *id, struct prof_span json,
				  bool packed)
{
	prof_printf(page, "<script type=\"application/%s\" id=\"%s\">", packed ? "zlib" : "json",
		    id);
	if (packed)
		PROF_TRY(put_packed(page, json));
	else
		prof_put_span(page, json);
	prof_put(page, "</script>\n");
	return NULL;
}

#include "render/report/packing.h"

#include "libprof/base/array.h"

#include <zlib.h>

#define BYTES_WORTH_A_THREAD 30000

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

static prof_error *make_element(void *data)
{
	struct prof_packer *packer = data;
	struct prof_span json = {packer->json.bytes, packer->json.size};

	if (packer->compresses)
		PROF_TRY(put_packed(&packer->element, json));
	else
		prof_put_span(&packer->element, json);
	prof_put(&packer->element, "</script>\n");
	return packer->element.failure ? prof_no_memory() : NULL;
}

void prof_packer_start(struct prof_packer *packer, const char *id, struct prof_sink *json,
		       bool compresses)
{
	struct prof_sink spare = packer->json;

	packer->json = *json;
	*json = spare;
	packer->compresses = compresses;
	packer->element.size = 0;
	prof_printf(&packer->element, "<script type=\"application/%s\" id=\"%s\">",
		    compresses ? "zlib" : "json", id);
	packer->task = (struct prof_task){.run = make_element, .data = packer};
	if (compresses && packer->json.size >= BYTES_WORTH_A_THREAD)
		prof_task_start(&packer->task);
}

prof_error *prof_packer_finish(struct prof_packer *packer, struct prof_sink *page, prof_error *err)
{
	if (!packer->task.run)
		return err;
	if (!(err = prof_task_finish(&packer->task, err)))
		prof_put_span(page,
			      (struct prof_span){packer->element.bytes, packer->element.size});
	packer->task.run = NULL;
	return err;
}

void prof_packer_clear(struct prof_packer *packer)
{
	free(packer->json.bytes);
	free(packer->element.bytes);
}

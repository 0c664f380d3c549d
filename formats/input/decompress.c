/* gzip, zstd and bzip2. Each may hold several members in a row, as `cat a.gz b.gz` makes. */
#include "formats/input/filter.h"

#include "libprof/base/array.h"

#define ZLIB_CONST
#include <bzlib.h>
#include <limits.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* The most that `zstd --long` can ask for. Only as much of a window is touched as has been read. */
#define ZSTD_WINDOW_BITS (sizeof(size_t) > 4 ? 31 : 30)

struct decompressor {
	struct prof_filter filter;
	union {
		z_stream gzip;
		bz_stream bzip2;
		ZSTD_DStream *zstd;
	};
};

static prof_error *damaged(const char *kind, const char *cause)
{
	return prof_fail(PROF_ERR_SYNTAX, "the %s data is damaged: %s", kind, cause);
}

/* Between members: whether another follows. Tapes and tar pad the last with zeros. */
static bool member_follows(struct prof_filter *filter)
{
	while (filter->pending.size && !*filter->pending.at)
		prof_filter_leave(filter, filter->pending.size - 1);
	return filter->pending.size > 0;
}

static prof_error *step_gzip(struct prof_filter *filter, char *into, size_t *size)
{
	z_stream *gzip = &((struct decompressor *)filter)->gzip;
	unsigned room = (unsigned)PROF_MIN(*size, UINT_MAX);

	*size = 0;
	if (!filter->in_the_middle && !member_follows(filter))
		return NULL;
	gzip->next_in = (const Bytef *)filter->pending.at;
	gzip->avail_in = (unsigned)filter->pending.size;
	gzip->next_out = (Bytef *)into;
	gzip->avail_out = room;

	int status = inflate(gzip, Z_NO_FLUSH);

	if (status == Z_MEM_ERROR)
		return prof_no_memory();
	if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
		return damaged("gzip", gzip->msg ? gzip->msg : "it cannot be inflated");
	*size = room - gzip->avail_out;
	prof_filter_leave(filter, gzip->avail_in);
	filter->in_the_middle = status != Z_STREAM_END;
	if (status == Z_STREAM_END)
		inflateReset(gzip);
	return NULL;
}

static void release_gzip(struct prof_stream *stream)
{
	inflateEnd(&((struct decompressor *)stream)->gzip);
}

static bool start_gzip(struct decompressor *decompressor)
{
	enum { WITH_GZIP_HEADER = 16 };

	return inflateInit2(&decompressor->gzip, MAX_WBITS + WITH_GZIP_HEADER) == Z_OK;
}

static bool start_bzip2(struct decompressor *decompressor)
{
	return BZ2_bzDecompressInit(&decompressor->bzip2, 0, 0) == BZ_OK;
}

static void release_bzip2(struct prof_stream *stream)
{
	BZ2_bzDecompressEnd(&((struct decompressor *)stream)->bzip2);
}

static prof_error *step_bzip2(struct prof_filter *filter, char *into, size_t *size)
{
	struct decompressor *decompressor = (struct decompressor *)filter;
	bz_stream *bzip2 = &decompressor->bzip2;
	unsigned room = (unsigned)PROF_MIN(*size, UINT_MAX);

	*size = 0;
	if (!filter->in_the_middle && !member_follows(filter))
		return NULL;
	bzip2->next_in = (char *)filter->pending.at;
	bzip2->avail_in = (unsigned)filter->pending.size;
	bzip2->next_out = into;
	bzip2->avail_out = room;

	int status = BZ2_bzDecompress(bzip2);

	if (status == BZ_MEM_ERROR)
		return prof_no_memory();
	if (status != BZ_OK && status != BZ_STREAM_END)
		return damaged("bzip2", "it fails its check");
	*size = room - bzip2->avail_out;
	prof_filter_leave(filter, bzip2->avail_in);
	filter->in_the_middle = status != BZ_STREAM_END;
	if (filter->in_the_middle)
		return NULL;
	release_bzip2(&filter->stream);
	return start_bzip2(decompressor) ? NULL : prof_no_memory();
}

static prof_error *step_zstd(struct prof_filter *filter, char *into, size_t *size)
{
	ZSTD_inBuffer in = {filter->pending.at, filter->pending.size, 0};
	ZSTD_outBuffer out = {into, *size, 0};

	*size = 0;
	if (!filter->in_the_middle && !in.size)
		return NULL;

	size_t status = ZSTD_decompressStream(((struct decompressor *)filter)->zstd, &out, &in);

	if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
		return prof_no_memory();
	if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge)
		return prof_fail(PROF_ERR_LIMIT,
				 "the zstd data needs a window larger than the limit of %d GiB",
				 1 << (ZSTD_WINDOW_BITS - 30));
	if (ZSTD_getErrorCode(status) == ZSTD_error_dictionary_wrong)
		return prof_fail(PROF_ERR_SYNTAX, "the zstd data needs a dictionary; pipe it in "
						  "through `zstd -dc -D DICTIONARY`");
	if (ZSTD_isError(status))
		return damaged("zstd", ZSTD_getErrorName(status));
	*size = out.pos;
	prof_filter_leave(filter, in.size - in.pos);
	filter->in_the_middle = status != 0;
	return NULL;
}

static void release_zstd(struct prof_stream *stream)
{
	ZSTD_freeDStream(((struct decompressor *)stream)->zstd);
}

static bool start_zstd(struct decompressor *decompressor)
{
	decompressor->zstd = ZSTD_createDStream();
	return decompressor->zstd &&
	       !ZSTD_isError(ZSTD_DCtx_setParameter(decompressor->zstd, ZSTD_d_windowLogMax,
						    ZSTD_WINDOW_BITS));
}

static const struct method {
	const char *magic;
	unsigned char free_bits; /* of the first byte */
	bool (*start)(struct decompressor *decompressor);
	prof_error *(*step)(struct prof_filter *filter, char *into, size_t *size);
	void (*release)(struct prof_stream *stream);
} methods[] = {
	{"\x1f\x8b", 0, start_gzip, step_gzip, release_gzip},
	{"BZh", 0, start_bzip2, step_bzip2, release_bzip2},
	{"\x28\xb5\x2f\xfd", 0, start_zstd, step_zstd, release_zstd},
	{"\x50\x2a\x4d\x18", 0x0f, start_zstd, step_zstd, release_zstd}, /* skippable frames */
};

static bool has_magic(struct prof_span head, const struct method *method)
{
	return head.size && (*head.at & ~method->free_bits) == *method->magic &&
	       prof_span_starts((struct prof_span){head.at + 1, head.size - 1}, method->magic + 1);
}

prof_error *prof_stream_decompress(struct prof_stream **stream, struct prof_span head)
{
	for (const struct method *method = methods; method < methods + PROF_COUNT(methods);
	     method++) {
		if (!has_magic(head, method))
			continue;
		PROF_TRY(prof_filter_push(stream, sizeof(struct decompressor), head));

		struct decompressor *decompressor = (struct decompressor *)*stream;

		if (!method->start(decompressor))
			return prof_no_memory();
		decompressor->filter.step = method->step;
		decompressor->filter.stream.release = method->release;
		break;
	}
	return NULL;
}

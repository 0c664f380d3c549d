/* From paths, memory or a callback to one profile. */
#include "formats/callgrind/own-files.h"
#include "formats/folded/fractions.h"
#include "formats/load/advice.h"
#include "formats/load/files.h"
#include "formats/load/lookalikes.h"
#include "formats/load/open-ahead.h"
#include "formats/load/run-folder.h"
#include "formats/load/series.h"
#include "formats/load/unseen-heap.h"
#include "libprof/analysis/hits/events.h"
#include "libprof/base/path.h"
#include "libprof/model/messages.h"
#include "libprof/symbols/inlined.h"
#include "libprof/symbols/stripped.h"

#include <libprof/io.h>

struct loader {
	struct prof_listener listener;
	prof_options *opts; /* a copy, whose messages the profile keeps too */
	const struct prof_format *forced;
	const struct prof_format *last_read;
	prof_builder *builder;
	struct prof_files files;
	const struct prof_files *company; /* those files, or the other points of a series */
	struct prof_siblings siblings;
	bool is_point;
	bool has_read_unnamed; /* a file that was found in a directory */
	bool has_moved_code;   /* see struct prof_series */
};

static prof_error *start(struct loader *loader, const prof_options *opts)
{
	*loader = (struct loader){.listener.given = opts, .company = &loader->files};
	if (prof_option_given(opts, PROF_OPT_FROM))
		PROF_TRY(prof_format_named(&loader->forced,
					   prof_option_text(opts, PROF_OPT_FROM, ""), false));
	PROF_TRY(prof_builder_create(&loader->builder, prof_detail_to_read(opts)));
	loader->listener.profile = loader->builder->profile;
	return prof_listen(&loader->listener, &loader->opts);
}

static void release(struct loader *loader)
{
	prof_builder_free(loader->builder);
	prof_options_free(loader->opts);
	prof_files_clear(&loader->files);
	prof_siblings_clear(&loader->siblings);
}

static prof_error *finish(prof_profile **out, struct loader *loader, prof_error *err)
{
	*out = NULL;
	if (!err)
		err = prof_add_microsamples(loader->builder);
	if (!err) {
		prof_builder_close(loader->builder);
		prof_suggest_series(loader->builder->profile, loader->opts);
		prof_suggest_coverage(loader->builder->profile, loader->opts);
		err = prof_advise_on_forks(loader->builder->profile, loader->opts);
	}
	if (!err && loader->has_read_unnamed)
		err = prof_advise_on_copies(loader->builder->profile, loader->opts);
	if (!err)
		err = prof_check_heaps_were_seen(loader->builder->profile, loader->opts);
	/* What a frame is called depends on its namesakes, in all the points of a series. */
	if (!err && !loader->is_point)
		err = prof_name_inlined_frames(loader->builder);
	if (!err && !loader->is_point && !loader->has_moved_code)
		err = prof_name_stripped_frames(loader->builder);
	if (!err)
		err = prof_move_to_own_files(loader->builder);
	if (!err)
		err = loader->listener.lost_one ? prof_no_memory()
						: prof_builder_finish(out, loader->builder);
	if (!err && (err = prof_coverage_unite(*out))) {
		prof_profile_free(*out);
		*out = NULL;
	}
	release(loader);
	return err;
}

static bool is_empty(const struct prof_input *in)
{
	struct prof_span head = prof_input_head(in);

	return in->at_end && strspn(head.at, " \t\r\n") >= head.size;
}

static prof_error *refuse(const struct prof_input *in)
{
	struct prof_span head = prof_input_head(in);
	const char *verdict = prof_recognise_lookalike(head);

	if (is_empty(in))
		return prof_fail(
			PROF_ERR_SYNTAX,
			"%s: the file is empty. The program may be running still, or was killed "
			"before it wrote its profile; with --separate-threads=yes, Callgrind "
			"writes to the files ending in -01, -02...",
			in->name);
	if (verdict)
		return prof_fail(PROF_ERR_SYNTAX, "%s: not a profile: it looks like %s", in->name,
				 verdict);
	if (head.size > PROF_LONGEST_LINE)
		return prof_fail(PROF_ERR_LIMIT,
				 "%s: its header is longer than the limit of 16 MiB", in->name);
	return prof_fail(
		PROF_ERR_SYNTAX,
		"%s: not a profile: it is %s in no format that is known. `proftool --help` "
		"lists them; if it is in one of those, name that with --from",
		in->name, memchr(head.at, '\0', head.size) ? "binary data" : "text");
}

/*
 * Use a dump's number as its time. It continues the series of the previous input if their names
 * differ only in that number.
 */
static void place_dump(prof_builder *builder)
{
	prof_profile *profile = builder->profile;
	const struct prof_source *source = PROF_LAST(&profile->inputs);

	prof_parse_real(prof_dump_number(source->path), &builder->labels.time);
	if (profile->snapshots.count && source[-1].format == source->format &&
	    prof_are_one_series(source[-1].path, source->path)) {
		builder->labels.series = prof_builder_snapshot(builder)->series;
		profile->time_unit = "dumps";
	}
}

static prof_error *read_as(struct loader *loader, const struct prof_format *format,
			   struct prof_input *in, struct prof_source source)
{
	prof_builder *builder = loader->builder;

	loader->last_read = format;
	source.format = format->info.name;
	PROF_TRY(prof_builder_add_input(builder, source));
	if (source.is_file) {
		builder->labels.pid = prof_pid_in_name(source.path, format->dumps_are_numbered);
		builder->labels.has_no_exit = prof_is_saved_while_running(source.path);
		if (format->dumps_are_numbered)
			place_dump(builder);
	}
	return prof_input_outcome(in, format->read(builder, in));
}

static prof_error *read_or_refuse(struct loader *loader, const struct prof_format *recognised,
				  struct prof_input *in, struct prof_source source)
{
	const struct prof_format *format = loader->forced ? loader->forced : recognised;

	return format && !is_empty(in) ? read_as(loader, format, in, source) : refuse(in);
}

/* With --separate-threads=yes, Callgrind leaves X empty beside X-01 or X.1-01. */
static bool has_thread_files(const struct prof_files *files, const char *path)
{
	for (size_t i = 0; i < files->list.count; i++) {
		struct prof_span rest = prof_span_of(files->list.at[i].path);

		if (prof_span_skip(&rest, path) && strchr(rest.at, '-') && strchr(".-", *rest.at))
			return true;
	}
	return false;
}

static prof_error *skip_empty(const struct loader *loader, const struct prof_file *file,
			      struct prof_input *in)
{
	struct prof_span name = prof_span_of(prof_path_base(file->path));
	bool should_be_a_profile =
		file->named || prof_span_find(name, ".out.") || prof_span_ends(name, ".hp");

	if (!should_be_a_profile || has_thread_files(loader->company, file->path))
		return NULL;
	return prof_input_flaw(in, "skipped, since it is empty: its process may have been killed, "
				   "or be running still");
}

static prof_error *advise(struct loader *loader, const struct prof_file *file)
{
	const prof_builder *builder = loader->builder;
	const struct prof_source *source = PROF_LAST(&builder->profile->inputs);

	if (!file->named || !source->is_file || !loader->last_read->has_sibling_files)
		return NULL;
	return prof_advise_on_siblings(&loader->siblings, file->path, &builder->labels,
				       loader->company, loader->opts);
}

static prof_error *read_file(struct loader *loader, const struct prof_file *file,
			     struct prof_opened_file *opened)
{
	struct prof_input *in = &opened->in;

	if (is_empty(in) && (loader->company->list.count > 1 || !file->named))
		return skip_empty(loader, file, in);
	if (file->named) {
		PROF_TRY(read_or_refuse(loader, opened->format, in, opened->source));
		return advise(loader, file);
	}
	/* In a directory, --from chooses among the files instead of overruling them. */
	if (!opened->format || (loader->forced && loader->forced != opened->format))
		return NULL;
	loader->has_read_unnamed = true;
	return read_as(loader, opened->format, in, opened->source);
}

static prof_error *read_files(struct loader *loader)
{
	PROF_TRY(prof_keep_whole_dumps(&loader->files, loader->opts));

	struct prof_open_ahead *ahead =
		prof_open_ahead_start(&loader->files, loader->builder->profile->kept);
	prof_error *err = NULL;

	for (size_t i = 0; !err && i < loader->files.list.count; i++) {
		const struct prof_file *file = &loader->files.list.at[i];
		struct prof_opened_file opened;

		if (!(err = prof_open_next(&opened, ahead, file->path, loader->opts)))
			err = read_file(loader, file, &opened);
		prof_input_close(&opened.in);
	}
	prof_open_ahead_stop(ahead);
	return err;
}

static prof_error *require_profile(const struct loader *loader, const char *path, size_t count)
{
	if (loader->builder->profile->inputs.count)
		return NULL;
	if (!loader->forced && prof_is_steered_run(prof_span_of(path)))
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "%s: no profile is there; if its program is still running, "
				 "`proftool control %s dump` writes one",
				 path, path);
	return prof_fail(PROF_ERR_UNSUITABLE, "%s: no %s%sprofile is there%s", path,
			 loader->forced ? loader->forced->info.name : "", loader->forced ? " " : "",
			 count > 1 ? ", nor in the other inputs" : "");
}

static prof_error *read_point_files(struct loader *loader, const struct prof_file *point,
				    const struct prof_files *points)
{
	loader->is_point = true;
	/* The window is one of the series, and some readers would cut their samples to it. */
	prof_option_remove(loader->opts, PROF_OPT_START);
	prof_option_remove(loader->opts, PROF_OPT_END);
	PROF_TRY(prof_files_add(&loader->files, &point->path, 1));

	bool is_file = loader->files.list.count == 1 && loader->files.list.at->named;

	if (is_file) {
		loader->files.list.at->named = point->named;
		loader->company = points;
	}
	PROF_TRY(read_files(loader));
	return point->named && !is_file ? require_profile(loader, point->path, 1) : NULL;
}

/* *@out stays NULL for what is passed over, such as a log. */
static prof_error *read_point(prof_profile **out, const struct loader *series,
			      const struct prof_file *point)
{
	struct loader loader;
	prof_error *err = start(&loader, series->opts);

	*out = NULL;
	if (!err)
		err = read_point_files(&loader, point, &series->files);
	if (err || loader.builder->profile->inputs.count)
		return finish(out, &loader, err);
	release(&loader);
	return NULL;
}

static prof_error *read_series(struct loader *loader, const char *const *paths, size_t count)
{
	struct prof_series series = {.builder = loader->builder, .opts = loader->opts};
	prof_error *err = prof_list_points(&loader->files, paths, count, loader->opts);

	for (size_t i = 0; !err && i < loader->files.list.count; i++) {
		const struct prof_file *file = &loader->files.list.at[i];
		prof_profile *point;

		if (!(err = read_point(&point, loader, file)) && point)
			err = prof_series_add(&series, point, file->path);
		prof_profile_free(point);
	}
	if (!err)
		prof_series_finish(&series);
	loader->has_moved_code = series.has_moved_code;
	free(series.times.at);
	return err;
}

static prof_error *read_paths(struct loader *loader, const char *const *paths, size_t count)
{
	if (!count)
		return prof_fail(PROF_ERR_USAGE, "there are no paths to read");
	if (prof_option_given(loader->opts, PROF_OPT_SERIES)) {
		PROF_TRY(read_series(loader, paths, count));
	} else {
		PROF_TRY(prof_files_add(&loader->files, paths, count));
		PROF_TRY(read_files(loader));
	}
	return require_profile(loader, paths[0], count);
}

prof_error *prof_read_paths(prof_profile **out, const char *const *paths, size_t count,
			    const prof_options *opts)
{
	struct loader loader;
	prof_error *err = start(&loader, opts);

	return finish(out, &loader, err ? err : read_paths(&loader, paths, count));
}

/* Takes over @stream. */
static prof_error *read_stream(prof_profile **out, const char *name, struct prof_stream *stream,
			       const prof_options *opts)
{
	struct loader loader;
	struct prof_input in = {.stream = stream};
	prof_error *err = start(&loader, opts);

	if (!err)
		err = prof_open_stream(&in, name, stream, loader.opts);
	if (!err)
		err = read_or_refuse(&loader, prof_recognise_format(prof_input_head(&in)), &in,
				     (struct prof_source){.path = name});
	prof_input_close(&in);
	return finish(out, &loader, err);
}

prof_error *prof_read_memory(prof_profile **out, const char *name, const void *bytes, size_t size,
			     const prof_options *opts)
{
	struct prof_stream *stream;

	*out = NULL;
	PROF_TRY(prof_stream_from_memory(&stream, (struct prof_span){bytes, size}));
	return read_stream(out, name, stream, opts);
}

prof_error *prof_read_stream(prof_profile **out, const char *name, prof_read_fn *read, void *data,
			     const prof_options *opts)
{
	struct prof_stream *stream;

	*out = NULL;
	PROF_TRY(prof_stream_from_callback(&stream, read, data));
	return read_stream(out, name, stream, opts);
}

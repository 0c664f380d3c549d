/* The text of the source files that may be shared. */
#include "render/report/report.h"

#include "libprof/table/wording.h"

/* For text and figures together, before they are compressed. */
#define SOURCE_MEGABYTES 16

prof_error *prof_report_find_sources(struct prof_report *report)
{
	struct prof_embedding *embedding = &report->embedding;
	struct prof_sources *sources = &embedding->sources;

	if (prof_option_given(report->opts, PROF_OPT_NO_SOURCE))
		return NULL;
	PROF_TRY(prof_sources_find(sources, prof_report_view(report)->profile, report->opts,
				   PROF_SOURCES_CONFINED));
	PROF_TRY(PROF_NEW(&embedding->is_wanted, sources->files.count));
	for (size_t i = 0; i < sources->files.count; i++)
		embedding->is_wanted[i] = sources->files.at[i].found != NULL;
	return PROF_NEW(&embedding->texts, sources->files.count);
}

void prof_embedding_close(struct prof_embedding *embedding)
{
	for (size_t i = 0; embedding->texts && i < embedding->sources.files.count; i++)
		prof_source_text_clear(&embedding->texts[i]);
	free(embedding->texts);
	free(embedding->is_wanted);
	prof_sources_clear(&embedding->sources);
}

static const char *path_of(const struct prof_sources *sources, prof_id source)
{
	return prof_string(sources->profile, sources->files.at[source].file);
}

prof_error *prof_report_embed(struct prof_report *report, const struct prof_lines *lines,
			      prof_id source)
{
	struct prof_embedding *embedding = &report->embedding;
	struct prof_source_text *text = &embedding->texts[source];
	size_t size = lines->of_source[source].count * report->metrics.count * PROF_FIGURE_SIZE;

	if (prof_is_embedded(embedding, source))
		return NULL;
	report->remarks.file = path_of(&embedding->sources, source);
	PROF_TRY(prof_lines_read_source(text, lines, &embedding->sources, source, report->opts));
	report->remarks.file = NULL;
	for (size_t i = 0; i < text->lines.count; i++)
		size += strlen(text->lines.at[i]) + sizeof "\"\"";
	if (text->lines.count && embedding->size + size <= (size_t)SOURCE_MEGABYTES * 1000000) {
		embedding->size += size;
		embedding->embedded++;
		return NULL;
	}
	embedding->left_out += text->lines.count > 0;
	embedding->is_wanted[source] = false;
	prof_source_text_clear(text);
	*text = (struct prof_source_text){0};
	return NULL;
}

static void write_file(struct prof_report *report, prof_id source)
{
	const struct prof_source_text *text = &report->embedding.texts[source];
	struct prof_page_writer *out = &report->out;
	const char *path = path_of(&report->embedding.sources, source);

	prof_page_open(out, '[');
	prof_page_id(out, prof_page_string(out, prof_span_of(path)));
	prof_page_open(out, '[');
	for (size_t i = 0; i < text->lines.count; i++)
		prof_page_text(out, text->lines.at[i]);
	prof_page_close(out, ']');
	prof_page_close(out, ']');
}

static void say_how_many(const struct prof_embedding *embedding, const prof_options *opts)
{
	const char *root =
		prof_option_given(opts, PROF_OPT_SRC_ROOT) ? "--src-root" : "the current directory";

	if (embedding->embedded)
		prof_note(opts, "embedded %zu source file%s from under %s; --no-source embeds none",
			  embedding->embedded, prof_plural(embedding->embedded), root);
	else if (embedding->sources.files.count)
		prof_note(opts, "embedded no source files: found none under %s", root);
	else
		prof_note(opts, "embedded no source files: the profile names none");
}

prof_error *prof_report_sources(struct prof_report *report)
{
	const struct prof_embedding *embedding = &report->embedding;

	prof_page_key(&report->out, "sources");
	prof_page_open(&report->out, '[');
	for (prof_id source = 0; source < embedding->sources.files.count; source++) {
		if (prof_is_embedded(embedding, source))
			write_file(report, source);
	}
	prof_page_close(&report->out, ']');
	if (embedding->texts)
		say_how_many(embedding, report->remarks.given);
	if (!embedding->left_out)
		return NULL;
	return prof_remark(&report->remarks, PROF_REMARK_OMISSION, "source",
			   "The text of %zu source file%s is left out, to stay within %d MB.",
			   embedding->left_out, prof_plural(embedding->left_out), SOURCE_MEGABYTES);
}

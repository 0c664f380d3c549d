#include "render/report/remarks.h"

static prof_error *keep(struct prof_remarks *remarks, struct prof_remark remark, const char *text)
{
	prof_id id;

	PROF_TRY(PROF_RESERVE(&remarks->list, 1));
	PROF_TRY(prof_strings_add(&remarks->texts, prof_span_of(text), &id));
	return id < remarks->list.count ? NULL : PROF_APPEND(&remarks->list, remark);
}

static void keep_and_pass_on(void *data, prof_severity severity, const char *message)
{
	struct prof_remarks *remarks = data;
	struct prof_remark remark = {.kind = severity == PROF_WARNING ? PROF_REMARK_WARNING
								      : PROF_REMARK_NOTE,
				     .file = remarks->file};
	prof_error *err = keep(remarks, remark, message);

	remarks->lost_one |= err != NULL;
	prof_error_free(err);
	(severity == PROF_WARNING ? prof_warn : prof_note)(remarks->given, "%s", message);
}

prof_error *prof_remarks_listen(struct prof_remarks *remarks, prof_options **opts)
{
	PROF_TRY(prof_options_copy(opts, remarks->given));
	prof_options_on_message(*opts, keep_and_pass_on, remarks);
	return NULL;
}

prof_error *prof_remarks_of_reading(struct prof_remarks *remarks, const prof_profile *profile)
{
	for (size_t i = 0; profile && i < profile->warnings.count; i++)
		PROF_TRY(keep(remarks, (struct prof_remark){.kind = PROF_REMARK_WARNING},
			      profile->warnings.at[i]));
	for (size_t i = 0; profile && i < profile->notes.count; i++)
		PROF_TRY(keep(remarks, (struct prof_remark){.kind = PROF_REMARK_NOTE},
			      profile->notes.at[i]));
	return NULL;
}

prof_error *prof_remark(struct prof_remarks *remarks, enum prof_remark_kind kind, const char *view,
			const char *format, ...)
{
	va_list args;

	va_start(args, format);
	const char *text = prof_arena_vprintf(&remarks->texts.arena, format, args);
	va_end(args);
	return text ? keep(remarks, (struct prof_remark){.kind = kind, .view = view}, text)
		    : prof_no_memory();
}

prof_error *prof_remarks_write(const struct prof_remarks *remarks, struct prof_page_writer *out)
{
	static const char *const kinds[] = {[PROF_REMARK_WARNING] = "warning",
					    [PROF_REMARK_NOTE] = "note",
					    [PROF_REMARK_OMISSION] = "omission"};

	prof_page_key(out, "remarks");
	prof_page_open(out, '[');
	for (size_t i = 0; i < remarks->list.count; i++) {
		struct prof_remark remark = remarks->list.at[i];

		prof_page_open(out, '{');
		prof_page_member(out, "kind", prof_text(kinds[remark.kind]));
		prof_page_member(out, "view", prof_text(remark.view));
		prof_page_member(out, "file", prof_text(remark.file));
		prof_page_member(out, "text", prof_text(remarks->texts.list.at[i].at));
		prof_page_close(out, '}');
	}
	prof_page_close(out, ']');
	return remarks->lost_one ? prof_no_memory() : NULL;
}

void prof_remarks_clear(struct prof_remarks *remarks)
{
	prof_strings_clear(&remarks->texts);
	free(remarks->list.at);
}

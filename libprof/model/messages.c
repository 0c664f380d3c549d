#include "libprof/model/messages.h"

static prof_error *keep(prof_profile *profile, prof_severity severity, const char *message)
{
	if (!(message = prof_arena_copy(&profile->strings.arena, prof_span_of(message))))
		return prof_no_memory();
	return severity == PROF_WARNING ? PROF_APPEND(&profile->warnings, message)
					: PROF_APPEND(&profile->notes, message);
}

static void keep_and_pass_on(void *data, prof_severity severity, const char *message)
{
	struct prof_listener *listener = data;
	prof_error *err = keep(listener->profile, severity, message);

	listener->lost_one |= err != NULL;
	prof_error_free(err);
	(severity == PROF_WARNING ? prof_warn : prof_note)(listener->given, "%s", message);
}

prof_error *prof_listen(struct prof_listener *listener, prof_options **opts)
{
	PROF_TRY(prof_options_copy(opts, listener->given));
	prof_options_on_message(*opts, keep_and_pass_on, listener);
	return NULL;
}

prof_error *prof_inherit_messages(prof_profile *profile, const prof_profile *source)
{
	for (size_t i = 0; i < source->warnings.count; i++)
		PROF_TRY(keep(profile, PROF_WARNING, source->warnings.at[i]));
	for (size_t i = 0; i < source->notes.count; i++)
		PROF_TRY(keep(profile, PROF_NOTE, source->notes.at[i]));
	return NULL;
}

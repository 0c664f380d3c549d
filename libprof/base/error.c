#include "libprof/base/error.h"

#include "libprof/base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Enough for a list of every event; a longer message is quoting a monstrous name. */
#define MESSAGE_SIZE 4096

struct prof_error {
	prof_error_kind kind;
	bool located;
	const char *message;
};

static const prof_error out_of_memory = {PROF_ERR_MEMORY, true, "out of memory"};

prof_error *prof_no_memory(void)
{
	return (prof_error *)&out_of_memory;
}

prof_error *prof_vfail(prof_error_kind kind, const char *format, va_list args)
{
	char raw[MESSAGE_SIZE];

	vsnprintf(raw, sizeof raw, format, args);

	prof_error *err = malloc(sizeof *err + PROF_PRINTABLE_SIZE(strlen(raw)));

	if (!err)
		return prof_no_memory();
	*err = (prof_error){.kind = kind, .message = (char *)(err + 1)};
	prof_make_printable((char *)(err + 1), raw, true);
	return err;
}

prof_error *prof_fail(prof_error_kind kind, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	prof_error *err = prof_vfail(kind, format, args);
	va_end(args);
	return err;
}

static prof_error *mark_located(prof_error *err)
{
	if (err != &out_of_memory)
		err->located = true;
	return err;
}

prof_error *prof_fail_errno(int number, const char *subject)
{
	if (number == ENOMEM)
		return prof_no_memory();
	return mark_located(prof_fail(PROF_ERR_IO, "%s: %s", subject, strerror(number)));
}

prof_error *prof_error_locate(prof_error *err, const char *file, uint64_t line)
{
	if (!err || err->located)
		return err;

	prof_error *placed =
		line ? prof_fail(err->kind, "%s:%" PRIu64 ": %s", file, line, err->message)
		     : prof_fail(err->kind, "%s: %s", file, err->message);

	prof_error_free(err);
	return mark_located(placed);
}

prof_error_kind prof_error_kind_of(const prof_error *err)
{
	return err->kind;
}

const char *prof_error_message(const prof_error *err)
{
	return err->message;
}

void prof_error_free(prof_error *err)
{
	if (err != &out_of_memory)
		free(err);
}

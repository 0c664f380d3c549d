#include "cmd/messages.h"

#include "cmd/base-name.h"
#include "cmd/write-all.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define QUIET_SECONDS 1.0
#define SECONDS_BETWEEN_UPDATES 0.1
#define PREFIX "proftool: "
#define ERASE_LINE "\r\033[K"

static double next_update;
static bool showing_progress;
static char previous[1024];
static FILE *held;
static char *held_text;
static size_t held_size;

/* Arguments and file names reach here as they were typed, so C0 and C1 codes may be in them. */
static void replace_control_codes(char *text)
{
	for (unsigned char *at = (unsigned char *)text; *at; at++) {
		if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0)
			at[0] = at[1] = '?';
		else if ((*at < ' ' && *at != '\n') || *at == 0x7f)
			*at = '?';
	}
}

__attribute__((format(printf, 1, 0))) static void vsay(const char *format, va_list args)
{
	char text[8192], line[sizeof text + sizeof PREFIX];

	vsnprintf(text, sizeof text, format, args);
	replace_control_codes(text);
	end_progress();
	snprintf(line, sizeof line, PREFIX "%s\n", text);
	if (held)
		fputs(line, held);
	else
		(void)write_all(STDERR_FILENO, line, strlen(line));
}

void hold_messages(void)
{
	*previous = '\0';
	held = open_memstream(&held_text, &held_size);
}

void release_messages(void)
{
	if (held && fclose(held) == 0)
		(void)write_all(STDERR_FILENO, held_text, held_size);
	free(held_text);
	held = NULL;
	held_text = NULL;
}

void say(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsay(format, args);
	va_end(args);
}

int fail(int status, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsay(format, args);
	va_end(args);
	return status;
}

int status_of(prof_error *err)
{
	if (!err)
		return STATUS_OK;

	int status = prof_error_kind_of(err) == PROF_ERR_USAGE ? STATUS_USAGE : STATUS_FAILED;

	say("%s", prof_error_message(err));
	prof_error_free(err);
	return status;
}

static bool warned;

bool has_warned(void)
{
	return warned;
}

/* The two profiles of a comparison may give the same message, which is shown once. */
static void show_message(void *unused, prof_severity severity, const char *message)
{
	(void)unused;
	if (severity == PROF_WARNING && strcmp(message, previous) == 0)
		return;
	warned |= severity == PROF_WARNING;
	snprintf(previous, sizeof previous, "%s", message);
	say("%s%s", severity == PROF_WARNING ? "warning: " : "", message);
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void show_progress(void *unused, const char *name, uint64_t done, uint64_t size)
{
	char shown[41];

	(void)unused;
	if (now() < next_update)
		return;
	next_update = now() + SECONDS_BETWEEN_UPDATES;
	snprintf(shown, sizeof shown, "%s", base_name(name));
	replace_control_codes(shown);
	shown[strcspn(shown, "\n")] = '\0';
	if (size)
		fprintf(stderr, ERASE_LINE "reading %s: %.0f%%", shown,
			100 * (double)done / (double)size);
	else
		fprintf(stderr, ERASE_LINE "reading %s: %.0f MiB", shown, (double)done / (1 << 20));
	showing_progress = true;
}

void listen_to(prof_options *opts)
{
	prof_options_on_message(opts, show_message, NULL);
	if (isatty(STDERR_FILENO)) {
		next_update = now() + QUIET_SECONDS;
		prof_options_on_progress(opts, show_progress, NULL);
	}
}

void end_progress(void)
{
	if (showing_progress)
		fputs(ERASE_LINE, stderr);
	showing_progress = false;
}

#include "cmd/messages.h"
#include "cmd/record.h"

#include <errno.h>
#include <string.h>

#define MOST_TOOLS 16

static const struct collector *const collectors[] = {&valgrind_collector, &heaptrack_collector,
						     &perf_collector};

int find_tool(struct recording *recording, const char *name)
{
	const char *names[MOST_TOOLS];
	size_t count = 0;

	for (size_t i = 0; i < sizeof collectors / sizeof collectors[0]; i++) {
		recording->collector = collectors[i];
		for (const struct tool *tool = collectors[i]->tools; tool->name; tool++) {
			recording->tool = tool;
			if (strcmp(tool->name, name) == 0)
				return STATUS_OK;
			names[count++] = tool->name;
		}
	}

	const char *nearest =
		strcmp(name, "memcheck") == 0 ? "leaks" : prof_nearest_name(name, names, count);

	if (nearest)
		return fail(STATUS_USAGE, "unknown tool \"%s\"; did you mean \"%s\"?", name,
			    nearest);
	return fail(STATUS_USAGE, "unknown tool \"%s\"; known: " TOOL_NAMES, name);
}

bool has_option(const struct recording *recording, const char *start)
{
	for (size_t i = 0; i < recording->collector_option_count; i++) {
		if (strncmp(recording->collector_options[i], start, strlen(start)) == 0)
			return true;
	}
	return false;
}

int fail_to_start(const char *program, int failure, const char *package)
{
	if (failure != ENOENT)
		return fail(STATUS_FAILED, "cannot run %s: %s", program, strerror(failure));
	return fail(
		STATUS_FAILED,
		"%s is not installed, or is not on the PATH; on Debian and Ubuntu: apt install %s",
		program, package);
}

void print_for_shell(FILE *out, const char *word)
{
	static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
				    "0123456789%+,-./:=@_";

	if (*word && !word[strspn(word, plain)]) {
		fputs(word, out);
		return;
	}
	fputc('\'', out);
	for (; *word; word++) {
		if (*word == '\'')
			fputs("'\\'", out);
		fputc(*word, out);
	}
	fputc('\'', out);
}

int print_words(const char *const *words)
{
	for (; *words; words++) {
		print_for_shell(stdout, *words);
		putchar(words[1] ? ' ' : '\n');
	}
	return fflush(stdout) == 0 ? STATUS_OK
				   : fail(STATUS_FAILED, "cannot write to standard output");
}

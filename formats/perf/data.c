/* perf's own file. Only perf can unwind the stacks in it, so it is read through `perf script`. */
#include "formats/perf/script.h"

#include "libprof/base/child.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAGIC "PERFILE2"
#define SWAPPED_MAGIC "2ELIFREP"
#define FILE_HEADER_SIZE 104
#define FEATURE_OF_DIRECTORIES (UINT64_C(1) << 24)

/* The file is perf's standard input, so no name can be taken for a flag. "-" would not seek. */
#define INPUT "--input=/dev/stdin"

#define PACKAGE_OF_PERF                                                                            \
	"it (on Debian linux-perf, on Ubuntu linux-tools-generic), or pass the output of "         \
	"`perf script` from where this was recorded"

struct session {
	prof_builder *builder;
	struct prof_input *in;
	FILE *data, *errors;
	struct prof_sink build_ids;
	bool has_output;
};

typedef prof_error *output_fn(struct session *session, struct prof_input *output);

static bool is_data(struct prof_span head)
{
	return prof_span_starts(head, MAGIC) || prof_span_starts(head, SWAPPED_MAGIC);
}

static prof_error *open_temporary(FILE **file)
{
	*file = tmpfile();
	return *file ? NULL : prof_fail_errno(errno, "cannot make a temporary file for perf");
}

/* perf seeks in its data, so what is compressed or piped needs a file. */
static prof_error *open_data(struct session *session)
{
	const struct prof_source *source = PROF_LAST(&session->builder->profile->inputs);
	struct prof_span bytes;

	if (source->is_file && !session->in->stream->source) {
		session->data = fopen(source->path, "re");
		return session->data ? NULL : prof_fail_errno(errno, "cannot open it again");
	}
	PROF_TRY(open_temporary(&session->data));
	while (!ferror(session->data) && prof_input_bytes(session->in, &bytes))
		fwrite(bytes.at, 1, bytes.size, session->data);
	if (fflush(session->data) != 0 || ferror(session->data))
		return prof_fail_errno(errno, "cannot copy it to a temporary file for perf");
	rewind(session->data);
	return NULL;
}

/* perf dies of SIGBUS on a file that is cut. What it wrote to a pipe has a shorter header. */
static prof_error *check_header(int descriptor)
{
	struct {
		char magic[8];
		uint64_t size, attribute_size;
		struct {
			uint64_t offset, size;
		} attributes, data, event_types;
		uint64_t features;
	} header;
	struct stat status;

	if (pread(descriptor, &header, sizeof header, 0) != sizeof header ||
	    header.size != FILE_HEADER_SIZE || fstat(descriptor, &status) != 0)
		return NULL;
	if (header.features & FEATURE_OF_DIRECTORIES)
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"`perf record --threads` has put the samples in other files; pipe in "
			"`perf script -i DIRECTORY`");
	if (!header.data.size)
		return prof_fail(PROF_ERR_SYNTAX,
				 "it is unfinished: `perf record` is running still, "
				 "or has failed or been killed");
	if (header.data.offset + header.data.size > (uint64_t)status.st_size)
		return prof_fail(PROF_ERR_SYNTAX,
				 "cut short: its samples end at byte %" PRIu64
				 ", past the end of the file",
				 header.data.offset + header.data.size);
	return NULL;
}

/* The start of what perf wrote to its standard error, on one line. */
static const char *complaint(const struct session *session, char *text, size_t room)
{
	ssize_t size = pread(fileno(session->errors), text, room - 1, 0);
	char *end = text;

	for (ssize_t i = 0; i < size; i++) {
		if (text[i] != '\n' && text[i])
			*end++ = text[i];
		else if (end > text && end[-1] != ' ')
			*end++ = ' ';
	}
	text[prof_span_trim_end(prof_span_between(text, end)).size] = '\0';
	return text;
}

static prof_error *read_output(struct session *session, int descriptor, output_fn *read)
{
	struct prof_input output = {0};
	struct prof_stream *stream;
	char *name;

	PROF_TRY(prof_stream_from_descriptor(&stream, descriptor, true));
	if (asprintf(&name, "%s (through perf script)", session->in->name) < 0) {
		prof_stream_free(stream);
		return prof_no_memory();
	}

	prof_error *err = prof_input_open(&output, name, stream, session->in->opts);

	if (!err)
		err = prof_input_outcome(&output, read(session, &output));
	prof_input_close(&output);
	free(name);
	return err;
}

static prof_error *run_perf(struct session *session, const char *const *arguments, int errors,
			    output_fn *read, int *status)
{
	struct prof_command command = {arguments, PACKAGE_OF_PERF, fileno(session->data), errors};
	pid_t child = 0;
	int output = -1;

	PROF_TRY(prof_child_start(&child, &output, &command));

	prof_error *err = read_output(session, output, read);

	*status = prof_child_wait(child);
	return err;
}

static prof_error *keep_build_ids(struct session *session, struct prof_input *output)
{
	for (struct prof_span bytes; prof_input_bytes(output, &bytes);)
		prof_put_span(&session->build_ids, bytes);
	return session->build_ids.failure ? prof_no_memory() : NULL;
}

static prof_error *read_samples(struct session *session, struct prof_input *output)
{
	session->has_output = prof_input_head(output).size > 0;
	if (!session->has_output)
		return NULL;
	return prof_read_perf_script(session->builder, output,
				     prof_span_of(prof_sink_text(&session->build_ids)));
}

static prof_error *read_data(struct session *session)
{
	static const char *const list_build_ids[] = {"perf", "buildid-list", INPUT, NULL};
	/* --inline starts addr2line for each object, and takes many times as long. */
	static const char *const script[] = {"perf",
					     "script",
					     INPUT,
					     "--header",
					     "--no-inline",
					     "--show-lost-events",
					     "--fields=+pid,+ip,+sym,+symoff,+dso",
					     NULL};
	char said[400];
	int status = 0;

	PROF_TRY(open_data(session));
	PROF_TRY(check_header(fileno(session->data)));
	PROF_TRY(open_temporary(&session->errors));
	if (prof_asks_about_source(session->in->opts))
		PROF_TRY(run_perf(session, list_build_ids, PROF_NO_DESCRIPTOR, keep_build_ids,
				  &status));
	PROF_TRY(run_perf(session, script, fileno(session->errors), read_samples, &status));
	complaint(session, said, sizeof said);
	if (WIFSIGNALED(status))
		return prof_fail(
			PROF_ERR_SYNTAX,
			"`perf script` was ended by signal %d: the file may be cut short or "
			"damaged%s%s",
			WTERMSIG(status), *said ? ". It says: " : "", said);
	/* perf's own advice is a flag that our user cannot give it. */
	if (status && strstr(said, "not owned by"))
		return prof_fail(PROF_ERR_IO, "it is another user's, and perf reads only one's own "
					      "files and root's; if you trust it, read a copy");
	if (status || !session->has_output)
		return prof_fail(PROF_ERR_SYNTAX, "`perf script` cannot read it%s%s",
				 *said ? ", and says: " : "", said);
	if (*said)
		prof_warn(session->in->opts, "%s: `perf script` says: %s", session->in->name, said);
	return NULL;
}

static enum prof_bid perf_bid(struct prof_span head)
{
	return is_data(head) ? PROF_BID_CERTAIN : prof_perf_script_bid(head);
}

static prof_error *perf_read(prof_builder *builder, struct prof_input *in)
{
	if (!is_data(prof_input_head(in)))
		return prof_read_perf_script(builder, in, prof_span_of(""));

	struct session session = {.builder = builder, .in = in};
	prof_error *err = read_data(&session);

	if (session.data)
		fclose(session.data);
	if (session.errors)
		fclose(session.errors);
	free(session.build_ids.bytes);
	return err;
}

const struct prof_format prof_format_perf = {
	.info = {.name = "perf", .variants = "perf.data and the text of perf script"},
	.bid = perf_bid,
	.read = perf_read,
	.has_timeline = true,
};

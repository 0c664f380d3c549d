/* Cobertura XML, after coverage-04.dtd: a package for each folder, and a class for each file. */
#include "formats/coverage/listing.h"
#include "libprof/base/markup.h"
#include "libprof/base/path.h"

#include <inttypes.h>

struct writer {
	struct prof_sink *out;
	size_t root_size; /* of the start of every path, which <source> holds */
	PROF_ARRAY(struct prof_listed) by_function;
	bool drops_functions;
};

/* With nothing to cover, nothing was missed. */
static struct prof_digits rate(int64_t covered, int64_t all)
{
	return prof_shortest(all ? (double)covered / (double)all : 1);
}

static void put_rates(struct prof_sink *out, struct prof_listed_run run)
{
	struct prof_hits sum = prof_listed_sum(run);

	prof_printf(out, " line-rate=\"%s\" branch-rate=\"%s\" complexity=\"0\"",
		    rate(sum.of[PROF_COV_LINES_RUN], sum.of[PROF_COV_LINES]).text,
		    rate(sum.of[PROF_COV_BRANCHES_TAKEN], sum.of[PROF_COV_BRANCHES]).text);
}

static void put_attribute(struct prof_sink *out, const char *name, struct prof_span value)
{
	prof_printf(out, " %s=\"", name);
	prof_put_markup(out, value);
	prof_put_char(out, '"');
}

static void put_lines(struct prof_sink *out, struct prof_listed_run rest, int indent)
{
	prof_printf(out, "%*s<lines>\n", indent, "");
	for (struct prof_listed_run line; prof_listed_next(&rest, PROF_LISTED_LINE, &line);) {
		struct prof_hits sum = prof_listed_sum(line);
		int64_t branches = sum.of[PROF_COV_BRANCHES],
			taken = sum.of[PROF_COV_BRANCHES_TAKEN];

		if (!sum.of[PROF_COV_LINES])
			continue;
		prof_printf(out,
			    "%*s <line number=\"%" PRIu32 "\" hits=\"%" PRId64 "\" branch=\"%s\"",
			    indent, "", line.first->line, sum.of[PROF_COV_LINE_COUNT],
			    branches ? "true" : "false");
		if (branches)
			prof_printf(out, " condition-coverage=\"%d%% (%" PRId64 "/%" PRId64 ")\"",
				    (int)(100 * (double)PROF_MIN(PROF_MAX(taken, 0), branches) /
					  (double)branches),
				    taken, branches);
		prof_put(out, "/>\n");
	}
	prof_printf(out, "%*s</lines>\n", indent, "");
}

static int by_function(const void *left, const void *right, void *unused)
{
	const struct prof_listed *a = left, *b = right;

	(void)unused;
	return a->function != b->function ? strcmp(a->function, b->function)
					  : PROF_ORDER(a->line, b->line);
}

static void put_method(struct writer *writer, struct prof_listed_run method)
{
	struct prof_sink *out = writer->out;
	struct prof_hits sum = prof_listed_sum(method);

	if (strcmp(method.first->function, PROF_UNKNOWN_NAME) == 0 || !sum.of[PROF_COV_LINES]) {
		writer->drops_functions |= sum.of[PROF_COV_FUNCTIONS] != 0;
		return;
	}
	prof_put(out, "      <method");
	put_attribute(out, "name", prof_span_of(method.first->function));
	prof_put(out, " signature=\"\"");
	/* "hits" on a method is not in the DTD, but Istanbul writes it, so readers accept it. */
	prof_printf(out, " hits=\"%" PRId64 "\"", sum.of[PROF_COV_CALLS]);
	put_rates(out, method);
	prof_put(out, ">\n");
	put_lines(out, method, 7);
	prof_put(out, "      </method>\n");
}

static prof_error *put_methods(struct writer *writer, struct prof_listed_run file)
{
	size_t count = (size_t)(file.end - file.first);

	PROF_TRY(PROF_EXTEND(&writer->by_function, count, 0));

	struct prof_listed *cells = writer->by_function.at;

	for (size_t i = 0; i < count; i++)
		cells[i] = file.first[i];
	prof_sort(cells, count, sizeof *cells, by_function, NULL);
	prof_put(writer->out, "     <methods>\n");
	for (size_t first = 0, next = 0; first < count; first = next) {
		while (next < count && cells[next].function == cells[first].function)
			next++;
		put_method(writer, (struct prof_listed_run){cells + first, cells + next});
	}
	prof_put(writer->out, "     </methods>\n");
	return NULL;
}

static prof_error *put_package(struct writer *writer, struct prof_listed_run folder)
{
	struct prof_sink *out = writer->out;

	prof_put(out, "  <package");
	put_attribute(out, "name", prof_path_directory(folder.first->file + writer->root_size));
	put_rates(out, folder);
	prof_put(out, ">\n   <classes>\n");
	for (struct prof_listed_run file; prof_listed_next(&folder, PROF_LISTED_FILE, &file);) {
		struct prof_span path = prof_span_of(file.first->file + writer->root_size);

		prof_put(out, "    <class");
		put_attribute(out, "name", path);
		put_attribute(out, "filename", path);
		put_rates(out, file);
		prof_put(out, ">\n");
		PROF_TRY(put_methods(writer, file));
		put_lines(out, file, 5);
		prof_put(out, "    </class>\n");
	}
	prof_put(out, "   </classes>\n  </package>\n");
	return NULL;
}

/* The deepest folder that holds every file, with its slash; empty if there is none. */
static struct prof_span common_root(struct prof_listed_run rest)
{
	struct prof_span root = prof_span_of(rest.first < rest.end ? rest.first->file : "");

	for (struct prof_listed_run file; prof_listed_next(&rest, PROF_LISTED_FILE, &file);) {
		size_t size = 0;

		while (size < root.size && file.first->file[size] == root.at[size])
			size++;
		while (size && root.at[size - 1] != '/')
			size--;
		root.size = size;
	}
	return root;
}

static void put_head(struct prof_sink *out, struct prof_listed_run all, struct prof_span root,
		     const char *estimate)
{
	struct prof_hits sum = prof_listed_sum(all);

	prof_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<coverage");
	put_rates(out, all);
	prof_printf(out,
		    " lines-covered=\"%" PRId64 "\" lines-valid=\"%" PRId64
		    "\" branches-covered=\"%" PRId64 "\" branches-valid=\"%" PRId64
		    "\" timestamp=\"0\" version=\"libprof %s%s",
		    sum.of[PROF_COV_LINES_RUN], sum.of[PROF_COV_LINES],
		    sum.of[PROF_COV_BRANCHES_TAKEN], sum.of[PROF_COV_BRANCHES], prof_version(),
		    *estimate ? PROF_COBERTURA_ESTIMATE : "");
	prof_put_markup(out, prof_span_of(estimate));
	prof_put(out, "\">\n <sources>\n  <source>");
	root.size -= root.size > 1;
	prof_put_markup(out, root.size ? root : prof_span_of("."));
	prof_put(out, "</source>\n </sources>\n <packages>\n");
}

static void note_losses(struct prof_listed_run rest, const prof_options *opts)
{
	bool has_strays = false;

	if (prof_listed_sum(rest).of[PROF_COV_BRANCH_COUNT])
		prof_note(opts, "Cobertura keeps how many of a line's branches were taken, but not "
				"which or how often");
	if (prof_listed_sum(rest).of[PROF_COV_UNREACHABLE])
		prof_note(opts, "the conversion drops the branches that are marked unreachable");
	for (struct prof_listed_run line; prof_listed_next(&rest, PROF_LISTED_LINE, &line);) {
		struct prof_hits sum = prof_listed_sum(line);

		has_strays |= sum.of[PROF_COV_BRANCHES] && !sum.of[PROF_COV_LINES];
	}
	if (has_strays)
		prof_note(opts, "branches on lines that have no count are in the totals only");
}

static prof_error *put_all(struct prof_sink *out, struct prof_listed_run all,
			   const prof_profile *profile, const prof_options *opts)
{
	struct prof_span root = common_root(all);
	struct writer writer = {.out = out, .root_size = root.size};
	prof_error *err = NULL;

	note_losses(all, opts);
	put_head(out, all, root, profile->estimate);
	for (struct prof_listed_run folder;
	     !err && prof_listed_next(&all, PROF_LISTED_FOLDER, &folder);)
		err = put_package(&writer, folder);
	prof_put(out, " </packages>\n</coverage>\n");
	if (writer.drops_functions)
		prof_note(opts, "functions with no name or no line of their own are dropped, with "
				"their calls");
	free(writer.by_function.at);
	return err;
}

prof_error *prof_write_cobertura(const prof_profile *profile, const prof_options *opts,
				 struct prof_sink *out)
{
	return prof_write_listing(profile, opts, out, put_all);
}

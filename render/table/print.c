#include "libprof/base/suggest.h"
#include "render/dot.h"
#include "render/table/printers.h"

prof_error *prof_table_print(const prof_table *table, const prof_options *opts,
			     prof_write_fn *write, void *data)
{
	static const char *const names[] = {"text", "json", "csv", "markdown", "dot"};
	static prof_error *(*const printers[])(struct prof_sink *, const prof_table *,
					       const prof_options *) = {
		prof_print_text, prof_print_json, prof_print_csv, prof_print_markdown,
		prof_print_dot};
	/* That is what a question lays its table out for, when it is given no format. */
	const char *format = prof_option_text(opts, PROF_OPT_FORMAT, "json");
	struct prof_sink sink = prof_sink_to(write, data);

	for (size_t i = 0; i < PROF_COUNT(names); i++) {
		if (strcmp(format, names[i]) == 0)
			return prof_sink_close(&sink, printers[i](&sink, table, opts));
	}
	return prof_unknown_name("format", format, names, PROF_COUNT(names));
}

#include "libprof/questions/labels.h"

#include "libprof/base/path.h"
#include "libprof/symbols/label.h"
#include "libprof/table/wording.h"

#include <inttypes.h>

enum key { FUNCTION, FILE_NAME, OBJECT, OWN_KEY, PID };

static const struct label_kind {
	const char *key; /* beyond function, file and object */
	const char *one, *many;
	const char *second_heading;
} label_kinds[] = {
	[PROF_BY_FUNCTION] = {NULL, "function", "functions", "file"},
	[PROF_BY_FILE] = {NULL, "file", "files", NULL},
	[PROF_BY_DIR] = {"dir", "directory", "directories", NULL},
	[PROF_BY_OBJECT] = {NULL, "object", "objects", NULL},
	[PROF_BY_LINE] = {"line", "line", "lines", "function"},
	[PROF_BY_PID] = {"pid", "process", "processes", "name"},
	[PROF_BY_THREAD] = {"thread", "thread", "threads", "name"},
	[PROF_BY_PART] = {"part", "part", "parts", NULL},
	[PROF_BY_LABEL] = {"label", "label", "labels", NULL},
};

static bool is_within_process(enum prof_by by)
{
	return by == PROF_BY_THREAD || by == PROF_BY_PART;
}

static bool may_have_name(enum prof_by by)
{
	return by == PROF_BY_PID || by == PROF_BY_THREAD;
}

static size_t add_key(prof_table *table, const char *key)
{
	return prof_table_add_column(table,
				     (struct prof_column){.key = key, .audience = PROF_PROGRAMS});
}

void prof_labels_add_keys(struct prof_labels *labels)
{
	labels->keys = add_key(labels->table, "function");
	add_key(labels->table, "file");
	add_key(labels->table, "object");
	if (label_kinds[labels->by].key)
		add_key(labels->table, label_kinds[labels->by].key);
	if (is_within_process(labels->by))
		add_key(labels->table, "pid");
	if (may_have_name(labels->by))
		labels->name = prof_table_add_column(labels->table,
						     (struct prof_column){.key = "name",
									  .audience = PROF_PROGRAMS,
									  .omitted_if_null = true});
}

void prof_labels_add_words(struct prof_labels *labels)
{
	const struct label_kind *kind = &label_kinds[labels->by];
	bool by_function = labels->by == PROF_BY_FUNCTION;
	struct prof_column column = {.key = "label",
				     .heading = kind->one,
				     .look = by_function                   ? PROF_LOOK_FUNCTION
					     : labels->by == PROF_BY_LABEL ? PROF_LOOK_TEXT
									   : PROF_LOOK_PATH,
				     .audience = PROF_PEOPLE,
				     .omitted_if_null = true};

	labels->words = prof_table_add_column(labels->table, column);
	if (!kind->second_heading)
		return;
	column.key = "place";
	column.heading = kind->second_heading;
	column.look = by_function                 ? PROF_LOOK_PATH
		      : may_have_name(labels->by) ? PROF_LOOK_TEXT
						  : PROF_LOOK_FUNCTION;
	prof_table_add_column(labels->table, column);
}

static uint32_t own_number(enum prof_by by, const struct prof_group *group)
{
	return by == PROF_BY_LINE     ? group->line
	       : by == PROF_BY_THREAD ? group->thread
	       : by == PROF_BY_PART   ? group->part
				      : group->pid;
}

const char *prof_function_label(prof_table *table, const char *name, const char *object)
{
	struct prof_sink label = {0};

	if (!table || !prof_has_label(name, object))
		return name;
	prof_put_label(&label, name, object);
	name = prof_table_printf(table, "%s", prof_sink_text(&label));
	table->failed |= label.failure != 0;
	free(label.bytes);
	return name;
}

static const char *first_words(const struct prof_labels *labels, const struct prof_group *group)
{
	uint32_t number = own_number(labels->by, group);

	switch (labels->by) {
	case PROF_BY_FUNCTION:
		return group->function;
	case PROF_BY_FILE:
		return group->file;
	case PROF_BY_DIR:
		return group->dir;
	case PROF_BY_OBJECT:
		return group->object;
	case PROF_BY_LINE:
		if (!*group->file && group->function_id < PROF_SYNTHETIC_COUNT)
			return group->function;
		return number ? prof_table_printf(labels->table, "%s:%" PRIu32, group->file, number)
			      : group->file;
	case PROF_BY_LABEL:
		return *group->name ? group->name : PROF_UNLABELLED;
	default:
		if (labels->by != PROF_BY_PID && number && group->pid)
			return prof_table_printf(labels->table, "%" PRIu32 " of pid %" PRIu32,
						 number, group->pid);
		return number ? prof_table_printf(labels->table, "%" PRIu32, number) : "";
	}
}

const char *prof_labels_name(const struct prof_labels *labels, const struct prof_group *group)
{
	struct prof_group own = *group;

	own.function = prof_function_label(labels->table, own.function, own.object);

	const char *words = first_words(labels, &own);

	return prof_table_printf(labels->table, "%s%s%s",
				 prof_is_by_place(labels->by) ? "" : label_kinds[labels->by].one,
				 prof_is_by_place(labels->by) ? "" : " ",
				 *words ? words : "(unknown)");
}

void prof_labels_set(const struct prof_labels *labels, const struct prof_group *group)
{
	prof_table *table = labels->table;
	struct prof_group own = *group;

	prof_table_set(table, labels->keys + FUNCTION, prof_known_text(own.function));
	prof_table_set(table, labels->keys + FILE_NAME, prof_known_text(own.file));
	prof_table_set(table, labels->keys + OBJECT, prof_known_text(own.object));
	if (!prof_is_by_place(labels->by))
		own.name = prof_table_printf(table, "%s", own.name);
	if (labels->by == PROF_BY_LABEL) {
		prof_table_set(table, labels->keys + OWN_KEY, prof_known_text(own.name));
	} else if (labels->by == PROF_BY_DIR) {
		own.dir = prof_table_printf(table, "%s", own.dir);
		prof_table_set(table, labels->keys + OWN_KEY, prof_known_text(own.dir));
	} else if (label_kinds[labels->by].key) {
		prof_table_set(table, labels->keys + OWN_KEY,
			       prof_known_integer(own_number(labels->by, &own)));
	}
	if (is_within_process(labels->by))
		prof_table_set(table, labels->keys + PID, prof_known_integer(own.pid));
	if (may_have_name(labels->by)) {
		prof_table_set(table, labels->name, prof_known_text(own.name));
		prof_table_set(table, labels->words + 1, prof_known_text(own.name));
	}

	own.function = prof_function_label(table, own.function, own.object);

	const char *words = first_words(labels, &own);

	prof_labels_set_text(labels, *words ? words : "(unknown)");
	if (labels->by == PROF_BY_FUNCTION)
		prof_table_set(table, labels->words + 1,
			       prof_known_text(*own.file ? own.file : prof_path_base(own.object)));
	else if (labels->by == PROF_BY_LINE && words != own.function)
		prof_table_set(table, labels->words + 1, prof_known_text(own.function));
}

void prof_labels_set_text(const struct prof_labels *labels, const char *text)
{
	prof_table_set(labels->table, labels->words, prof_text(text));
}

const char *prof_labels_count(const struct prof_labels *labels, size_t count, const char *adjective)
{
	return prof_table_printf(
		labels->table, "%s %s %s", prof_amount((int64_t)count, NULL).text, adjective,
		count == 1 ? label_kinds[labels->by].one : label_kinds[labels->by].many);
}

size_t prof_most_rows(const prof_options *opts, size_t for_people)
{
	bool is_brief = prof_for_people(opts) && !prof_option_given(opts, PROF_OPT_THRESHOLD);
	size_t most = prof_option_count(opts, PROF_OPT_TOP, is_brief ? for_people : 0);

	return most ? most : SIZE_MAX;
}

struct prof_group_choice prof_group_choice_of(const prof_options *opts, size_t for_people)
{
	return (struct prof_group_choice){
		.by = prof_by_of(opts),
		.inclusive = prof_option_given(opts, PROF_OPT_INCLUSIVE),
		.most = prof_most_rows(opts, for_people),
		.threshold = prof_option_number(opts, PROF_OPT_THRESHOLD, 0),
		.skips_blank = prof_for_people(opts),
	};
}

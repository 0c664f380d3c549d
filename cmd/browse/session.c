#include "cmd/browse/session.h"

#include "cmd/browse/terminal.h"
#include "cmd/gates.h"

#include <stdarg.h>
#include <string.h>

static void keep_message(void *data, prof_severity severity, const char *message)
{
	struct session *session = data;
	char *text = printed("%s%s", severity == PROF_WARNING ? "warning: " : "", message);

	for (size_t i = 0; i < session->messages.count; i++) {
		if (strcmp(session->messages.at[i], text) == 0) {
			free(text);
			return;
		}
	}
	APPEND(&session->messages, text);
	notify(session, "%s", text);
}

void start_session(struct session *session, prof_options *given)
{
	const char *snapshots = prof_options_get(given, "snapshot");
	const char *comma = snapshots ? strchr(snapshots, ',') : NULL;

	*session = (struct session){
		.given = given,
		.snapshot = copy_of(comma ? comma + 1 : snapshots),
		.baseline_snapshot = comma ? printed("%.*s", (int)(comma - snapshots), snapshots)
					   : copy_of(snapshots),
		.is_inclusive = prof_options_get(given, "inclusive"),
		.is_by_growth = prof_options_get(given, "growth")};
	prof_options_on_message(given, keep_message, session);
}

void forget_messages(struct session *session)
{
	while (session->messages.count)
		free(session->messages.at[--session->messages.count]);
	clear_notice(session);
}

void drop_filter(struct filter filter)
{
	free(filter.value);
	free(filter.words);
}

void end_session(struct session *session)
{
	close_costs(&session->costs);
	prof_profile_free(session->profile);
	prof_profile_free(session->baseline);
	for (size_t i = 0; i < session->filters.count; i++)
		drop_filter(session->filters.at[i]);
	forget_messages(session);
	free(session->filters.at);
	free(session->messages.at);
	free(session->snapshot);
	free(session->baseline_snapshot);
	free(session->formula);
	free(session->order);
}

static prof_error *replace(prof_options *opts, const char *key, const char *value)
{
	prof_options_unset(opts, key);
	return value ? prof_options_set(opts, key, value) : NULL;
}

static prof_error *apply_choices(prof_options *opts, const struct session *session)
{
	static const char *const of_screens[] = {"function", "file",      "asm",
						 "by",       "inclusive", "growth"};
	const prof_option_info *option;

	for (size_t i = 0; i < COUNT(of_screens); i++)
		prof_options_unset(opts, of_screens[i]);
	for (size_t i = 0; (option = prof_option_at(i)); i++) {
		if (is_limit(option->key))
			prof_options_unset(opts, option->key);
	}
	for (size_t i = 0; i < session->filters.count; i++) {
		const struct filter *filter = &session->filters.at[i];

		if (strcmp(filter->key, "hide") != 0 && strcmp(filter->key, "label") != 0)
			prof_options_unset(opts, filter->key);
		TRY(prof_options_set(opts, filter->key, filter->value));
	}
	TRY(replace(opts, "snapshot", session->snapshot));
	return prof_options_set(opts, "format", "text");
}

static prof_error *ask_overview(struct costs *costs)
{
	prof_options *opts;
	prof_error *err = prof_options_copy(&opts, costs->opts);

	if (!err && !(err = prof_options_set(opts, "top", "1")))
		err = prof_view_summarize(&costs->overview, costs->view, opts);
	prof_options_free(opts);
	return err;
}

prof_error *open_costs(struct costs *costs, const struct session *session)
{
	*costs = (struct costs){0};
	TRY(prof_options_copy(&costs->opts, session->given));
	TRY(apply_choices(costs->opts, session));
	TRY(prof_view_new(&costs->view, session->profile, costs->opts));
	TRY(ask_overview(costs));
	return read_notes(&costs->notes, costs->overview);
}

void close_costs(struct costs *costs)
{
	forget_notes(&costs->notes);
	prof_table_free(costs->overview);
	prof_view_free(costs->view);
	prof_options_free(costs->opts);
	*costs = (struct costs){0};
}

prof_error *options_for_table(prof_options **out, const struct session *session)
{
	char width[16];

	snprintf(width, sizeof width, "%d", whole_screen().width - 1);
	TRY(prof_options_copy(out, session->costs.opts));
	TRY(prof_options_set(*out, "width", width));
	if (session->formula)
		TRY(replace(*out, "show", session->formula));
	if (session->formula || session->order)
		TRY(replace(*out, "sort", session->order));
	return NULL;
}

prof_evaluation evaluate_formula(const struct session *session, const char *formula,
				 const int64_t *costs)
{
	const prof_evaluation *result;

	prof_error_free(prof_view_evaluate(&result, session->costs.view, formula, costs));
	return result ? *result
		      : (prof_evaluation){.name = "", .unit = "", .notation = PROF_AS_AMOUNT};
}

prof_evaluation evaluate(const struct session *session, const int64_t *costs)
{
	return evaluate_formula(session, session->formula, costs);
}

double number_of(prof_value value)
{
	return value.type == PROF_INTEGER ? (double)value.as.integer
	       : value.type == PROF_REAL  ? value.as.real
					  : 0;
}

int64_t snapshot_in_view(const struct session *session)
{
	prof_value number = prof_table_property(session->costs.overview, "snapshot.number");

	return number.type == PROF_INTEGER ? number.as.integer : -1;
}

void notify(struct session *session, const char *format, ...)
{
	char text[1024];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof text, format, args);
	va_end(args);
	clear_notice(session);
	session->notice = copy_of(text);
}

void clear_notice(struct session *session)
{
	free(session->notice);
	session->notice = NULL;
}

bool succeeds(struct session *session, prof_error *err)
{
	if (err)
		notify(session, "%s", prof_error_message(err));
	prof_error_free(err);
	return !err;
}

const char *text_in(const prof_table *table, size_t row, const char *column)
{
	prof_value cell = prof_table_cell(table, row, column);

	return cell.type == PROF_TEXT ? cell.as.text : NULL;
}

prof_location place_in(const prof_table *table, size_t row)
{
	return (prof_location){text_in(table, row, "function"), text_in(table, row, "file"),
			       text_in(table, row, "object"),
			       (uint32_t)number_of(prof_table_cell(table, row, "line")), 0};
}

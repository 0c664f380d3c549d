/* What is being browsed, and the choices that hold for every screen. */
#ifndef PROFTOOL_BROWSE_SESSION_H
#define PROFTOOL_BROWSE_SESSION_H

#include "cmd/browse/words.h"

/* An option that narrows the costs. Only "hide" and "label" add to earlier ones of their key. */
struct filter {
	const char *key;
	char *value;
	char *words; /* for the user */
};

/* What a view is made of. Another is opened beside it, so that a refused choice changes nothing. */
struct costs {
	prof_options *opts; /* the user's, with the filters and the snapshot */
	prof_view *view;
	prof_table *overview; /* the start of a summary */
	struct notes notes;   /* of that */
};

struct session {
	prof_profile *profile, *baseline;
	const prof_options *given;
	struct costs costs;

	ARRAY(struct filter) filters;
	char *snapshot, *baseline_snapshot; /* NULL for the default */
	char *formula, *order;              /* NULL for those of the flags */
	bool is_inclusive, is_by_growth;

	ARRAY(char *) messages; /* all the library's, each once */
	char *notice;           /* to be shown until the next key */
};

/* Begin with the options, before reading the profiles, so that their warnings are kept. */
void start_session(struct session *session, prof_options *given);
void end_session(struct session *session);

/* The notice too. */
void forget_messages(struct session *session);

void drop_filter(struct filter filter);

/* By the session's choices as they are now. Close @costs even if this fails. */
prof_error *open_costs(struct costs *costs, const struct session *session);
void close_costs(struct costs *costs);

/* The options for a table of text, without those that only say what the browser opens on. */
prof_error *options_for_table(prof_options **out, const struct session *session);

/* Of a @formula that is known to be sound, so that only memory can be lacking. */
prof_evaluation evaluate_formula(const struct session *session, const char *formula,
				 const int64_t *costs);

/* The session's event or formula. */
prof_evaluation evaluate(const struct session *session, const int64_t *costs);

/* 0 for what is no number. */
double number_of(prof_value value);

/* The number of the heap's snapshot in view, or -1 if it is no heap. */
int64_t snapshot_in_view(const struct session *session);

__attribute__((format(printf, 2, 3))) void notify(struct session *session, const char *format, ...);

void clear_notice(struct session *session);

/* Make a notice of @err, and free it. Returns whether there was none. */
bool succeeds(struct session *session, prof_error *err);

/* A cell's text, or NULL. */
const char *text_in(const prof_table *table, size_t row, const char *column);

/* What a row of a table is about. */
prof_location place_in(const prof_table *table, size_t row);

#endif

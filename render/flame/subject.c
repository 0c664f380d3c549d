#include "render/flame/subject.h"

#include "libprof/analysis/calls/reshape.h"
#include "libprof/base/path.h"

static prof_error *open_side(struct prof_subject_side *side, const prof_profile *profile,
			     enum prof_question question, const prof_options *opts)
{
	PROF_TRY(prof_require_detail(profile, question, opts));
	PROF_TRY(prof_view_open(&side->view, profile, opts, 0));
	return prof_metrics_open(&side->metrics, &side->view, opts);
}

static prof_error *match_metrics(struct prof_subject *subject)
{
	const struct prof_metrics *now = &subject->sides[PROF_CURRENT].metrics;
	const struct prof_metrics *old = &subject->sides[PROF_BASELINE].metrics;

	PROF_TRY(prof_new_ids(&subject->old_metrics, now->all.count));
	for (size_t i = 0; i < now->all.count; i++) {
		size_t found = prof_metrics_find(old, now->all.at[i].name);

		if (found != SIZE_MAX)
			subject->old_metrics[i] = (prof_id)found;
	}
	return NULL;
}

static prof_error *match_names(struct prof_subject *subject, const prof_options *opts)
{
	struct prof_subject_side *now = &subject->sides[PROF_CURRENT],
				 *old = &subject->sides[PROF_BASELINE];

	PROF_TRY(prof_matcher_open(&subject->matcher, old->view.profile, now->view.profile, opts));
	now->names = subject->matcher.functions[PROF_NEW];
	old->names = subject->matcher.functions[PROF_OLD];
	return NULL;
}

static bool is_on_every_side(const struct prof_subject *subject, size_t metric)
{
	return !prof_has_baseline(subject) || subject->old_metrics[metric] != PROF_NONE;
}

static prof_error *choose_metrics(struct prof_subject *subject)
{
	const struct prof_subject_side *now = &subject->sides[PROF_CURRENT];
	size_t event = now->view.event, wanted = now->metrics.shown.at[0];

	for (size_t next = 0; !is_on_every_side(subject, event); event = next++) {
		if (next == now->view.event_count)
			return prof_fail(PROF_ERR_UNSUITABLE,
					 "the profile and its baseline have no event in common");
	}
	subject->first_metric = is_on_every_side(subject, wanted) ? wanted : event;
	subject->width_metric =
		now->metrics.all.at[subject->first_metric].adds_up ? subject->first_metric : event;
	return NULL;
}

prof_error *prof_subject_open(struct prof_subject *subject, const prof_profile *profile,
			      const prof_profile *baseline, enum prof_question question,
			      const prof_options *opts)
{
	*subject = (struct prof_subject){.side_count = baseline ? 2 : 1};
	PROF_TRY(open_side(&subject->sides[PROF_CURRENT], profile, question, opts));
	if (baseline) {
		PROF_TRY(open_side(&subject->sides[PROF_BASELINE], baseline, question, opts));
		PROF_TRY(match_metrics(subject));
		PROF_TRY(match_names(subject, opts));
	}
	return choose_metrics(subject);
}

void prof_subject_close(struct prof_subject *subject)
{
	for (size_t i = 0; i < subject->side_count; i++) {
		prof_metrics_close(&subject->sides[i].metrics);
		prof_view_close(&subject->sides[i].view);
	}
	prof_matcher_close(&subject->matcher);
	free(subject->old_metrics);
	*subject = (struct prof_subject){0};
}

prof_error *prof_subject_expand(struct prof_subject *subject)
{
	for (size_t i = 0; i < subject->side_count; i++)
		PROF_TRY(prof_expand_calls(&subject->sides[i].view));
	return NULL;
}

const char *prof_subject_estimate(const struct prof_subject *subject)
{
	const char *estimate = subject->sides[PROF_CURRENT].view.estimate;

	return estimate ? estimate : subject->sides[PROF_BASELINE].view.estimate;
}

prof_value prof_subject_value(const struct prof_subject *subject, size_t side, size_t metric,
			      const int64_t *sums)
{
	if (side == PROF_BASELINE && (metric = subject->old_metrics[metric]) == PROF_NONE)
		return prof_null();
	return prof_metric_value(&subject->sides[side].metrics, metric, sums);
}

const char *prof_title_of(const prof_profile *profile, const prof_options *opts)
{
	const char *name = profile->inputs.count ? prof_path_base(profile->inputs.at[0].path) : "";

	return prof_option_text(opts, PROF_OPT_TITLE, *profile->command ? profile->command : name);
}

/* What is drawn over a timeline: curves and marks. */
#include "libprof/model/builder.h"

/* A full curve is cut into spans of time, of which each keeps at most four points. */
#define MOST_POINTS 4096
#define SPANS 256

prof_error *prof_builder_curve(prof_builder *builder, const char *name, const char *unit,
			       prof_id *curve)
{
	prof_profile *profile = builder->profile;
	uint32_t series = builder->labels.series;

	for (*curve = 0; *curve < profile->curves.count; ++*curve) {
		const struct prof_curve *known = &profile->curves.at[*curve];

		if (known->series == series && strcmp(known->name, name) == 0)
			return NULL;
	}
	PROF_TRY(prof_builder_pass_over(builder, name));
	return PROF_APPEND(&profile->curves,
			   (struct prof_curve){.name = name, .unit = unit, .series = series});
}

static int compare_points(const void *left, const void *right, void *context)
{
	const struct prof_curve_point *a = left, *b = right;

	(void)context;
	return a->time != b->time ? PROF_ORDER(a->time, b->time) : PROF_ORDER(a->value, b->value);
}

static void sort_points(struct prof_curve *curve)
{
	struct prof_curve_point *points = curve->points.at;

	for (size_t i = 1; i < curve->points.count; i++) {
		if (points[i].time < points[i - 1].time) {
			prof_sort(points, curve->points.count, sizeof *points, compare_points,
				  NULL);
			return;
		}
	}
}

/* Keep the first, lowest, highest and last point of each span, which draw the same outline. */
static void thin_points(struct prof_curve *curve)
{
	struct prof_curve_point *points = curve->points.at;
	size_t count = curve->points.count, kept = 0;
	double length = (points[count - 1].time - points->time) / SPANS;

	for (size_t first = 0, end; first < count; first = end) {
		size_t low = first, high = first;

		for (end = first + 1;
		     end < count && points[end].time - points[first].time <= length; end++) {
			low = points[end].value < points[low].value ? end : low;
			high = points[end].value > points[high].value ? end : high;
		}
		for (size_t i = first; i < end; i++) {
			if (i == first || i == low || i == high || i == end - 1)
				points[kept++] = points[i];
		}
	}
	curve->points.count = kept;
}

prof_error *prof_builder_add_point(prof_builder *builder, prof_id curve, double time, int64_t value)
{
	struct prof_curve *open = &builder->profile->curves.at[curve];

	if (open->points.count >= MOST_POINTS) {
		sort_points(open);
		thin_points(open);
	}
	return PROF_APPEND(&open->points, (struct prof_curve_point){time, value});
}

prof_error *prof_builder_mark(prof_builder *builder, double time, struct prof_span label)
{
	struct prof_mark mark = {.time = time, .series = builder->labels.series};

	if (label.size)
		PROF_TRY(prof_builder_pass_over(builder, "the labels of marks"));
	PROF_TRY(prof_intern(builder, label, &mark.label));
	return PROF_APPEND(&builder->profile->marks, mark);
}

static int compare_marks(const void *left, const void *right, void *context)
{
	const struct prof_mark *a = left, *b = right;

	(void)context;
	if (a->time != b->time)
		return PROF_ORDER(a->time, b->time);
	return PROF_ORDER(prof_pair(a->series, a->label), prof_pair(b->series, b->label));
}

void prof_builder_sort_overlays(prof_builder *builder)
{
	prof_profile *profile = builder->profile;

	for (size_t i = 0; i < profile->curves.count; i++)
		sort_points(&profile->curves.at[i]);
	prof_sort(profile->marks.at, profile->marks.count, sizeof *profile->marks.at, compare_marks,
		  NULL);
}

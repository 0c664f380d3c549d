#include "libprof/analysis/timeline/trend.h"

#include <math.h>

/* Shares of the run. */
#define RELEASE_BEGINS 0.75   /* from here on, a program may free what it has piled up */
#define LONGEST_EPILOGUE 0.17 /* if it goes on for longer after that, the pile was a spike */
#define LONGEST_GAP 0.34      /* between samples, within which a rise is taken for one step */

/* Shares of the time up to the site's top. */
#define LEAST_SPREAD 0.25
#define LEAST_SPREAD_IF_FREED 0.4 /* or it is a spike */
#define BURST 0.1
#define SHORT_REST 0.17
#define LONGEST_REST 0.6 /* a container that doubles rests for half at most */
#define LATE_BEGINS 0.45

/* Shares of the rise. */
#define LEAST_LATE_RISE 0.2
#define GREATEST_BURST 0.75
#define LEVELS 20 /* a step too small to reach the next does not end a rest */

#define DOUBLING_TOLERANCE 0.03
#define FEW_POINTS 24
#define LEAST_STEPS 3
#define LONGER_REST 2.25 /* a container that doubles rests twice as long each time */
#define LEAST_SHARE_OF_SITE 0.05
#define LEAST_SHARE_OF_HEAP 0.001

/* A site's least size in the periods where that is known. */
struct curve {
	struct point {
		double position, size;
		double recorded_size; /* the size is also at most the period's least total */
		const struct prof_period *period;
		double excess; /* above the floor */
		double step;   /* of the floor, from the point before */
	} at[PROF_MOST_PERIODS];
	size_t count;
};

static double gap_before(const struct point *point)
{
	return point->position - point[-1].position;
}

/* A fall is not believed while what the collector leaves unlisted has risen by as much. */
static void trace(struct curve *curve, const struct prof_history *history,
		  const struct prof_periods *periods)
{
	double size = 0, unlisted = 0;

	curve->count = 0;
	for (size_t i = 0; i < periods->count; i++) {
		const struct prof_period *period = &periods->list[i];
		double fall = size - history->lows[i];

		if (i && fall > 0 && fall <= period->most_unlisted - unlisted)
			continue;
		size = history->lows[i];
		unlisted = period->least_unlisted;
		curve->at[curve->count++] = (struct point){
			period->position, fmin(size, period->least_total), size, period, 0, 0};
	}
}

/* A container that doubles holds both blocks for a moment, which Massif's peaks often catch. */
static void settle_doublings(struct curve *curve)
{
	for (struct point *point = curve->at + 1; point + 1 < curve->at + curve->count; point++) {
		double after = point[1].size;

		if (fabs(point->size - 1.5 * after) < DOUBLING_TOLERANCE * after &&
		    point[-1].size < after)
			point->size = after;
	}
}

/* Whether the site gives back half of its @top for good, long before the run ends. */
static bool is_spike(const struct curve *curve, const struct point *top,
		     const struct prof_periods *periods)
{
	const struct point *end = curve->at + curve->count, *freed = end;

	while (freed - 1 > top && freed[-1].recorded_size < top->size / 2)
		freed--;
	return freed < end && prof_epilogue_after(periods, freed[-1].period, freed->period,
						  top->size / 2) > LONGEST_EPILOGUE;
}

/* The last point that is near the site's greatest size of the end of the run. */
static const struct point *find_top(const struct curve *curve)
{
	const struct point *point = curve->at + curve->count - 1;
	double top = -INFINITY;

	for (size_t i = curve->count; i--;) {
		top = fmax(top, curve->at[i].size);
		if (curve->at[i].position < RELEASE_BEGINS)
			break;
	}
	while (point->size < top - fabs(top) / LEVELS)
		point--;
	return point;
}

/* What the floor, the least size from each point on, does. */
struct floor {
	double rise;
	double late_rise;
	double greatest_burst; /* of the rise, in a short time */
	double hidden_rise;    /* between late samples that are far apart */
	double swing;          /* how far the site gets above it, but for a short spike */
};

/* The last of the floor's rise may be one more swing that would have been given back. */
static void discount_last_swing(struct curve *curve, double swing, double since)
{
	for (size_t i = curve->count; i-- && swing > 0 && curve->at[i].position >= since;) {
		double part = fmin(curve->at[i].step, swing);

		curve->at[i].step -= part;
		swing -= part;
	}
}

/* A table that is loaded once is no trend, so no step counts for more than twice the next. */
static void discount_greatest_step(struct curve *curve)
{
	struct point *greatest = curve->at;
	double second = 0, rise = 0;

	for (struct point *point = curve->at + 1; point < curve->at + curve->count; point++) {
		rise += point->step;
		second = fmax(second, fmin(point->step, greatest->step));
		greatest = point->step > greatest->step ? point : greatest;
	}
	if (greatest == curve->at)
		return;

	/* Across a long gap, it may also keep the pace of the others. */
	double gap = gap_before(greatest), rest = curve->at[curve->count - 1].position - gap;
	double at_pace = rest > 0 ? (rise - greatest->step) * gap / rest : 0;

	greatest->step = fmin(greatest->step, fmax(2 * second, at_pace));
}

/* What came before a rest of most of the time was a warm-up, and is no part of a later rise. */
static void discount_warm_up(struct curve *curve)
{
	struct point *at = curve->at;
	double length = LONGEST_REST * at[curve->count - 1].position, rise = 0, gain = 0;
	size_t rested = 0;

	for (size_t i = 1; i < curve->count; i++)
		rise += at[i].step;
	for (size_t first = 0, last = 1; last < curve->count; last++) {
		for (gain += at[last].step; first < last && gain > rise / LEVELS;)
			gain -= at[++first].step;
		if (first && at[last].position - at[first].position > length)
			rested = last;
	}
	for (size_t i = 1; i <= rested; i++)
		at[i].step = 0;
}

/*
 * Samples seldom catch both ends of a swing, and few samples even less. A short spike is no swing,
 * but among few samples only one that dwarfs the site's top is known to be a spike.
 */
static double find_swing(const struct curve *curve)
{
	double excesses[PROF_MOST_PERIODS];
	size_t count = 0;

	for (const struct point *point = curve->at; point < curve->at + curve->count; point++) {
		if (count || point->size != 0)
			excesses[count++] = point->excess;
	}

	double greatest = prof_quantile(excesses, count, 1);

	if (curve->count < FEW_POINTS && greatest < 2 * curve->at[curve->count - 1].size)
		return 2 * greatest;
	return 1.25 * prof_quantile(excesses, count, 0.9);
}

/* Whether the site is mostly at its floor, and never leaves it for as long as @length. */
static bool keeps_to_floor(const struct curve *curve, double length)
{
	double latest = 0;
	size_t touches = 0;

	for (const struct point *point = curve->at; point < curve->at + curve->count; point++) {
		if (point->excess > 0 && point->position - latest > length)
			return false;
		if (point->excess <= 0) {
			latest = point->position;
			touches++;
		}
	}
	return curve->count >= FEW_POINTS && 2 * touches > curve->count;
}

/* Of a step across a longer gap, only a part can be said to come within @length. */
static double step_within(const struct curve *curve, size_t index, double length)
{
	return index ? curve->at[index].step * fmin(length / gap_before(&curve->at[index]), 1) : 0;
}

static double find_greatest_burst(const struct curve *curve)
{
	const struct point *at = curve->at;
	double length = BURST * at[curve->count - 1].position, burst = 0, greatest = 0;

	for (size_t first = 0, last = 0; last < curve->count; last++) {
		for (burst += step_within(curve, last, length);
		     at[last].position - at[first].position > length; first++)
			burst -= step_within(curve, first, length);
		greatest = fmax(greatest, burst);
	}
	return greatest;
}

static struct floor find_floor(struct curve *curve, const struct prof_history *history)
{
	struct point *at = curve->at;
	double level = at[curve->count - 1].size, end = at[curve->count - 1].position;
	double late = LATE_BEGINS * end;
	struct floor floor = {0};

	for (size_t i = curve->count - 1; i; i--) {
		at[i].step = fmax(level - at[i - 1].size, 0);
		level -= at[i].step;
		at[i - 1].excess = at[i - 1].size - level;
	}

	double swing = find_swing(curve);

	if (keeps_to_floor(curve, BURST * end)) {
		/* However large, a buffer that is held briefly hides no leak beside it. */
		discount_last_swing(curve, swing, end - BURST * end);
	} else {
		discount_last_swing(curve, swing, 0);
		/* The least of a period's samples shows only the bottom of a quick swing. */
		floor.swing = swing + fmin(history->widest_range, 2 * swing);
	}
	for (size_t i = 1; i < curve->count; i++) {
		if (at[i].position > late && gap_before(&at[i]) > LONGEST_GAP &&
		    at[i].step / 4 <= at[i].period->smooth_gain)
			floor.hidden_rise += at[i].step;
	}
	discount_greatest_step(curve);
	discount_warm_up(curve);
	floor.greatest_burst = find_greatest_burst(curve);
	for (size_t i = 1; i < curve->count; i++) {
		double late_share = (at[i].position - late) / gap_before(&at[i]);

		floor.rise += at[i].step;
		floor.late_rise += at[i].step * fmin(fmax(late_share, 0), 1);
	}
	return floor;
}

static double time_of_step(const struct point *point)
{
	return point->position - gap_before(point) / 2;
}

/* Whether the floor has risen step by step for @least_spread of the time, and has not stopped. */
static bool keeps_rising(const struct curve *curve, double rise, double least_spread)
{
	const struct point *at = curve->at, *latest = NULL;
	double end = at[curve->count - 1].position, risen = 0, level = 0, longest_rest = 0,
	       start = 0;
	size_t steps = 0;

	for (const struct point *point = at; point < at + curve->count; point++) {
		double reached = fmin(floor((risen += point->step) / rise * LEVELS), LEVELS - 1);

		if (reached == level)
			continue;
		if (latest && point > latest + 1)
			longest_rest =
				fmax(longest_rest, time_of_step(point) - time_of_step(latest));
		/* At the pace that follows, the rise began somewhat before this sample. */
		if (!latest && risen < rise)
			start = fmax(point->position -
					     (end - point->position) * risen / (rise - risen),
				     point[-1].position);
		level = reached;
		latest = point;
		steps++;
	}
	if (!latest || steps < PROF_MIN(LEAST_STEPS, curve->count - 1))
		return false;
	return end - start >= least_spread * end &&
	       (end - latest->position <= SHORT_REST * end ||
		end - time_of_step(latest) <= LONGER_REST * longest_rest);
}

static bool matters(double growth, double size, const struct prof_periods *periods)
{
	return growth > 0 && growth >= LEAST_SHARE_OF_SITE * size &&
	       growth >= LEAST_SHARE_OF_HEAP * periods->usual_total;
}

/* The trend is PROF_GROWING or PROF_NO_TREND. */
static struct prof_verdict judge_growth(const struct prof_history *history,
					const struct prof_periods *periods)
{
	struct curve curve;

	trace(&curve, history, periods);
	if (!curve.count)
		return (struct prof_verdict){.is_in_doubt = true};
	if (!periods->can_tell) {
		double rise = fmax(history->last - curve.at->size, 0);

		return (struct prof_verdict){.is_in_doubt = rise > 0 || !periods->has_late_sample,
					     .growth = rise};
	}
	if (!periods->timeline->view->profile->is_series)
		settle_doublings(&curve);

	const struct point *top = prof_may_end_in_exit(periods->timeline)
					  ? find_top(&curve)
					  : &curve.at[curve.count - 1];

	if (top->position < 0.5 || is_spike(&curve, top, periods))
		return (struct prof_verdict){0};
	curve.count = (size_t)(top - curve.at) + 1;

	struct floor floor = find_floor(&curve, history);
	double spread = history->last < top->size / 2 ? LEAST_SPREAD_IF_FREED : LEAST_SPREAD;
	double growth = round(floor.rise);

	if (floor.rise > floor.swing && floor.late_rise >= LEAST_LATE_RISE * floor.rise &&
	    floor.greatest_burst <= GREATEST_BURST * floor.rise &&
	    keeps_rising(&curve, floor.rise, spread))
		return (struct prof_verdict){matters(growth, top->size, periods) ? PROF_GROWING
										 : PROF_NO_TREND,
					     .growth = growth};
	if (floor.hidden_rise > floor.swing && history->before_exit >= top->size / 2 &&
	    matters(floor.hidden_rise, top->size, periods))
		return (struct prof_verdict){.is_in_doubt = true, .growth = floor.hidden_rise};
	return (struct prof_verdict){0};
}

static enum prof_trend judge_the_rest(const struct prof_history *history,
				      const struct prof_periods *periods)
{
	double half = history->peak / 2, early = 0, late = 0;

	if (fmax(history->before_exit, history->last) >= half)
		return PROF_STEADY;
	if (history->before_exit == 0)
		return history->peak <= periods->list[periods->count - 1].most_unlisted
			       ? PROF_NO_TREND
			       : PROF_TRANSIENT;
	for (size_t i = 0; i < periods->count; i++) {
		if (i < 2 || periods->list[i].position < 0.25)
			early = fmax(early, history->lows[i]);
		else if (periods->list[i].position >= RELEASE_BEGINS)
			late = fmax(late, history->lows[i]);
	}
	return early >= half && late < half ? PROF_SHRINKING : PROF_TRANSIENT;
}

struct prof_verdict prof_judge(const struct prof_history *history,
			       const struct prof_periods *periods, prof_id function)
{
	if (periods->timeline->is_flow)
		return (struct prof_verdict){0};

	struct prof_verdict verdict = judge_growth(history, periods);

	if (prof_is_no_site(function))
		return (struct prof_verdict){.may_hide_growth = function == PROF_BELOW_THRESHOLD &&
								verdict.trend,
					     .growth = verdict.growth};
	if (!verdict.trend && !verdict.is_in_doubt)
		verdict.trend = judge_the_rest(history, periods);
	return verdict;
}

const char *prof_trend_name(enum prof_trend trend)
{
	static const char *const names[] = {NULL, "steady", "growing", "shrinking", "transient"};

	return names[trend];
}

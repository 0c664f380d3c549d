#include "libprof/analysis/calls/apportion.h"

#include <math.h>
#include <string.h>

prof_error *prof_apportioner_open(struct prof_apportioner *self, const struct prof_weights *weights,
				  prof_portion_fn *receive, void *context)
{
	size_t width = weights->width;

	*self = (struct prof_apportioner){
		.weights = weights, .width = width, .receive = receive, .context = context};
	PROF_TRY(PROF_NEW(&self->plans, width));
	return PROF_NEW(&self->sizes, width);
}

void prof_apportioner_close(struct prof_apportioner *self)
{
	free(self->plans);
	free(self->callers.at);
	free(self->caller_sizes.at);
	free(self->sizes);
}

/* In steps of the golden ratio. */
double prof_next_fraction(struct prof_apportioner *self)
{
	self->phase += 0.6180339887498949;
	self->phase -= self->phase >= 1;
	return self->phase;
}

void prof_apportion_clear_callers(struct prof_apportioner *self)
{
	self->callers.count = self->caller_sizes.count = 0;
}

prof_error *prof_apportion_add_caller(struct prof_apportioner *self, prof_id stack,
				      const uint64_t *sizes)
{
	double before = self->callers.count ? PROF_LAST(&self->callers)->cumulative : 0;

	PROF_TRY(PROF_RESERVE(&self->caller_sizes, self->width));
	memcpy(self->caller_sizes.at + self->caller_sizes.count, sizes,
	       self->width * sizeof *sizes);
	self->caller_sizes.count += self->width;
	return PROF_APPEND(
		&self->callers,
		(struct prof_calling_stack){stack, before + prof_weight_of(self->weights, sizes)});
}

/* An @event in which the calls cost nothing is divided by what they cost in the others. */
static void use_other_events(struct prof_apportioner *self, size_t event)
{
	double all = PROF_LAST(&self->callers)->cumulative, before = 0;

	for (size_t i = 0; i < self->callers.count; i++) {
		double cumulative = self->callers.at[i].cumulative;
		uint64_t size = all > 0 ? (uint64_t)((cumulative - before) / all * 0x1p40) : 1;

		self->caller_sizes.at[i * self->width + event] = size;
		self->plans[event].called += size;
		before = cumulative;
	}
}

void prof_apportion_plan(struct prof_apportioner *self, size_t event, uint64_t whole,
			 uint64_t *done, bool is_last)
{
	struct prof_event_plan *plan = &self->plans[event];

	plan->called = 0;
	for (size_t i = 0; i < self->callers.count; i++)
		plan->called = prof_add_weight(plan->called,
					       self->caller_sizes.at[i * self->width + event]);
	plan->whole = whole;
	plan->from = *done;
	plan->to = *done = is_last ? whole : prof_add_weight(*done, plan->called);
	if (!plan->called)
		use_other_events(self, event);
}

static prof_error *give_row(const struct prof_apportioner *self, size_t caller)
{
	return self->receive(self->context, self->callers.at[caller].stack, self->sizes);
}

/* Give @caller the next part of each event's split, by its @weights, or else by @weight. */
static prof_error *give_part(struct prof_apportioner *self, size_t caller, const uint64_t *weights,
			     uint64_t weight)
{
	uint64_t any = 0;

	for (size_t event = 0; event < self->width; event++)
		any |= self->sizes[event] = prof_split_next(&self->plans[event].split,
							    weights ? weights[event] : weight);
	return any ? give_row(self, caller) : NULL;
}

/* The caller that lies at @fraction of the sum of their weights. */
static size_t caller_at(const struct prof_apportioner *self, double fraction)
{
	double point = fraction * PROF_LAST(&self->callers)->cumulative;
	size_t low = 0, high = self->callers.count - 1;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (self->callers.at[middle].cumulative <= point)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static prof_error *divide_among_sample(struct prof_apportioner *self, size_t pieces)
{
	double phase = prof_next_fraction(self);

	for (size_t event = 0; event < self->width; event++)
		self->plans[event].split =
			(struct prof_split){.amount = self->sizes[event], .whole = pieces};
	for (size_t first = 0, end; first < pieces; first = end) {
		size_t caller = caller_at(self, ((double)first + phase) / (double)pieces);

		for (end = first + 1; end < pieces; end++) {
			if (caller_at(self, ((double)end + phase) / (double)pieces) != caller)
				break;
		}
		PROF_TRY(give_part(self, caller, NULL, end - first));
	}
	return NULL;
}

static prof_error *divide_among_all(struct prof_apportioner *self)
{
	for (size_t event = 0; event < self->width; event++)
		self->plans[event].split = (struct prof_split){.amount = self->sizes[event],
							       .whole = self->plans[event].called};
	for (size_t caller = 0; caller < self->callers.count; caller++)
		PROF_TRY(give_part(self, caller, self->caller_sizes.at + caller * self->width, 0));
	return NULL;
}

prof_error *prof_apportion(struct prof_apportioner *self, const int64_t *costs, bool even_zeros)
{
	for (size_t event = 0; event < self->width; event++) {
		const struct prof_event_plan *plan = &self->plans[event];
		uint64_t size = prof_magnitude(costs[event]);

		self->sizes[event] = prof_scale(size, plan->to, plan->whole) -
				     prof_scale(size, plan->from, plan->whole);
	}

	double weight = prof_weight_of(self->weights, self->sizes);

	if (weight == 0)
		return even_zeros ? give_row(self, caller_at(self, 0.5)) : NULL;
	if (self->callers.count == 1)
		return give_row(self, 0);

	size_t pieces = (size_t)(fmin(weight, 1) / self->weights->piece) + 1;

	return pieces < self->callers.count ? divide_among_sample(self, pieces)
					    : divide_among_all(self);
}

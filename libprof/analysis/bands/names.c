/* Making a band of a site: what it is called, and where it is. */
#include "libprof/analysis/bands/steps.h"

#include "libprof/base/path-endings.h"
#include "libprof/base/path.h"
#include "libprof/symbols/label.h"

static void put_line(struct prof_sink *sink, const char *file, uint32_t line)
{
	prof_put(sink, file);
	if (line)
		prof_printf(sink, ":%u", line);
}

static void put_function(struct prof_sink *sink, struct prof_group group)
{
	prof_put_label(sink, group.function, group.object);
	if (strcmp(group.function, PROF_UNKNOWN_NAME) == 0 && *group.object)
		prof_printf(sink, " in %s", prof_path_base(group.object));
}

static void put_task(struct prof_sink *sink, const char *noun, uint32_t number, const char *name)
{
	if (*name)
		prof_printf(sink, "%s (%s %u)", name, noun, number);
	else if (number)
		prof_printf(sink, "%s %u", noun, number);
	else
		prof_put(sink, PROF_UNKNOWN_NAME);
}

static void put_group(struct prof_sink *sink, const struct prof_grouping *grouping, prof_id id)
{
	struct prof_group group = prof_group_at(grouping, id);
	const char *path = grouping->by == PROF_BY_DIR      ? group.dir
			   : grouping->by == PROF_BY_OBJECT ? group.object
							    : group.file;

	if (grouping->by == PROF_BY_LABEL)
		prof_put(sink, *group.name ? group.name : PROF_UNLABELLED);
	else if (grouping->by == PROF_BY_PID)
		put_task(sink, "pid", group.pid, group.name);
	else if (grouping->by == PROF_BY_THREAD)
		put_task(sink, "thread", group.thread, group.name);
	else if (grouping->by == PROF_BY_FUNCTION || (grouping->by == PROF_BY_LINE && !*path))
		put_function(sink, group);
	else
		put_line(sink, *path ? path : PROF_UNKNOWN_NAME, group.line);
}

static void put_label(struct prof_sink *sink, const struct prof_sites *sites,
		      const struct prof_site *site)
{
	prof_id groups[PROF_MOST_LEVELS];
	size_t count = 0;

	for (groups[count++] = site->group; site->callee != PROF_NONE;
	     groups[count++] = site->group)
		site = &sites->list.at[site->callee];
	while (count--) {
		put_group(sink, &sites->grouping, groups[count]);
		prof_put(sink, count ? PROF_CALLED_FROM : "");
	}
}

static void put_place(struct prof_sink *sink, const struct prof_grouping *grouping, prof_id id)
{
	const prof_profile *profile = grouping->profile;
	const struct prof_frame *frame = &profile->frames.at[id];
	const char *function = prof_function_name(profile, frame->function);
	const char *object = prof_string(profile, profile->functions.at[frame->function].object);
	bool has_file = frame->file != PROF_NO_TEXT;

	if (grouping->by == PROF_BY_LINE && has_file)
		prof_put_label(sink, function, object);
	else if (grouping->by == PROF_BY_FUNCTION && has_file)
		put_line(sink, prof_path_base(prof_string(profile, frame->file)), frame->line);
	else if (grouping->by == PROF_BY_FUNCTION && strcmp(function, PROF_UNKNOWN_NAME) != 0)
		prof_put(sink, prof_path_base(object));
	if (grouping->by == PROF_BY_FUNCTION && has_file && profile->site_depth && *object)
		prof_printf(sink, " in %s", object);
}

/* Move what @sink has collected to the bands' own memory. */
static prof_error *keep(const char **out, struct prof_bands *bands, struct prof_sink *sink)
{
	*out = prof_arena_copy(&bands->arena, prof_span_of(prof_sink_text(sink)));
	return prof_sink_close(sink, *out ? NULL : prof_no_memory());
}

static prof_error *name_band(struct prof_band *band, struct prof_bands *bands,
			     const struct prof_sites *sites, const struct prof_site *site)
{
	const struct prof_grouping *grouping = &sites->grouping;
	struct prof_sink sink = {0};

	if (site->kind != PROF_BAND_CODE) {
		band->label = prof_function_name(grouping->profile, site->group);
		return NULL;
	}
	put_label(&sink, sites, site);
	PROF_TRY(keep(&band->label, bands, &sink));
	put_place(&sink, grouping, site->frame);
	PROF_TRY(keep(&band->place, bands, &sink));
	band->is_path = prof_is_by_place(grouping->by) && grouping->by != PROF_BY_FUNCTION &&
			(grouping->by != PROF_BY_LINE || *band->place);
	return NULL;
}

prof_error *prof_add_band(struct prof_bands *bands, const struct prof_sites *sites,
			  struct prof_site *site)
{
	struct prof_band band = {PROF_BAND_OTHER, .label = "OTHER", .place = "",
				 .frame = PROF_NONE};

	if (site) {
		size_t first = prof_timeline_offset(&bands->timeline);
		size_t greatest = site->greatest_sample - first;

		site->band = (prof_id)bands->list.count;
		band.kind = site->kind;
		band.frame = site->frame;
		band.greatest = greatest < bands->timeline.count ? greatest : bands->timeline.peak;
		band.size = bands->timeline.is_flow ? site->sum : (double)site->greatest;
		PROF_TRY(name_band(&band, bands, sites, site));
	} else if (!prof_timeline_has_detail(&bands->timeline)) {
		band.place = "the heap, with no tree";
	}
	band.name = band.label;
	return PROF_APPEND(&bands->list, band);
}

/* Add its place, or else its number, to the name of each band that shares that with another. */
static prof_error *qualify_namesakes(struct prof_bands *bands, bool by_place)
{
	struct prof_strings names = {0};
	size_t *uses = NULL;
	prof_error *err = PROF_NEW(&uses, bands->list.count);
	prof_id id;

	for (size_t i = 0; !err && i < bands->list.count; i++) {
		if (!(err = prof_strings_add(&names, prof_span_of(bands->list.at[i].name), &id)))
			uses[id]++;
	}
	for (size_t i = 0; !err && i < bands->list.count; i++) {
		struct prof_band *band = &bands->list.at[i];

		if (band->kind != PROF_BAND_CODE || (by_place && !*band->place) ||
		    uses[prof_strings_find(&names, prof_span_of(band->name))] == 1)
			continue;
		band->name =
			by_place ? prof_arena_printf(&bands->arena, "%s (%s)", band->name,
						     band->place)
				 : prof_arena_printf(&bands->arena, "%s #%zu", band->name, i + 1);
		if (!band->name)
			err = prof_no_memory();
		if (!by_place)
			band->label = band->name;
	}
	free(uses);
	prof_strings_clear(&names);
	return err;
}

/* Give a place the folders that tell its file from any other of that name, drawn or not. */
static prof_error *qualify_places(struct prof_bands *bands)
{
	const prof_profile *profile = bands->view.profile;
	const char **endings; /* by string */

	PROF_TRY(PROF_NEW(&endings, profile->strings.list.count));
	for (size_t i = 0; i < profile->frames.count; i++) {
		prof_id file = profile->frames.at[i].file;

		endings[file] = prof_string(profile, file);
	}

	prof_error *err = prof_cut_to_endings(endings, profile->strings.list.count);

	for (size_t i = 0; !err && i < bands->list.count; i++) {
		struct prof_band *band = &bands->list.at[i];

		if (band->kind != PROF_BAND_CODE || band->is_path || !*band->place)
			continue;

		const char *ending = endings[profile->frames.at[band->frame].file];

		band->place = prof_arena_printf(&bands->arena, "%.*s%s",
						(int)(prof_path_base(ending) - ending), ending,
						band->place);
		if (!band->place)
			err = prof_no_memory();
	}
	free(endings);
	return err;
}

prof_error *prof_make_names_distinct(struct prof_bands *bands)
{
	PROF_TRY(qualify_places(bands));
	PROF_TRY(qualify_namesakes(bands, true));
	return qualify_namesakes(bands, false);
}

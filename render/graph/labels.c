#include "render/graph/labels.h"

#include "libprof/symbols/tokens.h"
#include "libprof/table/band-labels.h"
#include "libprof/table/wording.h"

struct labeller {
	struct prof_band_labels *labels;
	const struct prof_bands *bands;
	struct prof_label_room room;
	struct prof_sink scratch, tail;
};

/* How a label is made to differ from its twin's, each tried if the one before was not enough. */
enum remedy { SHOW_DIFFERENCE, NUMBER };

static const char *full_text(const struct labeller *labeller, size_t band)
{
	const struct prof_band *at = &labeller->bands->list.at[band];

	return labeller->room.with_place ? at->label : at->name;
}

static double room_of(const struct labeller *labeller, size_t band)
{
	bool grows = prof_band_grows(&labeller->bands->list.at[band]);

	return labeller->room.width - (grows ? labeller->room.less_if_growing : 0);
}

static double width_of(const struct labeller *labeller, const char *text)
{
	return labeller->room.canvas
		       ? prof_canvas_measure(labeller->room.canvas, labeller->room.font, text)
		       : (double)prof_text_width(text);
}

static const char *fit(const struct labeller *labeller, struct prof_sink *sink, const char *text,
		       double width, prof_shorten_fn *shorten)
{
	if (labeller->room.canvas)
		return prof_canvas_fit(labeller->room.canvas, sink, labeller->room.font, text,
				       width, shorten);
	sink->size = 0;
	shorten(sink, text, (size_t)PROF_MAX(width, 0));
	return prof_sink_text(sink);
}

/* As much of the band's name as leaves room for @tail. */
static prof_error *set_label(struct labeller *labeller, size_t band, const char *tail)
{
	bool is_path = labeller->bands->list.at[band].is_path;
	const char *head = fit(labeller, &labeller->scratch, full_text(labeller, band),
			       room_of(labeller, band) - width_of(labeller, tail),
			       is_path ? prof_put_short_paths : prof_put_short_functions);

	labeller->labels->at[band] =
		prof_arena_printf(&labeller->labels->arena, "%s%s", head, tail);
	return labeller->labels->at[band] ? NULL : prof_no_memory();
}

static bool is_in_word(char c)
{
	return c != '_' && prof_is_word_byte(c);
}

/* The start of the word in which @text first differs from @other, if that is near. */
static const char *first_difference(const char *text, const char *other)
{
	size_t same = 0, start;

	while (text[same] && text[same] == other[same])
		same++;
	for (start = same; start && is_in_word(text[start - 1]) && same - start < 4;)
		start--;
	return prof_span_end(prof_whole_graphemes(prof_span_of(text), start));
}

/* The room beside the least that a band's own name needs. */
static double room_to_spare(struct labeller *labeller, size_t band)
{
	const char *text = full_text(labeller, band);

	labeller->tail.size = 0;
	if (!labeller->bands->list.at[band].is_path)
		prof_put_short_functions(&labeller->tail, text,
					 prof_name_needs(&labeller->tail, text).own);
	return room_of(labeller, band) - width_of(labeller, prof_sink_text(&labeller->tail));
}

static prof_error *relabel(struct labeller *labeller, size_t band, size_t twin, enum remedy remedy)
{
	const char *tail = "";

	if (remedy == NUMBER) {
		tail = prof_arena_printf(&labeller->labels->arena, " #%zu", band + 1);
	} else {
		const char *rest =
			first_difference(full_text(labeller, band), full_text(labeller, twin));
		double spare = room_to_spare(labeller, band) - width_of(labeller, " []");
		double width = PROF_MIN(spare, room_of(labeller, band) * 0.4);
		const char *shown =
			fit(labeller, &labeller->tail, rest, width, prof_put_text_start);

		if (*shown)
			tail = prof_arena_printf(&labeller->labels->arena, " [%s]", shown);
	}
	if (!tail)
		return prof_no_memory();
	return set_label(labeller, band,
			 width_of(labeller, tail) <= room_of(labeller, band) ? tail : "");
}

/* Give each band that looks like another the index of one such, and the rest PROF_NONE. */
static prof_error *find_twins(struct labeller *labeller, prof_id *twins, prof_id *first_with_look)
{
	struct prof_strings looks = {0};
	prof_error *err = NULL;

	for (prof_id i = 0; !err && i < labeller->bands->list.count; i++) {
		size_t known = looks.list.count;
		prof_id look;

		twins[i] = PROF_NONE;
		labeller->scratch.size = 0;
		prof_printf(&labeller->scratch, "%s\n%s", labeller->labels->at[i],
			    labeller->room.with_place ? labeller->bands->list.at[i].place : "");
		err = prof_strings_add(&looks, prof_span_of(prof_sink_text(&labeller->scratch)),
				       &look);
		if (!err && look == known) {
			first_with_look[look] = i;
		} else if (!err) {
			twins[i] = first_with_look[look];
			twins[twins[i]] = i;
		}
	}
	prof_strings_clear(&looks);
	return err;
}

static prof_error *label_all(struct labeller *labeller, prof_id *ids)
{
	size_t count = labeller->bands->list.count;

	PROF_TRY(PROF_NEW(&labeller->labels->at, count));
	for (size_t i = 0; i < count; i++)
		PROF_TRY(set_label(labeller, i, ""));
	for (enum remedy remedy = SHOW_DIFFERENCE; remedy <= NUMBER; remedy++) {
		PROF_TRY(find_twins(labeller, ids, ids + count));
		for (size_t i = 0; i < count; i++) {
			if (ids[i] != PROF_NONE)
				PROF_TRY(relabel(labeller, i, ids[i], remedy));
		}
	}
	return NULL;
}

prof_error *prof_label_bands(struct prof_band_labels *labels, const struct prof_bands *bands,
			     struct prof_label_room room)
{
	struct labeller labeller = {labels, bands, .room = room};
	prof_id *ids;
	prof_error *err;

	*labels = (struct prof_band_labels){0};
	PROF_TRY(prof_new_ids(&ids, 2 * bands->list.count));
	err = label_all(&labeller, ids);
	free(ids);
	return prof_sink_close(&labeller.scratch, prof_sink_close(&labeller.tail, err));
}

void prof_band_labels_clear(struct prof_band_labels *labels)
{
	free(labels->at);
	prof_arena_clear(&labels->arena);
}

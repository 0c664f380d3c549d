/*
 * A bare name and a file do not identify a function, and to add the caller would make a row of each
 * place where one function was inlined. But a line lies in one function, and a call site calls one.
 * So namesakes are taken for one function if a chain of shared lines and call sites links them.
 */
#include "libprof/symbols/inlined.h"

#include "libprof/symbols/closures.h"
#include "libprof/symbols/frame-roles.h"
#include "libprof/symbols/known-libraries.h"
#include "libprof/symbols/words.h"

/* How many frames of a library may lie between a function and the user's call. */
#define FARTHEST_CALLER 48

#define CPP_SUFFIXES ".cpp .cc .cxx .c++ .C .hpp .hh .hxx .ipp .tpp .inl "

/* A line of a function that may have namesakes. Linked lines form a set, described by its root. */
struct line {
	prof_id function, parent;
	uint32_t number; /* in a root, the least of its set */
	prof_id outer;   /* string: the enclosing function, or PROF_NO_TEXT */
	bool outer_is_lexical;
	prof_id renamed; /* the function that the set becomes */
};

struct naming {
	prof_builder *builder;
	prof_profile *profile;
	struct prof_roles roles;
	bool *is_candidate;            /* by function */
	unsigned char *role_of_stack;  /* settled */
	prof_id *line_of_stack;        /* PROF_NONE for a stack that keeps its name */
	struct prof_keys line_keys;    /* pairs of a function and a number */
	PROF_ARRAY(struct line) lines; /* by line_keys */
	struct prof_keys places, chains, call_sites;
	PROF_ARRAY(prof_id) line_of_call_site;
	struct prof_sink text;
};

static const struct prof_frame *frame_of(const struct naming *naming, prof_id stack)
{
	return &naming->profile->frames.at[naming->profile->stacks.at[stack].frame];
}

static const char *name_of(const struct naming *naming, prof_id stack)
{
	return prof_function_name(naming->profile, frame_of(naming, stack)->function);
}

static bool is_in_file(const prof_profile *profile, prof_id function, const char *suffixes)
{
	return prof_ends_with_listed(
		prof_span_of(prof_string(profile, profile->functions.at[function].file)), suffixes);
}

/* Rust's older symbols give this name to all the closures of a function, inlined or not. */
static bool is_unnumbered_closure(const char *name)
{
	return prof_span_ends(prof_span_of(name), "::{{closure}}");
}

static bool may_have_namesakes(const struct naming *naming, prof_id function)
{
	const char *name = prof_function_name(naming->profile, function);

	if (!prof_is_anonymous(name) && !is_unnumbered_closure(name)) {
		if (!is_in_file(naming->profile, function, CPP_SUFFIXES ".h .rs "))
			return false;

		struct prof_name parts = prof_name_parse(name);

		if (!prof_name_is_bare(&parts) || strpbrk(name, "[{") || strcmp(name, "main") == 0)
			return false;
	}
	return prof_function_role(&naming->roles, function) >= PROF_ROLE_USER;
}

/* In C all names are bare, and those of a file differ. A ".h" file is C++ if its caller is. */
static bool may_be_c(const struct naming *naming, prof_id stack)
{
	prof_id caller = naming->profile->stacks.at[stack].caller;

	return !prof_is_anonymous(name_of(naming, stack)) &&
	       is_in_file(naming->profile, frame_of(naming, stack)->function, ".h ") &&
	       (caller == PROF_NONE ||
		!(strchr(name_of(naming, caller), '(') ||
		  is_in_file(naming->profile, frame_of(naming, caller)->function, CPP_SUFFIXES)));
}

static prof_id root_of(const struct naming *naming, prof_id line)
{
	struct line *lines = naming->lines.at;

	while (lines[line].parent != line)
		line = lines[line].parent = lines[lines[line].parent].parent;
	return line;
}

static void link_lines(const struct naming *naming, prof_id a, prof_id b)
{
	struct line *first = &naming->lines.at[root_of(naming, a)];
	struct line *second = &naming->lines.at[root_of(naming, b)];

	if (second->outer_is_lexical > first->outer_is_lexical || first->outer == PROF_NO_TEXT) {
		first->outer = second->outer;
		first->outer_is_lexical = second->outer_is_lexical;
	}
	first->number = PROF_MIN(first->number, second->number);
	second->parent = first->parent;
}

/* Intern the name of the function that @text describes, without its arguments. */
static prof_error *intern_outer(struct naming *naming, struct prof_span text, prof_id *string)
{
	naming->text.size = 0;
	prof_put_span(&naming->text, text);

	struct prof_name parts = prof_name_parse(prof_sink_text(&naming->text));

	if (naming->text.failure)
		return prof_no_memory();
	if (!prof_span_starts(parts.own, "operator"))
		parts.own.size = PROF_MIN(parts.own.size, strcspn(parts.own.at, "<"));
	return prof_strings_add(&naming->profile->strings,
				prof_span_between(parts.scope.at, prof_span_end(parts.own)),
				string);
}

/* The function that a closure's type names, or else the nearest of the user's that has a name. */
static prof_error *find_outer(struct naming *naming, prof_id stack, struct line *line)
{
	const char *name = name_of(naming, stack);
	bool is_anonymous = prof_is_anonymous(name);

	for (size_t i = 0; i < FARTHEST_CALLER; i++) {
		stack = naming->profile->stacks.at[stack].caller;
		if (stack == PROF_NONE || frame_of(naming, stack)->function < PROF_SYNTHETIC_COUNT)
			break;

		const char *caller = name_of(naming, stack);
		struct prof_span lexical =
			is_anonymous ? prof_enclosing_function(name, caller) : prof_span_of("");

		line->outer_is_lexical = lexical.size;
		if (lexical.size)
			return intern_outer(naming, lexical, &line->outer);
		if (naming->role_of_stack[stack] >= PROF_ROLE_NAME_ONLY &&
		    !prof_is_anonymous(caller))
			return intern_outer(naming, prof_span_of(caller), &line->outer);
	}
	return NULL;
}

/*
 * A call site is the lines from the caller out to the user's code, as a library's line calls many
 * functions. Addresses are left out, so that names do not depend on whether they were kept.
 */
static prof_error *find_call_site(struct naming *naming, prof_id stack, prof_id *site)
{
	prof_id function = frame_of(naming, stack)->function, chain = PROF_NONE, place;

	for (size_t i = 0; i < FARTHEST_CALLER; i++) {
		stack = naming->profile->stacks.at[stack].caller;
		if (stack == PROF_NONE)
			break;

		const struct prof_frame *frame = frame_of(naming, stack);

		PROF_TRY(prof_keys_add(&naming->places, prof_pair(frame->function, frame->line),
				       &place));
		PROF_TRY(prof_keys_add(&naming->chains, prof_pair(chain, place), &chain));
		/* A template that was instantiated for one lambda calls no other. */
		if (prof_role_is_users(naming->role_of_stack[stack]) ||
		    strstr(name_of(naming, stack), "::{lambda("))
			break;
	}
	return prof_keys_add(&naming->call_sites, prof_pair(function, chain), site);
}

static prof_error *add_stack(struct naming *naming, prof_id stack)
{
	const struct prof_frame *frame = frame_of(naming, stack);
	prof_id *id = &naming->line_of_stack[stack], site;

	PROF_TRY(prof_keys_add(&naming->line_keys, prof_pair(frame->function, frame->line), id));
	if (*id == naming->lines.count) {
		struct line line = {
			.function = frame->function, .parent = *id, .number = frame->line};

		PROF_TRY(find_outer(naming, stack, &line));
		PROF_TRY(PROF_APPEND(&naming->lines, line));
	}
	PROF_TRY(find_call_site(naming, stack, &site));
	if (site == naming->line_of_call_site.count)
		return PROF_APPEND(&naming->line_of_call_site, *id);
	link_lines(naming, naming->line_of_call_site.at[site], *id);
	return NULL;
}

/* The name of a set: @has_namesakes if its function has others, @is_alike if one reads the same. */
static prof_error *intern_name(struct naming *naming, const struct line *set, bool has_namesakes,
			       bool is_alike, prof_id *string)
{
	const char *name = prof_function_name(naming->profile, set->function);
	const char *outer = prof_string(naming->profile, set->outer);
	struct prof_sink *text = &naming->text;
	bool is_lost = strcmp(name, PROF_UNKNOWN_INLINED) == 0;

	text->size = 0;
	if (is_lost)
		prof_put(text, *outer ? outer : PROF_UNKNOWN_NAME);
	else if (*outer && prof_is_anonymous(name))
		prof_printf(text, "%s::%s", outer, name);
	else if (*outer && has_namesakes && !is_unnumbered_closure(name))
		prof_printf(text, "%s [in %s]", name, outer);
	else
		prof_put(text, name);
	if (is_alike || is_lost)
		prof_printf(text, " [line %u]", set->number);
	name = prof_sink_text(text);
	if (text->failure)
		return prof_no_memory();
	return prof_strings_add(&naming->profile->strings, prof_span_of(name), string);
}

static prof_error *count_set(struct prof_tally *counts, prof_id function, prof_id name)
{
	return prof_tally_add(counts, prof_pair(function, name), &(int64_t){1});
}

static bool has_several(const struct prof_tally *counts, prof_id function, prof_id name)
{
	prof_id row = prof_keys_find(&counts->keys, prof_pair(function, name));

	return row != PROF_NONE && *prof_tally_sums(counts, row) > 1;
}

static prof_error *rename_set(struct naming *naming, struct line *set,
			      const struct prof_tally *counts)
{
	struct prof_function old = naming->profile->functions.at[set->function];
	bool has_namesakes = has_several(counts, set->function, PROF_NONE);
	prof_id name = PROF_NO_TEXT;

	PROF_TRY(intern_name(naming, set, has_namesakes, false, &name));
	if (has_several(counts, set->function, name))
		PROF_TRY(intern_name(naming, set, has_namesakes, true, &name));
	return prof_intern_function_for(naming->builder, old, name, &set->renamed);
}

/* @counts has the sets of each function, and of each name that those would have among namesakes. */
static prof_error *rename_sets(struct naming *naming, struct prof_tally *counts)
{
	struct line *lines = naming->lines.at;
	prof_id name = PROF_NO_TEXT;

	for (prof_id i = 0; i < naming->lines.count; i++) {
		if (lines[i].parent != i)
			continue;
		PROF_TRY(intern_name(naming, &lines[i], true, false, &name));
		PROF_TRY(count_set(counts, lines[i].function, PROF_NONE));
		PROF_TRY(count_set(counts, lines[i].function, name));
	}
	for (prof_id i = 0; i < naming->lines.count; i++) {
		if (lines[i].parent == i)
			PROF_TRY(rename_set(naming, &lines[i], counts));
	}
	return NULL;
}

static prof_error *rename_stack(struct naming *naming, prof_id stack)
{
	struct prof_frame frame = *frame_of(naming, stack);

	frame.function = naming->lines.at[root_of(naming, naming->line_of_stack[stack])].renamed;
	return prof_intern_frame(naming->builder, frame, &naming->profile->stacks.at[stack].frame);
}

static prof_error *name_frames(struct naming *naming, struct prof_tally *counts)
{
	const prof_profile *profile = naming->profile;

	PROF_TRY(prof_roles_open(&naming->roles, profile));
	PROF_TRY(PROF_NEW(&naming->is_candidate, profile->functions.count));
	for (prof_id i = PROF_SYNTHETIC_COUNT; i < profile->functions.count; i++)
		naming->is_candidate[i] = may_have_namesakes(naming, i);
	if (!memchr(naming->is_candidate, true, profile->functions.count))
		return NULL;
	PROF_TRY(prof_stack_roles(&naming->role_of_stack, &naming->roles, profile->stacks.at,
				  profile->stacks.count));
	PROF_TRY(prof_new_ids(&naming->line_of_stack, profile->stacks.count));
	for (prof_id i = 0; i < profile->stacks.count; i++) {
		if (naming->is_candidate[frame_of(naming, i)->function] &&
		    naming->role_of_stack[i] == PROF_ROLE_USER && !may_be_c(naming, i))
			PROF_TRY(add_stack(naming, i));
	}
	PROF_TRY(rename_sets(naming, counts));
	for (prof_id i = 0; i < profile->stacks.count; i++) {
		if (naming->line_of_stack[i] != PROF_NONE)
			PROF_TRY(rename_stack(naming, i));
	}
	return NULL;
}

prof_error *prof_name_inlined_frames(prof_builder *builder)
{
	struct naming naming = {.builder = builder, .profile = builder->profile};
	struct prof_tally counts = {.width = 1};

	if (!naming.profile->has_stacks || !prof_is_of_memory(naming.profile) ||
	    naming.profile->is_haskell)
		return NULL;

	prof_error *err = name_frames(&naming, &counts);

	prof_tally_clear(&counts);
	prof_roles_close(&naming.roles);
	free(naming.is_candidate);
	free(naming.role_of_stack);
	free(naming.line_of_stack);
	prof_keys_clear(&naming.line_keys);
	free(naming.lines.at);
	prof_keys_clear(&naming.places);
	prof_keys_clear(&naming.chains);
	prof_keys_clear(&naming.call_sites);
	free(naming.line_of_call_site.at);
	free(naming.text.bytes);
	return err;
}

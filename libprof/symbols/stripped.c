/* As one function, a stripped program would hide its leak among its caches and spikes. */
#include "libprof/symbols/stripped.h"

#include "libprof/symbols/frame-roles.h"
#include "libprof/symbols/name.h"

#include <inttypes.h>
#include <stdio.h>

/* Functions are padded, so an edit can move a call by less than this, and nothing after it. */
#define FUNCTION_ALIGNMENT 16

static bool has_addressed_sites(const prof_profile *profile)
{
	return profile->has_stacks && profile->has_addresses && prof_is_of_memory(profile) &&
	       !profile->is_haskell;
}

/* Other libraries are seldom charged, so their frames would only make the trees branch. */
static bool is_unnamed_program(const struct prof_roles *roles, prof_id function)
{
	if (strcmp(prof_function_name(roles->profile, function), PROF_UNKNOWN_NAME) != 0)
		return false;

	enum prof_role role = prof_function_role(roles, function);

	return role == PROF_ROLE_UNNAMED_USER || role == PROF_ROLE_UNNAMED_SYSTEM_PROGRAM ||
	       role == PROF_ROLE_UNNAMED_PROGRAM_LIBRARY;
}

static prof_error *rename_frame(prof_builder *builder, struct prof_frame frame, prof_id *renamed)
{
	prof_profile *profile = builder->profile;
	struct prof_function old = profile->functions.at[frame.function];
	char text[sizeof PROF_UNKNOWN_NAME PROF_ADDRESS_SUFFIX "FFFFFFFFFFFFFFFF]"];
	prof_id name;

	snprintf(text, sizeof text, PROF_UNKNOWN_NAME PROF_ADDRESS_SUFFIX "%" PRIX64 "]",
		 frame.address);
	PROF_TRY(prof_intern(builder, prof_span_of(text), &name));
	PROF_TRY(prof_intern_function_for(builder, old, name, &frame.function));
	return prof_intern_frame(builder, frame, renamed);
}

/* @renamed is by frame. */
static prof_error *rename_frames(prof_builder *builder, const struct prof_roles *roles,
				 prof_id *renamed)
{
	const prof_profile *profile = builder->profile;
	size_t count = profile->frames.count;

	for (prof_id i = 0; i < count; i++) {
		struct prof_frame frame = profile->frames.at[i];
		struct prof_frame_chain chain = builder->chains.at[frame.function];

		renamed[i] = i;
		if (frame.address && chain.lowest != chain.highest &&
		    is_unnamed_program(roles, frame.function))
			PROF_TRY(rename_frame(builder, frame, &renamed[i]));
	}
	return NULL;
}

prof_error *prof_name_stripped_frames(prof_builder *builder)
{
	prof_profile *profile = builder->profile;
	struct prof_roles roles;
	prof_id *renamed = NULL;
	prof_error *err;

	if (!has_addressed_sites(profile))
		return NULL;
	if ((err = prof_roles_open(&roles, profile)) ||
	    (err = PROF_NEW(&renamed, profile->frames.count)) ||
	    (err = rename_frames(builder, &roles, renamed)))
		goto done;
	for (size_t i = 0; i < profile->stacks.count; i++)
		profile->stacks.at[i].frame = renamed[profile->stacks.at[i].frame];
done:
	free(renamed);
	prof_roles_close(&roles);
	return err;
}

/* An unnamed call in one of two profiles. */
struct site {
	uint64_t address;
	prof_id object;
	bool is_new;
};

struct sites {
	PROF_ARRAY(struct site) list;
};

/* Renaming leaves the frames of "???" in their table. */
static prof_error *list_sites(struct sites *sites, const prof_profile *profile, bool is_new)
{
	struct prof_roles roles;
	prof_error *err = prof_roles_open(&roles, profile);

	for (size_t i = 0; !err && i < profile->frames.count; i++) {
		struct prof_frame frame = profile->frames.at[i];
		struct site site = {frame.address, profile->functions.at[frame.function].object,
				    is_new};

		if (frame.address && is_unnamed_program(&roles, frame.function))
			err = PROF_APPEND(&sites->list, site);
	}
	prof_roles_close(&roles);
	return err;
}

static int highest_first(const void *a, const void *b, void *context)
{
	(void)context;
	return PROF_ORDER(((const struct site *)b)->address, ((const struct site *)a)->address);
}

/*
 * Sites come and go within one build too. But an edit shifts all the code after it, so then each
 * side lacks the last site of one of the other's objects.
 */
static prof_error *find_shift(bool *has_moved, const struct sites *sites)
{
	const struct site *lone = NULL;
	struct prof_keys objects = {0};
	bool ends_alone[2] = {false, false};
	prof_error *err = NULL;

	for (size_t i = 0; !err && i < sites->list.count; i++) {
		const struct site *site = &sites->list.at[i];
		size_t known = objects.list.count;
		prof_id object;

		err = prof_keys_add(&objects, (uint64_t)site->object << 1 | site->is_new, &object);
		if ((i > 0 && site[-1].address == site->address) ||
		    (i + 1 < sites->list.count && site[1].address == site->address))
			continue;
		ends_alone[site->is_new] |= objects.list.count > known;
		*has_moved |= lone && lone->is_new != site->is_new &&
			      lone->address - site->address < FUNCTION_ALIGNMENT;
		lone = site;
	}
	*has_moved |= ends_alone[false] && ends_alone[true];
	prof_keys_clear(&objects);
	return err;
}

prof_error *prof_stripped_code_has_moved(bool *has_moved, const prof_profile *old,
					 const prof_profile *new)
{
	struct sites sites = {0};

	*has_moved = false;
	if (!has_addressed_sites(old) || !has_addressed_sites(new))
		return NULL;

	prof_error *err = list_sites(&sites, old, false);
	size_t old_count = sites.list.count;

	if (!err && !(err = list_sites(&sites, new, true))) {
		/* A lone site was not renamed, so it would line up with none of several. */
		*has_moved = !old->is_series && sites.list.count > 2 &&
			     (old_count == 1 || sites.list.count - old_count == 1);
		prof_sort(sites.list.at, sites.list.count, sizeof *sites.list.at, highest_first,
			  NULL);
		err = find_shift(has_moved, &sites);
	}
	free(sites.list.at);
	return err;
}

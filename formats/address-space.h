/* A profiled process's memory map, and the names that its binaries give to addresses. */
#ifndef PROF_FORMATS_ADDRESS_SPACE_H
#define PROF_FORMATS_ADDRESS_SPACE_H

#include "formats/raw-stacks.h"
#include "libprof/options/options.h"

struct prof_mapping {
	uint64_t start, end, offset;
	const char *path, *build_id; /* strings of the profile; "" if unknown */
	bool is_described;
};

/* Zero it and set the builder and options. */
struct prof_address_space {
	prof_builder *builder;
	const prof_options *opts;
	PROF_ARRAY(struct prof_mapping) mappings;
	struct prof_mapping program; /* the first that is no library's; its path may be NULL */
	bool has_names; /* the profile has, and needs the binaries only for source lines */
	bool is_sorted;
};

/* Whether @path is of a file, unlike "[vdso]", and not of a library. */
bool prof_is_program_name(const char *path);

prof_error *prof_add_mapping(struct prof_address_space *space, struct prof_mapping mapping);

/* The mapping that holds @address, or NULL. It changes the order of the mappings. */
struct prof_mapping *prof_find_mapping(struct prof_address_space *space, uint64_t address);

struct prof_binary;

/* The binary of @mapping, which the builder owns; or NULL, after a warning, if none is of use. */
prof_error *prof_open_mapped(const struct prof_address_space *space,
			     const struct prof_mapping *mapping, struct prof_binary **binary);

/*
 * Append the frames at @address in @mapping, which may be NULL: named by the binary if that can be
 * found, and otherwise by object and offset.
 */
prof_error *prof_name_address(struct prof_address_space *space, const struct prof_mapping *mapping,
			      uint64_t address, struct prof_frame_list *frames);

/* Whether @name is what prof_name_address() makes up for code in @object. */
bool prof_is_made_up_name(const char *name, const char *object);

/* Add a description to the open snapshot. */
PROF_PRINTF(2, 3) prof_error *prof_describef(prof_builder *builder, const char *format, ...);

/*
 * The model has no mappings, so they are kept among the open snapshot's descriptions, from which
 * the pprof writer restores them. The parsed one points into @description.
 */
prof_error *prof_describe_mapping(struct prof_address_space *space, struct prof_mapping *mapping);
bool prof_parse_mapping(const char *description, struct prof_mapping *mapping,
			struct prof_span *build_id);

#endif

/* Making a profile of one's own: add events, then snapshots, each followed by its stacks. */
#ifndef LIBPROF_BUILDER_H
#define LIBPROF_BUILDER_H

#include <libprof/profile.h>

/** A profile in the making. After an error other than PROF_ERR_USAGE it can only be freed. */
typedef struct prof_builder prof_builder;

/** A place in a program. What is not known is NULL or 0. Its size is fixed. */
typedef struct prof_location {
	const char *function;
	const char *file;
	const char *object;
	uint32_t line;
	uint64_t address;
} prof_location;

/**
 * Start a profile of @command, whose snapshots are timed in @time_unit, such as "ms". Either may
 * be NULL. Release the builder with prof_builder_free(). Since: 1.0
 */
PROF_API prof_error *prof_builder_new(prof_builder **out, const char *command,
				      const char *time_unit);

/** Release @builder, finished or not. The profile that it handed over stays. Since: 1.0 */
PROF_API void prof_builder_free(prof_builder *builder);

/**
 * Add an event, before the first snapshot. @name must be new and have no blanks; @unit may be
 * NULL. A profile with a level or a running total is treated as a heap. Since: 1.0
 */
PROF_API prof_error *prof_builder_add_event(prof_builder *builder, const char *name,
					    const char *unit, prof_rule rule);

/** Begin an empty snapshot at @time, which is not negative, nor before the last. Since: 1.0 */
PROF_API prof_error *prof_builder_add_snapshot(prof_builder *builder, double time);

/**
 * Charge @costs, one for each event, to a stack of @depth @frames, innermost first, in the
 * current snapshot. Equal stacks add up. With a @depth of 0, @frames may be NULL. Since: 1.0
 */
PROF_API prof_error *prof_builder_add_stack(prof_builder *builder, const prof_location *frames,
					    size_t depth, const int64_t *costs);

/**
 * Hand over the profile, to be released with prof_profile_free(). The builder can then only be
 * freed. Since: 1.0
 */
PROF_API prof_error *prof_builder_finish(prof_profile **out, prof_builder *builder);

#endif

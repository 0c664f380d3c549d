/* Making a profile of one's own: add events, then snapshots, each followed by its stacks. */
#ifndef LIBPROF_BUILDER_H
#define LIBPROF_BUILDER_H

#include <libprof/profile.h>

/** A profile in the making. After an error other than PROF_ERR_USAGE it can only be freed. */
typedef struct prof_builder prof_builder;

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
 * As prof_builder_add_stack(), and say that the innermost function was called @count times from the
 * rest of the stack. The @costs are its own, without its callees'. All events must be flows.
 * Since: 1.1
 */
PROF_API prof_error *prof_builder_add_calls(prof_builder *builder, const prof_location *frames,
					    size_t depth, int64_t count, const int64_t *costs);

/** Point out a @time, which graphs then mark. @label may be NULL. Since: 1.1 */
PROF_API prof_error *prof_builder_add_mark(prof_builder *builder, double time, const char *label);

/** Give the stacks that follow the label @key; or with a NULL @value, no longer. Since: 1.1 */
PROF_API prof_error *prof_builder_set_label(prof_builder *builder, const char *key,
					    const char *value);

/**
 * Hand over the profile, to be released with prof_profile_free(). The builder can then only be
 * freed. Since: 1.0
 */
PROF_API prof_error *prof_builder_finish(prof_profile **out, prof_builder *builder);

#endif

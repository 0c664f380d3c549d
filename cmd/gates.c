#include "cmd/gates.h"

#include "cmd/messages.h"

#include <string.h>

bool is_limit(const char *key)
{
	return strncmp(key, "fail-", strlen("fail-")) == 0;
}

static bool sets_limits(const prof_options *opts)
{
	const prof_option_info *option;

	for (size_t i = 0; (option = prof_option_at(i)); i++) {
		if (is_limit(option->key) && prof_options_get(opts, option->key))
			return true;
	}
	return false;
}

int judge_limits(char **failure, const prof_profile *profile, const prof_options *opts)
{
	prof_table *table;

	*failure = NULL;
	if (!sets_limits(opts))
		return STATUS_OK;

	int status = status_of(prof_summarize(&table, profile, opts));

	if (!status && failure_in(table) && !(*failure = strdup(failure_in(table))))
		status = fail(STATUS_FAILED, "out of memory");
	prof_table_free(table);
	return status;
}

const char *failure_in(const prof_table *table)
{
	prof_value failure = prof_table_property(table, "failure");

	return failure.type == PROF_TEXT ? failure.as.text : NULL;
}

int status_of_failure(const char *failure)
{
	return failure ? fail(STATUS_LIMIT_PASSED, "%s", failure) : STATUS_OK;
}

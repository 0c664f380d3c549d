/*
 * Xdebug writes a record for each call as it returns: its self costs, then its direct calls. So the
 * records are the call tree in post-order. A record's callers come after it, and the outermost
 * last, so the records of a run are logged in a compact form, and turned into stacks at its end.
 */
#ifndef PROF_FORMATS_CALLGRIND_RECORDS_H
#define PROF_FORMATS_CALLGRIND_RECORDS_H

#include "libprof/model/builder.h"

/*
 * The log is made to be read backwards. A record in it is these numbers:
 *
 *	its frame, and a self cost for each column
 *	for each call that it lists, the index of that among the profile's calls, and its first cost
 *	how many units of the log those calls take
 *
 * A number takes units of 15 bits, the lowest first. All but its last have the 16th bit set.
 */
#define LOG_UNIT_BITS 15
#define LOG_UNIT_MORE (1U << LOG_UNIT_BITS)
#define LOG_MOST_UNITS 5 /* of one number */

/* Zeroed, it logs nothing. */
struct prof_records {
	PROF_ARRAY(uint16_t) log;
	bool is_logging;

	/* The latest record, which is open until the next begins. */
	bool is_open;
	bool has_costs;    /* since the latest "fn=" */
	size_t first_call; /* in the log */
};

/* Log the part that has just begun, unless an earlier one has left the profile a call graph. */
prof_error *prof_records_begin(struct prof_records *records, const prof_builder *builder);

/* The part is not in Xdebug's order, so it stays a call graph. */
void prof_records_abandon(struct prof_records *records);

/* Rebuild the stacks of the part. If it @is_cut, its last record may lack some of its calls. */
prof_error *prof_records_end(struct prof_records *records, prof_builder *builder,
			     struct prof_columns columns, bool is_cut);

/* There must be room. */
static inline uint16_t *log_number(uint16_t *at, uint64_t number)
{
	for (; number >= LOG_UNIT_MORE; number >>= LOG_UNIT_BITS)
		*at++ = (uint16_t)(number | LOG_UNIT_MORE);
	*at = (uint16_t)number;
	return at + 1;
}

/* Xdebug 2 has negative costs. With the sign in the lowest bit, a small one stays short. */
static inline uint16_t *log_cost(uint16_t *at, uint64_t cost)
{
	return log_number(at, cost << 1 ^ (0 - (cost >> 63)));
}

/* Returns the new end of the log. There must be room for a number. */
static inline uint16_t *close_record(const struct prof_records *records)
{
	uint16_t *at = records->log.at + records->log.count;

	return records->is_open ? log_number(at, records->log.count - records->first_call) : at;
}

/* Begin a record with @count self @costs, of @column_count. */
static inline prof_error *prof_records_add(struct prof_records *records, prof_id frame,
					   const int64_t *costs, size_t count, size_t column_count)
{
	if (records->has_costs) {
		prof_records_abandon(records);
		return NULL;
	}
	PROF_TRY(PROF_RESERVE(&records->log, (2 + column_count) * LOG_MOST_UNITS));

	uint16_t *at = log_number(close_record(records), frame);

	for (size_t column = 0; column < column_count; column++)
		at = log_cost(at, column < count ? (uint64_t)costs[column] : 0);
	records->first_call = records->log.count = (size_t)(at - records->log.at);
	records->is_open = records->has_costs = true;
	return NULL;
}

/* The open record lists @count calls, which went to the profile's call @index, and @cost. */
static inline prof_error *prof_records_add_call(struct prof_records *records, size_t index,
						int64_t count, int64_t cost)
{
	if (count != 1 || !records->has_costs) {
		prof_records_abandon(records);
		return NULL;
	}
	PROF_TRY(PROF_RESERVE(&records->log, (size_t)2 * LOG_MOST_UNITS));

	uint16_t *at = log_number(records->log.at + records->log.count, index);

	records->log.count = (size_t)(log_cost(at, (uint64_t)cost) - records->log.at);
	return NULL;
}

#endif

#include "formats/perf/tasks.h"

static prof_error *add_task(struct prof_perf_tasks *tasks, const struct prof_perf_header *header)
{
	struct prof_snapshot *labels = &tasks->flows->builder->labels;
	struct prof_perf_task task = {.name = PROF_NO_TEXT, .labels = PROF_NO_LABELS};

	labels->pid = header->pid;
	labels->thread = header->thread;
	PROF_TRY(prof_flows_thread(tasks->flows, &task.thread));
	return PROF_APPEND(&tasks->list, task);
}

static prof_error *rename_task(prof_builder *builder, struct prof_perf_task *task,
			       struct prof_span name)
{
	task->labels = PROF_NO_LABELS;
	PROF_TRY(prof_intern(builder, name, &task->name));
	return name.size ? prof_add_label(builder, prof_span_of("comm"), name, &task->labels)
			 : NULL;
}

prof_error *prof_perf_find_task(struct prof_perf_tasks *tasks,
				const struct prof_perf_header *header, struct prof_perf_task *task)
{
	prof_builder *builder = tasks->flows->builder;
	prof_id id;

	PROF_TRY(prof_keys_add(&tasks->ids, prof_pair(header->pid, header->thread), &id));
	if (id == tasks->list.count)
		PROF_TRY(add_task(tasks, header));
	if (!prof_span_is(header->command, prof_string(builder->profile, tasks->list.at[id].name)))
		PROF_TRY(rename_task(builder, &tasks->list.at[id], header->command));
	*task = tasks->list.at[id];
	return NULL;
}

/* The idle task, 0, comes last. */
static uint32_t age_of(uint64_t ids)
{
	return -(uint32_t)ids;
}

prof_id prof_perf_first_name(const struct prof_perf_tasks *tasks)
{
	size_t oldest = 0;

	for (size_t i = 1; i < tasks->list.count; i++)
		oldest = age_of(tasks->ids.list.at[i]) > age_of(tasks->ids.list.at[oldest])
				 ? i
				 : oldest;
	return tasks->list.count ? tasks->list.at[oldest].name : PROF_NO_TEXT;
}

/* A process is called as its main thread is, or else as the first that was sampled. */
static prof_error *name_processes(struct prof_tally *names, const struct prof_perf_tasks *tasks)
{
	for (size_t i = 0; i < tasks->list.count; i++) {
		uint64_t ids = tasks->ids.list.at[i];
		uint32_t pid = (uint32_t)(ids >> 32);
		prof_id row;

		PROF_TRY(prof_tally_row(names, pid, &row));
		if (pid && (!names->sums.at[row] || (uint32_t)ids == pid))
			names->sums.at[row] = tasks->list.at[i].name;
	}
	return NULL;
}

prof_error *prof_perf_name_snapshots(const struct prof_perf_tasks *tasks, size_t first)
{
	prof_profile *profile = tasks->flows->builder->profile;
	struct prof_tally names = {.width = 1};
	prof_error *err = name_processes(&names, tasks);

	for (size_t i = first; i < profile->snapshots.count && !err; i++) {
		struct prof_snapshot *snapshot = &profile->snapshots.at[i];
		prof_id task =
			prof_keys_find(&tasks->ids, prof_pair(snapshot->pid, snapshot->thread));
		prof_id process = prof_keys_find(&names.keys, snapshot->pid);

		if (task != PROF_NONE)
			snapshot->thread_name = tasks->list.at[task].name;
		if (process < names.sums.count)
			snapshot->process_name = (prof_id)names.sums.at[process];
	}
	prof_tally_clear(&names);
	return err;
}

void prof_perf_tasks_clear(struct prof_perf_tasks *tasks)
{
	prof_keys_clear(&tasks->ids);
	free(tasks->list.at);
}

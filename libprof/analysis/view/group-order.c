#include "libprof/analysis/view/group-order.h"

int prof_compare_groups(const struct prof_group *a, const struct prof_group *b)
{
	const char *names[][2] = {{a->function, b->function},
				  {a->file, b->file},
				  {a->dir, b->dir},
				  {a->object, b->object},
				  {a->name, b->name}};
	const uint32_t numbers[][2] = {
		{a->line, b->line}, {a->pid, b->pid}, {a->thread, b->thread}, {a->part, b->part}};
	int order = 0;

	for (size_t i = 0; i < PROF_COUNT(names) && !order; i++)
		order = names[i][0] == names[i][1] ? 0 : strcmp(names[i][0], names[i][1]);
	for (size_t i = 0; i < PROF_COUNT(numbers) && !order; i++)
		order = PROF_ORDER(numbers[i][0], numbers[i][1]);
	return order;
}

/*
 * Write any profile's stacks in the format of the viewer speedscope.
 *
 *	cc to-speedscope.c $(pkg-config --cflags --libs libprof) -o to-speedscope
 *	./to-speedscope perf.data >profile.speedscope.json
 */
#include <libprof/libprof.h>

#include <stdio.h>
#include <stdlib.h>

struct array {
	prof_view *view;
	size_t count; /* of the items in the array that is being written */
};

static void check(prof_error *err)
{
	if (err) {
		fprintf(stderr, "%s\n", prof_error_message(err));
		exit(1);
	}
}

static void put_string(const char *text)
{
	putchar('"');
	for (; text && *text; text++) {
		if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
			printf("\\u%04x", *text);
		else
			putchar(*text);
	}
	putchar('"');
}

static void put_cost(prof_view *view, const int64_t *costs)
{
	const prof_evaluation *cost;

	check(prof_view_evaluate(&cost, view, NULL, costs));
	printf("%lld", cost->value.type == PROF_INTEGER ? (long long)cost->value.as.integer : 0);
}

static int put_frame(void *data, const prof_function_info *info)
{
	(void)data;
	printf("%s{\"name\":", info->index ? ",\n" : "");
	put_string(info->function.function);
	printf(",\"file\":");
	put_string(info->function.file);
	putchar('}');
	return 0;
}

/* speedscope wants the outermost frame first. */
static int put_sample(void *data, const prof_stack_info *stack)
{
	printf("%s[", ((struct array *)data)->count++ ? ",\n" : "");
	for (size_t i = stack->depth; i--;)
		printf("%zu%s", stack->functions[i], i ? "," : "]");
	return 0;
}

static int put_weight(void *data, const prof_stack_info *stack)
{
	struct array *array = data;

	printf("%s", array->count++ ? "," : "");
	put_cost(array->view, stack->costs);
	return 0;
}

int main(int argc, char **argv)
{
	prof_profile *profile;
	prof_view *view;

	if (argc < 2) {
		fputs("usage: to-speedscope PROFILE...\n", stderr);
		return 2;
	}
	check(prof_read_paths(&profile, (const char *const *)argv + 1, (size_t)argc - 1, NULL));
	check(prof_view_new(&view, profile, NULL));
	printf("{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\n"
	       "\"shared\":{\"frames\":[");
	check(prof_view_each_function(view, NULL, put_frame, NULL));
	printf("]},\n\"profiles\":[{\"type\":\"sampled\",\"unit\":\"none\",\"name\":");
	put_string(argv[1]);
	printf(",\"startValue\":0,\"endValue\":");
	put_cost(view, NULL);
	printf(",\n\"samples\":[");
	check(prof_view_each_stack(view, put_sample, &(struct array){view, 0}));
	printf("],\n\"weights\":[");
	check(prof_view_each_stack(view, put_weight, &(struct array){view, 0}));
	puts("]}]}");
	prof_view_free(view);
	prof_profile_free(profile);
	return fflush(stdout) != 0;
}

/*
 * A collector of one's own. To Massif a pool is one block that never changes, so this pool keeps
 * its own accounts, and writes them as a Massif file.
 *
 *	cc pool-collector.c $(pkg-config --cflags --libs libprof) -o pool-collector
 *	./pool-collector >massif.out.pool && ms_print massif.out.pool
 */
#include <libprof/libprof.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define POOL_SIZE (1 << 20)
#define MOST_SITES 16

#define POOL_TAKE(pool, size)                                                                      \
	pool_take(pool, size, (prof_location){__func__, __FILE__, NULL, __LINE__, 0})

struct pool {
	char memory[POOL_SIZE];
	size_t used;
	size_t turnover; /* all bytes ever taken or released: the profile's clock */
	struct site {
		prof_location place;
		int64_t bytes;
	} sites[MOST_SITES];
	size_t site_count;
	prof_builder *builder;
};

static void check(prof_error *err)
{
	if (err) {
		fprintf(stderr, "%s\n", prof_error_message(err));
		exit(1);
	}
}

static void pool_snapshot(struct pool *pool)
{
	check(prof_builder_add_snapshot(pool->builder, (double)pool->turnover));
	for (size_t i = 0; i < pool->site_count; i++)
		check(prof_builder_add_stack(pool->builder, &pool->sites[i].place, 1,
					     &pool->sites[i].bytes));
}

static void *pool_take(struct pool *pool, size_t size, prof_location place)
{
	size_t i = 0;

	while (i < pool->site_count && pool->sites[i].place.line != place.line)
		i++;
	if (i == MOST_SITES || size > POOL_SIZE - pool->used)
		abort();
	if (i == pool->site_count)
		pool->sites[pool->site_count++] = (struct site){place, 0};
	pool->sites[i].bytes += (int64_t)size;
	pool->turnover += size;
	pool->used += size;
	return pool->memory + pool->used - size;
}

static void pool_release_all(struct pool *pool)
{
	pool->turnover += pool->used;
	pool->used = pool->site_count = 0;
}

static void parse(struct pool *pool, int nodes)
{
	while (nodes--)
		POOL_TAKE(pool, 48);
}

static void generate(struct pool *pool)
{
	POOL_TAKE(pool, 16000);
}

static int write_to_stream(void *stream, const void *bytes, size_t size)
{
	return fwrite(bytes, 1, size, stream) == size ? 0 : EIO;
}

int main(void)
{
	static struct pool pool;
	prof_profile *profile;
	prof_options *opts;

	check(prof_builder_new(&pool.builder, "pool-collector", "B"));
	check(prof_builder_add_event(pool.builder, "bytes", "bytes", PROF_LEVEL));
	for (int unit = 1; unit <= 5; unit++) {
		pool_snapshot(&pool);
		parse(&pool, 1000 * unit);
		pool_snapshot(&pool);
		generate(&pool);
		pool_snapshot(&pool);
		pool_release_all(&pool);
	}
	check(prof_builder_finish(&profile, pool.builder));
	check(prof_options_new(&opts));
	check(prof_options_set(opts, "to", "massif"));
	check(prof_write(profile, opts, write_to_stream, stdout));
	prof_options_free(opts);
	prof_profile_free(profile);
	prof_builder_free(pool.builder);
	return fflush(stdout) != 0;
}

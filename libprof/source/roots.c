#include "libprof/source/roots.h"

#include "libprof/base/sink.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

/* Nobody asked for the current directory to be searched, and it may be a whole disk. */
#define MOST_UNASKED_FOLDERS 10000

static bool is_folder(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static prof_error *add_root(struct prof_roots *roots, const char *value)
{
	const char *equals = is_folder(value) ? NULL : strchr(value, '=');
	struct prof_root root = {.object = prof_span_between(value, equals ? equals : value),
				 .given = equals ? equals + 1 : value};

	if (!is_folder(root.given))
		return prof_fail(PROF_ERR_IO, "--src-root: \"%s\" is not a directory", root.given);
	PROF_TRY(PROF_RESERVE(&roots->list, 1));
	if (!(root.real = realpath(root.given, NULL)))
		return errno == ENOMEM ? prof_no_memory() : prof_fail_errno(errno, root.given);
	roots->list.at[roots->list.count++] = root;
	return NULL;
}

prof_error *prof_roots_load(struct prof_roots *roots, const prof_options *opts, bool confine)
{
	const char *value;

	*roots = (struct prof_roots){.opts = opts, .confine = confine};
	for (size_t i = 0; (value = prof_option_item(opts, PROF_OPT_SRC_ROOT, i)); i++)
		PROF_TRY(add_root(roots, value));
	return confine && !roots->list.count ? add_root(roots, ".") : NULL;
}

void prof_roots_clear(struct prof_roots *roots)
{
	for (size_t i = 0; i < roots->list.count; i++)
		free(roots->list.at[i].real);
	free(roots->list.at);
	*roots = (struct prof_roots){0};
}

static bool is_within(const char *path, const char *folder)
{
	size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);

	return strncmp(path, folder, size) == 0 && (path[size] == '/' || !path[size]);
}

/* Whether @path may be entered. A link to above @root would bring in all its neighbours. */
static prof_error *leads_inside(const struct prof_roots *roots, const struct prof_root *root,
				const char *path, bool *inside)
{
	char *real = realpath(path, NULL);

	*inside = false;
	if (!real)
		return errno == ENOMEM ? prof_no_memory() : NULL;
	*inside = !roots->confine && !(root && is_within(root->real, real));
	for (size_t i = 0; i < roots->list.count; i++)
		*inside |= is_within(real, roots->list.at[i].real);
	free(real);
	return NULL;
}

prof_error *prof_roots_allow(const struct prof_roots *roots, const char *path, bool *allowed)
{
	struct stat status;

	*allowed = stat(path, &status) == 0 && S_ISREG(status.st_mode);
	return *allowed && roots->confine ? leads_inside(roots, NULL, path, allowed) : NULL;
}

prof_error *prof_identify_file(struct prof_strings *known, const char *path, prof_id *id)
{
	struct stat status;
	char identity[40];

	*id = PROF_NONE;
	if (stat(path, &status) != 0)
		return NULL;
	snprintf(identity, sizeof identity, "%jx:%jx", (uintmax_t)status.st_dev,
		 (uintmax_t)status.st_ino);
	return prof_strings_add(known, prof_span_of(identity), id);
}

struct folder {
	const struct prof_root *root;
	const char *relative;
};

struct queue {
	PROF_ARRAY(struct folder) folders;
	size_t next;
};

struct walk {
	const struct prof_roots *roots;
	prof_visit_fn *visit;
	void *data;
	/* Links wait until the rest is done, so that a folder is known by its own name. */
	struct queue plain, linked;
	struct prof_strings entered;
	struct prof_arena names;
	struct prof_sink path;
};

static const char *path_of(struct walk *walk, struct folder folder, const char *name)
{
	walk->path.size = 0;
	prof_printf(&walk->path, "%s/%s%s", folder.root->real, folder.relative, name);
	return prof_sink_text(&walk->path);
}

static prof_error *take_entry(struct walk *walk, struct folder folder, const struct dirent *entry)
{
	const char *name = entry->d_name;
	bool is_plain = entry->d_type == DT_DIR, inside = true;

	if (!is_plain && (entry->d_type == DT_REG || !is_folder(path_of(walk, folder, name))))
		return walk->visit(walk->data, folder.root, folder.relative, name);
	if (!is_plain)
		PROF_TRY(leads_inside(walk->roots, folder.root, path_of(walk, folder, name),
				      &inside));
	if (!inside)
		return NULL;
	if (!(folder.relative = prof_arena_printf(&walk->names, "%s%s/", folder.relative, name)))
		return prof_no_memory();

	struct queue *queue = is_plain ? &walk->plain : &walk->linked;

	return PROF_APPEND(&queue->folders, folder);
}

static int may_hold_sources(const struct dirent *entry)
{
	static const char *const skipped[] = {".", "..", ".git", ".hg", ".svn"};

	for (size_t i = 0; i < PROF_COUNT(skipped); i++) {
		if (strcmp(entry->d_name, skipped[i]) == 0)
			return false;
	}
	return true;
}

/* alphasort() would follow the locale. */
static int by_name(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

/* A folder that cannot be read is passed over. */
static prof_error *enter(struct walk *walk, struct folder folder)
{
	const char *path = path_of(walk, folder, "");
	size_t entered = walk->entered.list.count;
	struct dirent **entries;
	prof_error *err = NULL;
	prof_id id;

	PROF_TRY(prof_identify_file(&walk->entered, path, &id));
	if (id == PROF_NONE || id < entered)
		return NULL;

	int count = scandir(path, &entries, may_hold_sources, by_name);

	if (count < 0)
		return errno == ENOMEM ? prof_no_memory() : NULL;
	for (int i = 0; i < count; i++) {
		if (!err)
			err = take_entry(walk, folder, entries[i]);
		free(entries[i]);
	}
	free(entries);
	return err;
}

prof_error *prof_roots_walk(const struct prof_roots *roots, uint32_t binding, prof_visit_fn *visit,
			    void *data)
{
	struct walk walk = {.roots = roots, .visit = visit, .data = data};
	bool unasked = !prof_option_given(roots->opts, PROF_OPT_SRC_ROOT);
	prof_error *err = NULL;

	for (size_t i = 0; i < roots->list.count && !err; i++) {
		if (roots->list.at[i].binding == binding)
			err = PROF_APPEND(&walk.plain.folders,
					  (struct folder){&roots->list.at[i], ""});
	}
	while (!err) {
		struct queue *queue =
			walk.plain.next < walk.plain.folders.count ? &walk.plain : &walk.linked;

		if (queue->next == queue->folders.count)
			break;
		if (unasked && walk.entered.list.count == MOST_UNASKED_FOLDERS) {
			prof_note(roots->opts,
				  "stopped looking for sources after %d directories; "
				  "say where they are with --src-root",
				  MOST_UNASKED_FOLDERS);
			break;
		}
		err = enter(&walk, queue->folders.at[queue->next++]);
	}
	free(walk.plain.folders.at);
	free(walk.linked.folders.at);
	prof_strings_clear(&walk.entered);
	prof_arena_clear(&walk.names);
	return prof_sink_close(&walk.path, err);
}

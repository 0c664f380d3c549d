#include "libprof/symbols/words.h"

/* Take the first word off *@list. It is empty at the end. */
static struct prof_span next_word(const char **list)
{
	const char *start = *list, *end = strchrnul(start, ' ');

	*list = end + (*end != '\0');
	return prof_span_between(start, end);
}

bool prof_is_listed(struct prof_span text, const char *list)
{
	const char *end = list + strlen(list);

	if (!text.size || memchr(text.at, ' ', text.size))
		return false;
	for (const char *at = list; (at = memmem(at, (size_t)(end - at), text.at, text.size));
	     at++) {
		if ((at == list || at[-1] == ' ') && at[text.size] == ' ')
			return true;
	}
	return false;
}

bool prof_starts_with_listed(struct prof_span text, const char *list)
{
	for (struct prof_span word; text.size && (word = next_word(&list)).size;) {
		if (*text.at == *word.at && text.size >= word.size &&
		    memcmp(text.at, word.at, word.size) == 0)
			return true;
	}
	return false;
}

bool prof_ends_with_listed(struct prof_span text, const char *list)
{
	for (struct prof_span word; (word = next_word(&list)).size;) {
		if (text.size >= word.size &&
		    memcmp(prof_span_end(text) - word.size, word.at, word.size) == 0)
			return true;
	}
	return false;
}

bool prof_holds_listed(struct prof_span text, const char *list)
{
	for (struct prof_span word; text.size && (word = next_word(&list)).size;) {
		if (memmem(text.at, text.size, word.at, word.size))
			return true;
	}
	return false;
}

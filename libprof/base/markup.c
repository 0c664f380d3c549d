#include "libprof/base/markup.h"

void prof_put_markup(struct prof_sink *sink, struct prof_span text)
{
	while (text.size) {
		uint32_t character = prof_utf8_next(&text);
		bool forbidden = character == 0xfffe || character == 0xffff;

		if (character == '<')
			prof_put(sink, "&lt;");
		else if (character == '>')
			prof_put(sink, "&gt;");
		else if (character == '&')
			prof_put(sink, "&amp;");
		else if (character == '"')
			prof_put(sink, "&quot;");
		else if (forbidden || (prof_is_control(character) && character != '\n'))
			prof_put_char(sink, ' ');
		else
			prof_put_character(sink, character);
	}
}

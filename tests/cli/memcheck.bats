#!/usr/bin/env bats
# Memcheck's XML, and the XML layer under it.

load helpers

LEAKS=$FIXTURES/collectors/leaks.xml
TOTALS='.totals | [.bytes, .blocks, .definite, .indirect, .possible, .reachable]'
ALL='[4674,7,1024,3000,50,600]'

@test "the leaks at exit are counted, indirect bytes once" {
	same "$(query "$TOTALS" summary --strict "$LEAKS")" "$ALL"
	same "$(cost self bytes 'tree<int>' "$LEAKS")" 1024
	same "$(cost inclusive bytes main "$LEAKS")" 4624
	same "$(query '.rows[0] | [.function, .file, .object]' summary "$LEAKS")" \
		'["leaf","/src/demo.c","/src/demo"]'
	same "$(query '[.command, .snapshots[].pid]' info "$LEAKS")" '["./demo a<b",4242]'
}

@test "indirect bytes that have no record are pointed out" {
	sed '52,64d' "$LEAKS" >in.xml
	says 0 '3000 indirectly lost bytes have no record' summary in.xml
}

@test "a cut file gives its whole records" {
	sed '/Leak_PossiblyLost/q' "$LEAKS" | head -c -12 >in.xml
	same "$(query "$TOTALS" summary in.xml)" '[4024,4,1024,3000,0,0]'
	says 0 'in.xml:85: cut short' summary in.xml
	says 1 'cut short' summary --strict in.xml
}

@test "a killed run gives its latest leak check alone" {
	{
		head -n 46 "$LEAKS"
		sed -n '35,46{s/16/40/;p}' "$LEAKS"
	} >in.xml
	same "$(query .totals.bytes summary in.xml)" 40
}

@test "a second tail is another process's heap, and is not added" {
	{
		cat "$LEAKS"
		tail -n +47 "$LEAKS" | sed s/600/900/
	} >in.xml
	same "$(query '[.snapshots[].totals.bytes]' info --strict in.xml)" '[4674,4974]'
	same "$(query .totals.bytes summary in.xml)" 4974
}

@test "encodings and stray bytes do not change the figures" {
	LC_ALL=C sed $'s/leaf/caf\xe9/; s/a&lt;b/\x01/' "$LEAKS" >latin.xml
	same "$(cost self bytes café latin.xml)" 3000
	sed '1s/?>/ encoding="UTF-16"?>/' "$LEAKS" | iconv -t UTF-16 >wide.xml
	printf '\n\n' | cat - "$LEAKS" | sed 's/$/\r/' >blank.xml
	tr -d '\n' <"$LEAKS" >flat.xml
	sed $'/<text>/s/ direct/\xc2\xa0direct/' "$LEAKS" >spaced.xml
	for file in spaced.xml wide.xml blank.xml flat.xml; do
		same "$(query "$TOTALS" summary --strict "$file")" "$ALL"
	done
}

@test "damage is refused with its line" {
	while IFS='|' read -r edit message; do
		sed "$edit" "$LEAKS" >in.xml
		says 1 "$message" summary in.xml
	done <<-'END'
		56s/3000/3k/|in.xml:56: expected a count
		56s/3000/99999999999999999999/|in.xml:56:
		56d|in.xml:63: a leak has no <leakedbytes>
		58s/xwhat/what/|in.xml:58: damaged XML inside <xwhat>
		6s/memcheck/helgrind/|XML from helgrind
		2s/.*/<!DOCTYPE valgrindoutput [<!ENTITY a "b">]>/|in.xml:2: XML entity declarations
	END
}

@test "nesting is limited" {
	{
		echo '<valgrindoutput>'
		printf '<a>%.0s' {1..256}
	} >in.xml
	says 1 'limit of 256' summary in.xml
}

@test "Memcheck, DHAT and xtree agree on a live program's leaks" {
	needs valgrind cc
	cc -g -O0 "$PROGRAMS/three-leaks.c" -o leaks
	valgrind -q --xml=yes --xml-file=leaks.xml --leak-check=full --show-leak-kinds=all ./leaks
	valgrind -q --tool=dhat --dhat-out-file=dhat.json ./leaks
	valgrind -q --xtree-memory=full --xtree-memory-file=xtree.kcg ./leaks
	for source in bytes:leaks.xml eb:dhat.json curB:xtree.kcg; do
		same "$(query ".totals.${source%:*}" summary --strict "${source#*:}")" 1648
		same "$(cost self "${source%:*}" lose_table "${source#*:}")" 648
		same "$(cost self "${source%:*}" lose_one "${source#*:}")" 1000
	done
}

@test "a live fork gives two heaps" {
	needs valgrind cc
	cc -g -O0 "$PROGRAMS/three-leaks.c" -o leaks
	valgrind -q --xml=yes --xml-file=leaks.xml --leak-check=full --show-leak-kinds=all ./leaks fork
	same "$(query '[.snapshots[].totals.bytes]' info --strict leaks.xml)" '[1725,1648]'
}

@test "errors that are no leaks are counted, and alone they pass no gate" {
	needs valgrind
	cc -g -w -x c - -o faulty <<-'END'
		#include <stdlib.h>
		int main(int count, char **words)
		{
			char *block = malloc(1);
			volatile char byte = block[1];
			byte = block[2];
			free(block);
			free(block);
			return count > 1 && !malloc(70);
		}
	END
	valgrind -q --xml=yes --xml-file=errors.xml ./faulty
	valgrind -q --xml=yes --xml-file=both.xml ./faulty leak
	local passed='passed over 3 errors that are no leaks: 2 InvalidRead, 1 InvalidFree'
	says 0 "$passed" summary errors.xml
	says 1 "$passed" summary --fail-above 0 errors.xml
	says 0 "$passed" summary --fail-above 70 both.xml
	says 3 "$passed" summary --fail-above 69 both.xml
}

# The three main commands, as typed, on fresh output from Valgrind. The figures come from the
# constants in examples/programs/sessions.c.

load helpers

build_and_move() {
	needs cc valgrind
	mkdir -p src moved
	cp "$SOURCE_DIR/examples/programs/sessions.c" src/
	cc -g -o sessions "$PWD/src/sessions.c"
	mv src moved/
}

line_of() {
	grep -n -F "$1" moved/src/sessions.c | cut -d : -f 1
}

@test "Massif: graph, annotate and convert" {
	build_and_move
	valgrind -q --tool=massif --detailed-freq=1 --peak-inaccuracy=0 ./sessions

	# The peak is just before the report is sent, in request 2,600 counting from 0.
	proftool graph massif.out.* -o out.svg
	xmllint --noout out.svg
	contains "$(cat out.svg)" open_session
	same "$(query '.bands[] | select(.name | test("add_report_row")) | .values | max' graph)" $((1000 * 6000))
	same "$(cost self bytes open_session)" $((2601 * 1000))
	same "$(cost self bytes cache_page)" $((1000 * 2000))

	contains "$(proftool annotate --src-root moved)" 'report[row] = xmalloc(ROW_BYTES);'
	same "$(query ".files[].lines[] | select(.line == $(line_of 'xmalloc(ROW_BYTES)')) | .self.bytes" \
		annotate --src-root moved)" $((1000 * 6000))

	proftool convert --to callgrind >converted
	contains "$(callgrind_annotate --inclusive=yes converted | grep -m 1 :add_report_row)" 6,000,000
}

@test "Callgrind: annotate, convert, and the counts of calls" {
	build_and_move
	valgrind -q --tool=callgrind --callgrind-out-file=profile ./sessions

	# The loop's body runs once for each of 2,000 bytes in 4,000 pages, and dwarfs the rest.
	local body
	body=$(query ".files[].lines[] | select(.text // \"\" | test(\"sum \\\\* 31\")) | .self.Ir" \
		annotate --src-root moved)
	((body > 0 && body % (2000 * 4000) == 0))
	same "$(query '.rows[] | select(.function == "xmalloc") | .calls' summary --inclusive)" $((4000 + 4000 + 1000))

	proftool convert --to callgrind >converted
	same "$(callgrind_annotate --auto=no converted | grep -E 'TOTALS|:checksum')" \
		"$(callgrind_annotate --auto=no profile | grep -E 'TOTALS|:checksum')"
}

@test "a forked child's repeated costs get a warning, unless Callgrind dumped before the fork" {
	needs cc valgrind
	printf '#include <sys/wait.h>\n#include <unistd.h>\nint main(void) { return fork() && wait(0) < 0; }' |
		cc -x c -o forks -
	mkdir plain apart
	(cd plain && valgrind -q --tool=callgrind ../forks)
	(cd apart && valgrind -q --tool=callgrind --dump-before=fork ../forks)
	says 0 '--dump-before=fork' summary plain
	dumps=(plain/*)
	same "$(proftool summary plain --pid "${dumps[0]##*.}" 2>&1 >/dev/null)" ''
	same "$(proftool summary apart 2>&1 >/dev/null)" ''
}

@test "every way that Callgrind can write a run gives the same figures" {
	needs cc valgrind
	cc -g -o sessions "$SOURCE_DIR/examples/programs/sessions.c"
	local want='' got
	for options in '--compress-strings=no --compress-pos=no' '--dump-instr=yes --collect-jumps=yes' \
		'--dump-every-bb=100000 --combine-dumps=yes --separate-threads=yes'; do
		read -ra words <<<"$options"
		valgrind -q --tool=callgrind --callgrind-out-file=profile "${words[@]}" ./sessions
		got=$(query '[.rows[] | select(.file // "" | test("sessions")) | [.line, .self.Ir]] | sort' \
			summary --strict --by line profile)
		same "$options: $got" "$options: ${want:=$got}"
	done
	((${#want} > 200))
}
